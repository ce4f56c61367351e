/* Sorts that work in place, on keys of 32 bits or on pairs with the key in the upper half. */
#ifndef BENCH_PEERS_HOST_SORTS_H
#define BENCH_PEERS_HOST_SORTS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An element has 4, 8 or 16 bytes. The first uses all threads, and the second one. */
void gnu_parallel_sort(void *elements, size_t count, size_t element_bytes);
void highway_sort(void *elements, size_t count, size_t element_bytes);

#ifdef __cplusplus
}
#endif

#endif
