/* CUB's sorts, selections and segmented sums, on a queue's stream. All arrays are the device's. */
#ifndef BENCH_PEERS_CUB_SORTING_H
#define BENCH_PEERS_CUB_SORTING_H

#include <ferry/ferry.h>

FERRY_BEGIN_C_

/* Keys of 64 bits must have values. */
ferry_status cub_sort(ferry_queue *queue, int n, int key_bytes, const void *keys, void *sorted,
                      const uint32_t *values, uint32_t *sorted_values);

/* Keeps those that have a flag, or without flags those that are below the limit. */
ferry_status cub_select(ferry_queue *queue, int n, const uint8_t *flags, uint64_t limit,
                        const uint64_t *in, uint64_t *out, int64_t *kept);

ferry_status cub_segment_sums(ferry_queue *queue, int element_bytes, int segments,
                              const int32_t *offsets, const void *in, void *out);

FERRY_END_C_

#endif
