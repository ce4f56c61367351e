/* Queues run launches, copies and fills in order on one device. Any thread may use any queue. */
#ifndef FERRY_QUEUE_H
#define FERRY_QUEUE_H

#include <ferry/device.h>

FERRY_BEGIN_C_

typedef struct ferry_queue ferry_queue;
typedef struct ferry_event ferry_event;

/* Opens a new queue on a device such as "openmp" or "cuda:1". "auto" or NULL stands for the device
 * in FERRY_DEVICE, or else the fastest class present, never "check". An absent device is an error.
 */
FERRY_API ferry_status ferry_open(const char *device, ferry_queue **queue);

/* Waits as ferry_wait does and destroys the queue, whatever the status. NULL is ignored.
 * Memory belongs to the device, and outlives the queue that allocated it. */
FERRY_API ferry_status ferry_close(ferry_queue *queue);

FERRY_API const ferry_device *ferry_queue_device(const ferry_queue *queue);

/* Blocks until the queue is empty. Reports the first failure of a kernel since the last wait. */
FERRY_API ferry_status ferry_wait(ferry_queue *queue);

/* An event marks a place in any queue of one device. */
FERRY_API ferry_status ferry_event_create(ferry_queue *queue, ferry_event **event);
FERRY_API void ferry_event_destroy(ferry_event *event);

/* Moves the event to the present end of the queue. */
FERRY_API ferry_status ferry_event_record(ferry_queue *queue, ferry_event *event);

/* Blocks until the work ahead of the event is done. */
FERRY_API ferry_status ferry_event_wait(ferry_event *event);

/* Waits for both events, and gives the time between them on the device's clock. */
FERRY_API ferry_status ferry_event_seconds(ferry_event *start, ferry_event *stop, double *seconds);

/* Makes later work on the queue wait for the event. Blocks only for another device's event. */
FERRY_API ferry_status ferry_queue_after(ferry_queue *queue, ferry_event *event);

FERRY_END_C_

#endif
