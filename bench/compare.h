/* Times Ferry beside its peers, on one queue and one set of data, and prints the ratio. */
#ifndef BENCH_COMPARE_H
#define BENCH_COMPARE_H

#include <ferry/ferry.h>

typedef ferry_status step(void *state);

typedef struct {
    const char *name;
    step *run;
    step *check; /* NULL for the comparison's own */
} contender;

enum { MAX_PEERS = 4 };

typedef struct {
    const char *name;
    ferry_queue *queue;
    void *state;
    step *poison, *check; /* around each contender's first and last run; may be NULL */
    step *ours;
    contender peers[MAX_PEERS]; /* the ratio is to the fastest */
    contender aside;            /* is shown, but is no peer; may be empty */
    double bytes;               /* of one run, or 0 to show time alone */
    int repeats;                /* of the work within one run; 0 means 1 */
    double min_speed;           /* the target: our speed over the peer's, */
    double max_time;            /* or our time over the peer's */
    double patience;            /* as in race_rules */
    double *speed;              /* gets ours over the peer's; may be NULL */
    bool on_host_clock;         /* for work that waits; or else by the device's events */
} comparison;

ferry_status compare(const comparison *what);

enum { ROUNDS = 21 };

typedef struct {
    contender who;
    void *state;
    int runs;
    double seconds[ROUNDS], median; /* from the fastest up */
} entrant;

typedef struct {
    int rounds;
    double patience; /* unless 0, an entrant that has been timed this long stops after three runs */
    bool starts_cold;   /* or else an untimed run goes first, and keeps a GPU busy */
    bool on_host_clock; /* up to the end of a wait; or else by the device's events */
} race_rules;

/* The entrants take turns, so that a slow spell of the machine falls on all alike. */
ferry_status time_in_turns(ferry_queue *queue, entrant *entrants, int count, race_rules rules);

/* The same with a check before and after. Of `what` it takes the name, the queue, the clock, and
 * the poison and check with their state. */
ferry_status time_entrants(const comparison *what, entrant *entrants, int count, double patience);

/* Starts as zeros. */
typedef struct {
    int count;
    double log_sum, lowest;
} ratios;

void add_ratio(ratios *all, double ratio);
double geometric_mean(ratios all);

const char *verdict(bool met);

/* For figures that have no peer. */
void report_seconds(const char *name, double seconds, double max_seconds);

/* For a ratio that a part has measured in its own way. */
void report_ratio(const char *name, double ratio, double min_ratio);

/* Runs `part` on a new queue of the backend, unless it has no device or FERRY_DEVICE names
 * another's. */
ferry_status on_device(const char *backend, ferry_status (*part)(ferry_queue *queue));

/* Host-side equality within `tolerance`, relative to `expected`. NaN never passes. */
ferry_status require_close(const char *what, double got, double expected, double tolerance);

#endif
