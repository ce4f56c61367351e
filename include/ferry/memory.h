/* Device memory is a plain typed pointer. Offset it freely, but read and write it only through
 * kernels and the calls below. Any queue of the device may use it. */
#ifndef FERRY_MEMORY_H
#define FERRY_MEMORY_H

#include <ferry/queue.h>

FERRY_BEGIN_C_

/* Allocates `count` uninitialised elements, aligned to 128 bytes, and stores their address in the
 * pointer that `pointer_address` points to. A count of 0 and a failure both store NULL. */
FERRY_API ferry_status ferry_allocate(ferry_queue *queue, void *pointer_address, ferry_index count,
                                      size_t element_bytes);

/* The same, with the size taken from the type: `double *x; FERRY_NEW(queue, &x, n)`. */
#define FERRY_NEW(queue, pointer_address, count) \
    ferry_allocate(queue, pointer_address, count, sizeof **(pointer_address))

/* Frees an allocation once this queue's work is done. NULL is ignored. */
FERRY_API ferry_status ferry_free(ferry_queue *queue, void *pointer);

/* Copies between any two of host and device memory, which must not overlap unless they are equal.
 * Within the queue's device the copy is queued. Any other copy is complete on return, and reports
 * failures as ferry_wait does. */
FERRY_API ferry_status ferry_copy(ferry_queue *queue, void *to, const void *from, size_t bytes);

/* Queues setting `count` elements of device memory to the host's `*value`, which is read at once.
 * An element has at most 128 bytes. */
FERRY_API ferry_status ferry_fill(ferry_queue *queue, void *to, ferry_index count,
                                  const void *value, size_t element_bytes);

FERRY_END_C_

#endif
