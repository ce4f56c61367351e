/* How large a problem, and how many team sizes, the device under test gets. */
#ifndef CONFORMANCE_SIZES_H
#define CONFORMANCE_SIZES_H

#include <ferry/base.h>

/* Set by --tiny, for an interpreter. */
extern bool tiny_run;

/* Whether the device is slow, and the full tests were not asked for. */
bool is_small_run(void);

/* Both are prime, so that no vector, team or thread count divides them. */
ferry_index range_length(void);
ferry_index team_count(void);

/* A length that takes a team more than one round, and leaves the last round incomplete. */
ferry_index row_length(int team_size);

/* Calls `check` with 1, 3, 127 and 256. A device that is slow, or that compiles a kernel again for
 * each team size, gets a sample that differs from test to test. */
void at_team_sizes(void (*check)(int team_size));

/* Calls `check` with FERRY_AUTO and the device's largest team. */
void at_extreme_team_sizes(void (*check)(int team_size));

void start_sampling(uint64_t choice);

/* What the running check was called with, or -1. */
int current_team_size(void);

#endif
