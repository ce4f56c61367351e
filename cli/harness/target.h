/* Opens a device to be measured, and judges what fits on it. */
#ifndef CLI_HARNESS_TARGET_H
#define CLI_HARNESS_TARGET_H

#include "machine.h"
#include "results/measured_device.h"

_Static_assert((int)MAX_CACHE_LEVELS <= (int)MAX_MEASURED_CACHES, "each level can be measured");

#include <ferry/ferry.h>

/* The device for debugging: it imitates a GPU, slowly, and stops at a race. */
bool is_check_device(const ferry_device *device);

target target_of(const machine *host, ferry_queue *queue);
ferry_status open_target(const machine *host, const ferry_device *device, target *opened);
ferry_status close_target(target *on);

/* Gives the target the same traits on all ranks, so that they plan the same cases. */
ferry_status agree_on_target(target *on);

/* Bytes, as reals so that absurd sizes cannot overflow. */
typedef struct {
    double device, largest_array, host;
} memory_need;

/* Fails unless the device and the host have the room. The message starts with "needs" and has both
 * figures, so put the flag or the file before it. */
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
