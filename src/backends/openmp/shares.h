/* Who runs which of a launch's blocks. Each thread starts on its own share, so that it finds the
 * pages and cache lines that it touched before, and may then take over what others have left. */
#ifndef FERRY_BACKENDS_OPENMP_SHARES_H
#define FERRY_BACKENDS_OPENMP_SHARES_H

#include "runtime/backend.h"

enum { CACHE_LINE_BYTES = 64 };

/* OpenMP has weighed its variables and the process's CPU mask. The first answer stands. */
int ferry_openmp_thread_count(void);

/* How many of a share's chunks have been claimed. It starts at 1. */
typedef struct {
    _Alignas(2 * CACHE_LINE_BYTES) ferry_index claimed;
} share_counter;

/* A share is several of the launch's blocks, or else one block that is cut into chunks. */
typedef struct {
    void *stream;
    const ferry_launch *launch;
    int threads, shares;
    share_counter *counters; /* NULL where none is taken over */
    ferry_index chunk;       /* its length; 0 where blocks are not cut */
} sharing;

static inline sharing ferry_share_out(void *stream, const ferry_launch *launch, int threads)
{
    return (sharing){
        stream, launch, threads, launch->blocks < threads ? (int)launch->blocks : threads, NULL, 0};
}

static inline bool ferry_can_take_over(const sharing *all)
{
    return all->launch->blocks > all->shares || all->launch->grain_;
}

/* `counters` has one for each share. */
void ferry_allow_taking_over(sharing *all, share_counter *counters);

void ferry_run_share(const sharing *all, int share);

/* A bit for each of a launch's latest four runs, set if it was long enough for balance to matter.
 * It decides only who runs a chunk, and so changes no result. */
typedef unsigned slow_runs;
enum { TWO_OLD_SLOW_RUNS = 0x6 };

/* Taking over costs a launch of 50 microseconds a percent or two, and can gain it little. */
static inline bool ferry_is_slow(double seconds)
{
    return seconds >= 50e-6;
}

static inline slow_runs ferry_note_run(slow_runs earlier, double seconds)
{
    return (earlier << 1 | ferry_is_slow(seconds)) & 0xfU;
}

/* One slow run is most often the fault of a busy machine. */
static inline bool ferry_seems_quick(slow_runs latest)
{
    return (latest & (latest - 1)) == 0;
}

#endif
