/* Working beside a vendor's own libraries. On CUDA, Ferry uses the device's primary context. There
 * and on HIP, pointers pass both ways as they are. */
#ifndef FERRY_NATIVE_H
#define FERRY_NATIVE_H

#include <ferry/queue.h>

FERRY_BEGIN_C_

/* The queue's cudaStream_t, hipStream_t or cl_command_queue. Work put there keeps its order. */
FERRY_API ferry_status ferry_native_stream(ferry_queue *queue, void **stream);

/* Opens a queue on your own stream, which must outlive it. An OpenCL queue must be in order, and
 * have the context of Ferry's other queues on the device. */
FERRY_API ferry_status ferry_open_native(const char *device, void *stream, ferry_queue **queue);

/* The cl_mem, and the offset in bytes, that a pointer to OpenCL memory stands for. */
FERRY_API ferry_status ferry_native_buffer(const void *pointer, void **buffer, size_t *offset);

FERRY_END_C_

#endif
