/* A device that is being measured, and the limits that were found for it. */
#ifndef CLI_RESULTS_MEASURED_DEVICE_H
#define CLI_RESULTS_MEASURED_DEVICE_H

#include <ferry/queue.h>

enum { MAX_MEASURED_CACHES = 5 };

/* Bytes a second from the stream kernels on arrays beyond the caches; 0 where not measured. */
typedef struct {
    bool attempted;
    size_t array_bytes;
    double best, read, write;
} ceilings;

typedef struct {
    bool attempted;
    double flops_per_second; /* 0 where not measured */
} peak;

typedef struct {
    double value; /* 0 where not measured */
    bool is_noisy;
} reading;

typedef struct {
    const char *name;
    size_t bytes;        /* of all the instances that the threads use */
    size_t probe_bytes;  /* the footprint that is measured */
    reading read, write; /* bytes a second */
    bool attempted;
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
    COPY_KINDS
} copy_kind;

typedef struct {
    const ferry_device *device;
    ferry_queue *queue;
    int sharers;               /* the ranks that use the device */
    int units;                 /* the fewest compute units of any rank's, for sizes to follow */
    size_t cache_bytes;        /* all the last caches that the device's threads can use */
    size_t beyond_cache_bytes; /* an array of this size shows the speed of memory */
    ceilings ceiling;
    peak peaks[2]; /* of floats, then of doubles */
    cache_hierarchy levels;
    launch_times launch;
    reading copies[COPY_KINDS]; /* bytes a second */
} target;

#endif
