/* The host's side of every scan: its arguments, its variant and its look-back state. */
#include "runtime/allocations.h"
#include "runtime/queue.h"

#include <ferry/scan.h>

static ferry_status check_job(const ferry_queue *queue, const ferry_scan_job_ *job)
{
    location total;
    if (job->total)
        FERRY_TRY(ferry_locate_span("total", job->total, job->element_bytes, &total));
    size_t bytes = (size_t)job->count * job->element_bytes;
    if (bytes == 0)
        return FERRY_OK;
    FERRY_TRY(ferry_require_reachable(queue->device, "input", job->in, bytes));
    FERRY_TRY(ferry_require_reachable(queue->device, "output", job->out, bytes));
    if (job->in != job->out && ferry_overlap(job->in, job->out, bytes))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "the input and the output overlap without being equal");
    return FERRY_OK;
}

ferry_status ferry_scan_(ferry_queue *queue, const ferry_scan_job_ *job)
{
    if (!queue)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: the queue is NULL", job->name);
    ferry_scan_plan_ plan;
    FERRY_TRY(ferry_plan_scan_(ferry_queue_device(queue), job, &plan));
    if (check_job(queue, job) != FERRY_OK)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %s", job->name, ferry_error());
    void *lookback;
    FERRY_TRY(
        ferry_borrow_buffer(queue, (size_t)plan.lookback_words * sizeof(uint64_t), &lookback));
    ferry_status status = ferry_run_scan_(queue, job, &plan, lookback);
    if (status == FERRY_OK && job->total)
        status = ferry_copy_result(queue, job->total, (uint64_t *)lookback + FERRY_LOOKBACK_TOTAL_,
                                   job->element_bytes);
    ferry_return_buffer(queue);
    return status;
}
