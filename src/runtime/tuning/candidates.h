/* The combinations of values that have been tried. Which tunables exist shows only when code runs,
 * so each new combination is a neighbour of an old one: it differs in one parameter that the old
 * one asked for. */
#ifndef FERRY_RUNTIME_TUNING_CANDIDATES_H
#define FERRY_RUNTIME_TUNING_CANDIDATES_H

#include "runtime/tuning/search_space.h"

enum { MAX_CANDIDATES = 2000 };

typedef struct {
    setting used;
    double seconds;                  /* infinite for one that was discarded */
    double cost;                     /* of a run with its reset, on the host's clock */
    int next_parameter, next_option; /* how far its neighbours have been listed */
} candidate;

typedef struct {
    search_space space;
    int count;
    candidate tried[MAX_CANDIDATES];
} candidate_pool;

/* An empty pool, whose search space is attached to the queue. */
ferry_status ferry_open_pool(ferry_queue *queue, candidate_pool **pool);
void ferry_close_pool(candidate_pool *pool);

/* Adds the setting of the latest run. The pool must have room. */
candidate *ferry_add_candidate(candidate_pool *pool);

/* The parameters that any candidate asked for. */
int ferry_count_tunables(const candidate_pool *pool);

/* Whether `wanted` would give `old` all the same answers, and so run as it did. */
bool ferry_repeats(const candidate *old, const setting *wanted);

/* Gives each neighbour that repeats no candidate once, and then false. It differs in the parameter
 * `of->next_parameter`. */
bool ferry_next_neighbour(const candidate_pool *pool, candidate *of, setting *neighbour);

#endif
