/* Values that are chosen by measurement, and remembered for each device: see docs/tuning.md. */
#ifndef FERRY_TUNE_H
#define FERRY_TUNE_H

#include <ferry/kernel.h>

/* FERRY_TUNABLE_KERNEL(smooth, (rows, 1, 2, 4), (type, name)...) { ... } builds a kernel for each
 * of up to 8 ints, with `rows` a constant in its body. The launch function takes `rows` ahead of
 * the other arguments, and the tunable `smooth_rows` lists the values. */
#define FERRY_TUNABLE_KERNEL(name, ...)                                            \
    FERRY_TUNABLE_KERNEL_OF_(name, (FERRY_EACH_(FERRY_AFTER_COMMA_, __VA_ARGS__)), \
                             FERRY_UNWRAP_(FERRY_FIRST_(__VA_ARGS__)))
#define FERRY_TUNABLE_KERNEL_OF_(...) FERRY_KERNEL_WITH_TUNABLE_(__VA_ARGS__)
#define FERRY_KERNEL_WITH_TUNABLE_(name, others, constant, ...) \
    FERRY_TUNABLE(name##_##constant, __VA_ARGS__);              \
    FERRY_KERNEL_OF_(name, (~, (1, __VA_ARGS__), ~, int, constant)FERRY_KEEP_TEXT_ others)
#define FERRY_KERNEL_OF_(...) FERRY_KERNEL(__VA_ARGS__)

#ifdef FERRY_DEVICE_COMPILER_
#define FERRY_TUNABLE(name, ...) struct ferry_declared_
#else
#include <ferry/ferry.h>

/* At file scope: defines the static ferry_tunable `name`, with its legal int values. */
#define FERRY_TUNABLE(name, ...)                                   \
    static const int FERRY_CAT_(name, _values_)[] = {__VA_ARGS__}; \
    __attribute__((unused)) static const ferry_tunable name = {    \
        FERRY_TEXT_(name), FERRY_CAT_(name, _values_),             \
        (int)(sizeof FERRY_CAT_(name, _values_) / sizeof(int))}

FERRY_BEGIN_C_

typedef struct ferry_tunable {
    const char *name;
    const int *values;
    int count;
} ferry_tunable;

/* The value on trial while a search runs on the queue. Otherwise the best that is known for this
 * device, `kernel` and the power of two nearest to `size`, or else `untuned`. The result is
 * `untuned` or one of the tunable's values. Ask at every launch. */
FERRY_API int ferry_tuned(ferry_queue *queue, const char *kernel, const ferry_tunable *tunable,
                          ferry_index size, int untuned);

/* What ferry_tuned answered. */
typedef struct ferry_choice {
    const char *kernel, *tunable;
    ferry_index size_class; /* the power of two */
    int value, untuned;     /* the latter as the first such call gave it */
    bool is_tuned;          /* or else each call got its own default */
} ferry_choice;

/* A search or a watch follows this many. Further tunables keep their stored or untuned values. */
enum { FERRY_MAX_CHOICES = 128 };

/* Calls `run`, and lists what ferry_tuned answered on the queue meanwhile, for a log or a report.
 * `choices` has room for FERRY_MAX_CHOICES. */
FERRY_API ferry_status ferry_watch_tuned(ferry_queue *queue, ferry_status (*run)(void *context),
                                         void *context, ferry_choice *choices, int *count);

/* A combination of values that a search has tried. Valid while its report runs. */
typedef struct ferry_candidate {
    const ferry_choice *choices;
    int choice_count;
    double seconds;      /* the median of its runs */
    const char *failure; /* why it was discarded, or NULL */
} ferry_candidate;

/* Only `seconds`, `run` and `check` are needed. Each function gets `context`. */
typedef struct ferry_search {
    double seconds;                        /* the budget */
    ferry_status (*reset)(void *context);  /* restores the inputs before each run, untimed */
    ferry_status (*run)(void *context);    /* queues the work that is timed */
    ferry_status (*poison)(void *context); /* spoils the outputs before a run that is checked */
    ferry_status (*check)(void *context);  /* fails if that run's results are wrong */
    void (*report)(void *context, const ferry_candidate *candidate);
    void *context;
    bool is_dry_run; /* the best serves only this process */
} ferry_search;

typedef struct ferry_search_result {
    double untuned_seconds, tuned_seconds;
    int tunables;              /* that `run` asked for, by kernel and size class */
    int candidates, discarded; /* the former include the defaults and the latter */
    bool is_exhaustive;
} ferry_search_result;

/* Varies the tunables that `run` asks for through `queue`, and stores the best values. It fails
 * if the defaults, `reset` or `poison` do. If only the tuning file cannot be written, the status is
 * FERRY_ERROR_FILE, and the best serves this process. `result` may be NULL. */
FERRY_API ferry_status ferry_tune(ferry_queue *queue, const ferry_search *search,
                                  ferry_search_result *result);

/* Gives the tuning file's path, or NULL if there is to be none; `path` may be NULL. Fails if the
 * file exists but cannot be used, in which case it is neither followed nor overwritten. */
FERRY_API ferry_status ferry_tuning_file(const char **path);

FERRY_END_C_

#ifdef FERRY_HEADER_ONLY
#include <ferry/header_only/tuning.h>
#endif
#endif

#endif
