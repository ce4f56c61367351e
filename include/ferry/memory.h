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

typedef enum ferry_space {
    FERRY_DEVICE_MEMORY,
    FERRY_HOST_MEMORY,
    FERRY_PINNED_MEMORY, /* the host's, copied at full speed; kernels reach it over the bus */
    FERRY_MANAGED_MEMORY /* moves to whichever side uses it */
} ferry_space;

/* The same in any space. A device without it gives FERRY_ERROR_UNSUPPORTED. Wait for the kernels
 * that use pinned or managed memory before the host does. */
FERRY_API ferry_status ferry_allocate_in(ferry_queue *queue, ferry_space space,
                                         void *pointer_address, ferry_index count,
                                         size_t element_bytes);
#define FERRY_NEW_IN(queue, space, pointer_address, count) \
    ferry_allocate_in(queue, space, pointer_address, count, sizeof **(pointer_address))

/* Frees an allocation once this queue's work is done, which it need not wait for. The device may
 * keep the memory in its pool, for later allocations. NULL is ignored. */
FERRY_API ferry_status ferry_free(ferry_queue *queue, void *pointer);

/* Gives the memory that lies idle in the device's pool back to the driver or the system. */
FERRY_API ferry_status ferry_trim_pool(ferry_queue *queue);

/* Copies between any two of host and device memory, and refuses two that overlap unless equal.
 * Within the device memory of the queue's device the copy is queued. Any other copy is complete on
 * return, and reports failures as ferry_wait does. */
FERRY_API ferry_status ferry_copy(ferry_queue *queue, void *to, const void *from, size_t bytes);

/* Queues setting `count` elements of device memory to the host's `*value`, which is read at once.
 * An element has at most 128 bytes. */
FERRY_API ferry_status ferry_fill(ferry_queue *queue, void *to, ferry_index count,
                                  const void *value, size_t element_bytes);

FERRY_END_C_

#endif
