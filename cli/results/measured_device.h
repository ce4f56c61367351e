/* A device that is being measured, and the limits that were found for it. */
#ifndef CLI_RESULTS_MEASURED_DEVICE_H
#define CLI_RESULTS_MEASURED_DEVICE_H

#include "card.h"

#include <ferry/queue.h>

enum { MAX_MEASURED_CACHES = 5, MOST_NEARER_CEILINGS = 48 };

/* Bytes a second; 0 where not measured. `best` is of any mixture of reads and writes. */
typedef struct {
    double best, read, write;
} access_rates;

typedef struct {
    size_t footprint;
    int threads, tries;
    access_rates rates;
} ceiling_record;

/* Flops a second; 0 where not measured. */
typedef struct {
    int tries;
    double plain, in_tiles;
} peak;

typedef struct {
    double value; /* 0 where not measured */
    bool is_noisy;
} reading;

typedef struct {
    const char *name;
    size_t bytes;       /* of all the instances that the threads use */
    size_t probe_bytes; /* the footprint that is measured */
    access_rates rates;
    reading latency_seconds;
} memory_level;

/* From the smallest cache up. */
typedef struct {
    int threads; /* for which it was listed; 0 if it has not been */
    int count;
    memory_level caches[MAX_MEASURED_CACHES];
} cache_hierarchy;

typedef struct {
    reading queued_seconds, round_trip_seconds, graph_seconds;
} launch_times;

typedef enum {
    COPY_TO_DEVICE,
    COPY_FROM_DEVICE,
    COPY_PINNED_TO_DEVICE,
    COPY_PINNED_FROM_DEVICE,
    COPY_BOTH_WAYS,
    COPY_KINDS
} copy_kind;

typedef struct {
    const ferry_device *device;
    ferry_queue *queue;
    int sharers;               /* the ranks that use the device */
    int units;                 /* the fewest compute units of any rank's, for sizes to follow */
    size_t cache_bytes;        /* all the last caches that the device's threads can use */
    size_t beyond_cache_bytes; /* an array of this size shows the speed of memory */
    ceiling_record memory;
    ceiling_record nearer[MOST_NEARER_CEILINGS]; /* at the smaller footprints that cases have had */
    int nearer_count;
    reading latency_seconds; /* of the memory */
    peak peaks[2];           /* of floats, then of doubles */
    cache_hierarchy levels;
    launch_times launch;
    reading copies[COPY_KINDS]; /* bytes a second */
    card_state *card;           /* NULL unless its sensors can be read */
} target;

static inline double best_of_peak(const peak *found)
{
    return found->in_tiles > found->plain ? found->in_tiles : found->plain;
}

/* Without them, a tile is the same multiply-adds. */
static inline bool has_tensor_cores(const peak *found)
{
    return found->plain > 0 && found->in_tiles > 1.2 * found->plain;
}

#endif
