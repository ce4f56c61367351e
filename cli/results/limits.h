/* What a result is held against. The table, JSON, CSV and page all take their shares from here. */
#ifndef CLI_RESULTS_LIMITS_H
#define CLI_RESULTS_LIMITS_H

#include <math.h>
#include <stdbool.h>

/* What was not measured is 0. */
typedef struct {
    const char *level;  /* that holds the data: "L2", "memory"; or "link" */
    double moved_bytes; /* the fewest that the kernel can take from there and put there */
    double ceiling;     /* the level's bytes a second, for that mixture of reads and writes */
    double needed_flops, peak;
} case_limits;

static inline double share_of_ceiling(const case_limits *of, double seconds)
{
    return of->ceiling > 0 && seconds > 0 ? of->moved_bytes / seconds / of->ceiling : 0;
}

static inline double share_of_peak(const case_limits *of, double seconds)
{
    return of->peak > 0 && seconds > 0 ? of->needed_flops / seconds / of->peak : 0;
}

/* The least time that the ceiling and the peak allow, over the time taken. */
static inline double share_of_roofline(const case_limits *of, double seconds)
{
    return fmax(share_of_ceiling(of, seconds), share_of_peak(of, seconds));
}

static inline bool is_bound_by_peak(const case_limits *of)
{
    return share_of_peak(of, 1) > share_of_ceiling(of, 1);
}

static inline const char *name_of_limit(const case_limits *of)
{
    return is_bound_by_peak(of) ? "peak" : of->ceiling > 0 ? of->level : "";
}

#endif
