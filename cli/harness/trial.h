/* One case of a workload: what to run, what it costs and what is right. */
#ifndef CLI_HARNESS_TRIAL_H
#define CLI_HARNESS_TRIAL_H

#include "target.h"
#include "terminal/terminal.h"

#include <jansson.h>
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

/* The fewest bytes that one launch on this rank can move to and from the level that holds its
 * data. They are zeros for a case that no level bounds. */
typedef struct {
    double read, written;
    double footprint;
    int threads; /* 0 for all the device's */
} traffic;

/* One case on one device. */
typedef struct {
    const char *workload, *name;
    short_text variant, note;
    int64_t bytes, flops; /* of one launch; measure_trial() makes them the totals of all ranks */
    double peak;          /* the device's flops a second in its type, if it is to have a roofline */
    double avoidable_flops; /* the part of them that a kernel can do without, as through symmetry */
    traffic traffic;
    json_t *details;    /* report_trial() takes it over; may be NULL; see results/job.c */
    double seconds;     /* that the timed runs should fill; 0 for a row's usual share */
    int runs;           /* 0 to go by --runs, or else by the time that one takes */
    int warm_up_runs;   /* at most on a CPU; 0 for as few as possible */
    int repeats;        /* of the work in one launch step, whose time is divided by it; or 0 */
    bool is_warm;       /* it follows another on the same memory, so a GPU needs no warm-up */
    bool is_summarised; /* among the ceilings, so a survey's table has its row only if it fails */
    bool is_unchecked;  /* its check step judges nothing, as the user asked */
    trial_steps steps;
    /* For a launch that waits for other ranks: this rank's work without the waiting. May be NULL.
     */
    trial_step *launch_local;
    trial_step *finish; /* follows each launch, untimed; may be NULL */
    /* Comes before the warm-up, when ferry_tuned's answers are final and noted. May be NULL. */
    ferry_status (*settle)(void *state, const target *on);
    const char *caption; /* a line under the table's row; may be NULL */
    void *state;
} trial;

/* For a trial on the stand-in of a rehearsal. */
static inline ferry_status rehearse_trial(const trial *what)
{
    if (what->steps.set_up)
        FERRY_TRY(what->steps.set_up(what->state));
    FERRY_TRY(what->steps.launch(what->state));
    return what->steps.poison(what->state);
}

#define WRONG_RESULT(...) ferry_fail(FERRY_ERROR_KERNEL, "wrong result: " __VA_ARGS__)

/* False for NaN. */
static inline bool is_within(double got, double expected, double tolerance)
{
    return fabs(got - expected) <= tolerance;
}

#endif
