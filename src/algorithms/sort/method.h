/* What a sort's front shares with its three methods. */
#ifndef FERRY_ALGORITHMS_SORT_METHOD_H
#define FERRY_ALGORITHMS_SORT_METHOD_H

#include "algorithms/arrays.h"

#include <ferry/sort.h>

typedef struct {
    void *keys, *values;
} records;

/* Checked arrays. A value is a word of 4 or 8 bytes; without in.values, it is its key's index. */
typedef struct {
    ferry_queue *queue;
    const char *name;
    ferry_index count;
    size_t key_bytes;
    int value_bytes;        /* 0 for none */
    records in, out, spare; /* each array of `out` is that of `in`, or apart from it */
    bool wants_keys;
    ferry_key_order_ order;
    int first_bit, end_bit;
    const ferry_comparison_ *comparison;
    ferry_segments segments;
    ferry_merge_state_ *state; /* where a merge sort tells of faulty offsets */
} sort_job;

/* Carves its own arrays, and then sorts, unless the carving only measures. */
typedef ferry_status sort_method(const sort_job *job, carving *memory);

sort_method ferry_merge_sort;          /* for a user's comparison, and for segments */
sort_method ferry_radix_sort_by_tiles; /* for GPUs */
sort_method ferry_radix_sort_by_spans; /* for CPUs */

#endif
