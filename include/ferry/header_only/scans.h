/* Scans with no library. */
#ifndef FERRY_HEADER_ONLY_SCANS_H
#define FERRY_HEADER_ONLY_SCANS_H

#ifndef __cplusplus
FERRY_FUNCTION ferry_status ferry_require_equal_or_apart_(const char *call, const void *in,
                                                          const void *out, size_t bytes)
{
    uintptr_t distance = (uintptr_t)in - (uintptr_t)out;
    if (distance == 0 || (distance >= bytes && -distance >= bytes))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "%s: the input and the output overlap without being equal", call);
}

FERRY_WEAK_ ferry_status ferry_scan_(ferry_queue *queue, const ferry_scan_job_ *job)
{
    ferry_scan_plan_ plan;
    FERRY_TRY(ferry_plan_scan_(ferry_queue_device(queue), job, &plan));
    FERRY_TRY(ferry_require_equal_or_apart_(job->name, job->in, job->out,
                                            (size_t)job->count * job->element_bytes));
    uint64_t *lookback;
    FERRY_TRY(FERRY_NEW(queue, &lookback, plan.lookback_words));
    ferry_status status = ferry_run_scan_(queue, job, &plan, lookback);
    if (status == FERRY_OK)
        status = ferry_copy(queue, job->total, lookback + FERRY_LOOKBACK_TOTAL_,
                            job->total ? job->element_bytes : 0);
    free(lookback);
    return status;
}

#define FERRY_DEFINE_LIBRARY_SCAN_(name, type)                                                \
    FERRY_WEAK_ FERRY_SCAN_HEAD_(name, type)                                                  \
    {                                                                                         \
        type sum = 0;                                                                         \
        if (count < 0)                                                                        \
            return ferry_fail(FERRY_ERROR_ARGUMENT, #name ": the count is negative");         \
        FERRY_TRY(ferry_require_equal_or_apart_(#name, in, out, (size_t)count * sizeof sum)); \
        for (ferry_index i = 0; i < count; i++) {                                             \
            type through = sum + in[i];                                                       \
            out[i] = kind == FERRY_INCLUSIVE ? through : sum;                                 \
            sum = through;                                                                    \
        }                                                                                     \
        return ferry_copy(queue, total, &sum, total ? sizeof sum : 0);                        \
    }

FERRY_DEFINE_LIBRARY_SCAN_(ferry_scan_u32, uint32_t)
FERRY_DEFINE_LIBRARY_SCAN_(ferry_scan_u64, uint64_t)
FERRY_DEFINE_LIBRARY_SCAN_(ferry_scan_f32, float)
FERRY_DEFINE_LIBRARY_SCAN_(ferry_scan_f64, double)
#endif

#endif
