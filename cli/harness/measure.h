/* Timing and checking, the same for every workload. */
#ifndef CLI_HARNESS_MEASURE_H
#define CLI_HARNESS_MEASURE_H

#include "harness.h"
#include "ranks/spread.h"
#include "terminal/terminal.h"

#include <ferry/tune.h>

#include <math.h>

typedef ferry_status trial_step(void *state);

/* The steps in order: set_up, the search of `ferry tune`, warm-up launches, poison, timed launches,
 * check. */
typedef struct {
    trial_step *set_up; /* may be NULL */
    trial_step *poison; /* spoils the outputs, so that only the timed launches can pass */
    trial_step *reset;  /* restores inputs before each launch, untimed; may be NULL */
    trial_step *launch; /* queues the work that is timed */
    trial_step *check;  /* fails through WRONG_RESULT() */
} trial_steps;

/* One case on one device. */
typedef struct {
    const char *workload, *name;
    short_text variant, note;
    int64_t bytes, flops; /* of one launch; measure_trial() makes them the totals of all ranks */
    double peak;          /* the device's flops a second in its type, if it is to have a roofline */
    json_t *details;      /* report_trial() takes it over; may be NULL */
    int runs;             /* 0 to go by --runs, or else by the time that one takes */
    int warm_up_runs;     /* at most on a CPU; 0 for as few as possible */
    int repeats;          /* of the work in one launch step, whose time is divided by it; or 0 */
    bool is_summarised;   /* among the ceilings, so a survey's table has its row only if it fails */
    bool is_unchecked;    /* its check step judges nothing, as the user asked */
    trial_steps steps;
    /* For a launch that waits for other ranks: this rank's work without the waiting. May be NULL.
     */
    trial_step *launch_alone;
    trial_step *finish;  /* follows each launch, untimed; may be NULL */
    const char *caption; /* a line under the table's row; may be NULL */
    void *state;
} trial;

enum { MAX_CHOICES = 128 };

typedef struct {
    ferry_choice choices[MAX_CHOICES]; /* that the timed launches ran with */
    int choice_count;
    ferry_search_result search; /* zeros if there was none */
    json_t *candidates;         /* the harness's; NULL unless they are to be listed */
    bool is_stored;
} trial_tuning;

typedef struct {
    bool verified;
    short_text problem; /* if not verified */
    bool never_began;   /* since the ranks had stopped */
    int runs;
    double min, lower_quartile, median, upper_quartile, max; /* of each run's slowest rank */
    double own_median;
    double own_in_best_run; /* the run in which the ranks' times add up to the least */
    rank_spread spread;
    trial_tuning tuning;
} measurement;

#define WRONG_RESULT(...) ferry_fail(FERRY_ERROR_KERNEL, "wrong result: " __VA_ARGS__)

/* False for NaN. */
static inline bool is_within(double got, double expected, double tolerance)
{
    return fabs(got - expected) <= tolerance;
}

/* A step that fails is reported, sets the exit status and leaves the result unverified. So
 * does an interrupt, but silently. */
measurement measure_trial(harness *h, const target *on, trial *what);

/* Times launches and no more, for one phase of a trial that has been measured. */
ferry_status time_trial(const target *on, const trial *what, int runs, measurement *result);

/* How long a GPU should work before it is timed: its driver clears freed memory in the background,
 * which slows whatever runs meanwhile. */
extern const double warm_up_seconds;

double clock_seconds(void);

void sort_reals(double *values, int count);

/* Whether the middle half of the runs spreads over more than NOISY_PERCENT of their median. */
enum { NOISY_PERCENT = 10 };
bool is_noisy(const measurement *result);

/* Bytes or flops a second, or 0 if there is no speed to give. */
double bandwidth_of(const trial *what, const measurement *result);
double flop_rate_of(const trial *what, const measurement *result);
reading bandwidth_reading(const trial *what, const measurement *result);

/* The least time that the peak and the ceiling allow, over the time taken. 0 without a peak. */
double share_of_roofline(const target *on, const trial *what, const measurement *result);

#endif
