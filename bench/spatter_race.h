/* One Spatter config, timed as Spatter times it: the best of several runs. Every result is checked.
 */
#ifndef BENCH_SPATTER_RACE_H
#define BENCH_SPATTER_RACE_H

#include "workloads/spatter/plan.h"

typedef enum { NO_RIVAL, BESIDE_PLAIN_LOOP, BESIDE_CEILING } spatter_rival;

/* Bytes a second. */
typedef struct {
    double ours, rival;
} spatter_speeds;

/* The config is a gather or a scatter. The ceiling is stream's sum or fill over as many bytes. */
ferry_status spatter_race(const target *on, const spatter_config *config, bool load_only,
                          spatter_rival rival, spatter_speeds *speeds);

#endif
