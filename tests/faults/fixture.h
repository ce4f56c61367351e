/* A scenario is a short use of the library, which checks its own results. It runs in a process of
 * its own, with some of its calls failing beneath it. */
#ifndef TESTS_FAULTS_FIXTURE_H
#define TESTS_FAULTS_FIXTURE_H

#include "sweep.h"

#include <ferry/ferry.h>

typedef struct {
    const char *device;
    const char *detail; /* such as a strategy */
    ferry_queue *queue; /* NULL for a scenario that starts cold */
} fixture;

typedef struct {
    const char *name;
    void (*play)(const fixture *on);
    bool starts_cold; /* with no device found, and an empty cache */
} scenario;

/* Sweeps the heap's calls, and on a stand-in the driver's too. Gives the number of wrong runs. */
int sweep_scenario(const scenario *which, const char *device, const char *detail,
                   int sampled_points);

/* The same for one kind of call, printing nothing. */
int sweep_quietly(const scenario *which, const char *device, call_kind kind);

/* A call may fail only with a message that names the planted cause. The failures then end, and the
 * same call on the same objects must succeed. */
#define STEP(call)                                    \
    do {                                              \
        if (has_failed((before_call(), call), #call)) \
            EXPECT((call) == FERRY_OK);               \
    } while (0)

/* For a call that does its work whatever its status. */
#define LAST_STEP(call) ((void)has_failed((before_call(), call), #call))

#define EXPECT(condition) ((condition) ? (void)0 : unmet(#condition, __FILE__, __LINE__))

void before_call(void);
bool has_failed(ferry_status status, const char *call);
_Noreturn void unmet(const char *condition, const char *file, int line);

/* Whether a message tells of the kind of failure that is being planted. */
bool names_cause(const char *message);

/* Adds to a text that must be the same as without failures. */
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Ends a scenario that cannot go on after a failure, and leaves its notes unread. */
_Noreturn void end_early(void);

/* Device memory that holds a copy of `values`. */
void *upload(const fixture *on, const void *values, size_t bytes);

/* Expects device memory to equal `values`, and frees it. */
void expect_and_free(const fixture *on, void *array, const void *values, size_t bytes);

#endif
