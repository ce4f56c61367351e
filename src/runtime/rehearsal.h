/* Gets the code of launches that are known to be coming, without running them. */
#ifndef FERRY_RUNTIME_REHEARSAL_H
#define FERRY_RUNTIME_REHEARSAL_H

#include "runtime/queue.h"

/* Whether ferry_rehearse made the queue. Its launches go to ferry_prepare_launch, and no further.
 */
static inline bool ferry_is_stand_in(const ferry_queue *queue)
{
    return queue->stream == queue;
}

/* Plans the launch so that its code is made. Within ferry_compile_in_batches that joins the batch.
 * Pointers are compared, and need not be valid. */
ferry_status ferry_prepare_launch(const device_record *device, ferry_kernel_ *kernel,
                                  const ferry_shape *shape, void *const *arguments);

#endif
