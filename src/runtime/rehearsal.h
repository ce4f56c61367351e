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

/* The stand-in, while the calling thread is rehearsing for that queue, or else NULL. A call that
 * takes no queue must ask, or it would really run. */
ferry_queue *ferry_stand_in_for(const ferry_queue *queue);

/* Sets what that gives, and gives what was set before. */
typedef struct {
    const ferry_queue *real;
    ferry_queue *stand_in;
} casting;
casting ferry_cast_stand_in(casting next);

static inline ferry_status ferry_refuse_stand_in(const ferry_queue *queue, const char *what)
{
    return ferry_is_stand_in(queue)
               ? ferry_fail(FERRY_ERROR_ARGUMENT, "nothing runs in a rehearsal, so it has no %s",
                            what)
               : FERRY_OK;
}

/* Plans the launch so that its code is made. Within ferry_compile_in_batches that joins the batch.
 * Pointers are compared, and need not be valid. */
ferry_status ferry_prepare_launch(const device_record *device, ferry_kernel_ *kernel,
                                  const ferry_shape *shape, void *const *arguments);

#endif
