/* A device that is being measured. */
#ifndef CLI_HARNESS_TARGET_H
#define CLI_HARNESS_TARGET_H

#include "machine.h"

#include <ferry/ferry.h>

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
    memory_level caches[MAX_CACHE_LEVELS];
} cache_ladder;

typedef struct {
    reading queued_seconds, round_trip_seconds;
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
    cache_ladder levels;
    launch_times launch;
    reading copies[COPY_KINDS]; /* bytes a second */
} target;

/* The device for debugging: it imitates a GPU, slowly, and stops at a race. */
bool is_check_device(const ferry_device *device);

target target_of(const machine *host, ferry_queue *queue);
ferry_status open_target(const machine *host, const ferry_device *device, target *opened);

/* Gives the target the same traits on all ranks, so that they plan the same cases. */
ferry_status agree_on_target(target *on);

/* Bytes, as reals so that absurd sizes cannot overflow. */
typedef struct {
    double device, largest_array, host;
} memory_need;

/* Fails, with both figures in the message, unless the device and the host have the room. */
ferry_status require_memory(const machine *host, const target *on, memory_need need);

/* Whether there is room twice over, on all ranks, for sizes that Ferry is free to choose. */
bool fits_easily(const machine *host, const target *on, memory_need need);

/* Shows `inspect` a device array piece by piece, so that a check needs no host copy of it. */
typedef ferry_status inspector(void *context, ferry_index first, ferry_index count,
                               const void *elements);
ferry_status inspect_array(ferry_queue *queue, const void *array, ferry_index count,
                           size_t element_bytes, inspector *inspect, void *context);

/* Adds up an array of the device's on the host. The sum wraps around. */
ferry_status sum_of_words(ferry_queue *queue, const uint64_t *words, ferry_index count,
                          uint64_t *total);

#endif
