/* Scans over a whole array in device memory: see docs/algorithms.md. One pass, and the same bits
 * from run to run. */
#ifndef FERRY_SCAN_H
#define FERRY_SCAN_H

#include <ferry/detail/scan_kernels.h>

/* At file scope in a kernel file, with any reducer:
 *
 *     FERRY_DEFINE_SCAN(running_max, FERRY_MAX(double, value));
 *
 * defines `running_max`, a function like ferry_scan_f64. The reducer's variable is only a name. */
#define FERRY_DEFINE_SCAN(name, reducer) \
    FERRY_SCAN_KERNELS_(name, reducer)   \
    FERRY_SCAN_FUNCTION_(name, FERRY_TYPE_(reducer)) struct ferry_defined_

#ifdef FERRY_DEVICE_COMPILER_
#define FERRY_DECLARE_SCAN(name, type) struct ferry_declared_
#else
/* For a header. */
#define FERRY_DECLARE_SCAN(name, type) FERRY_LINKAGE_ FERRY_SCAN_HEAD_(name, type)

FERRY_BEGIN_C_

/* Sets out[i] to the sum of in[0] to in[i], or with FERRY_EXCLUSIVE to in[i - 1]. `out` may be
 * `in`. `total` is NULL, or is treated as a reduction's result: the call waits only if it is in
 * host memory. */
FERRY_API ferry_status ferry_scan_u32(ferry_queue *queue, ferry_scan_kind kind, ferry_index count,
                                      const uint32_t *in, uint32_t *out, uint32_t *total);
FERRY_API FERRY_SCAN_HEAD_(ferry_scan_u64, uint64_t);
FERRY_API FERRY_SCAN_HEAD_(ferry_scan_f32, float);
FERRY_API FERRY_SCAN_HEAD_(ferry_scan_f64, double);

FERRY_END_C_

/* Signed sums wrap around, as unsigned ones do. */
static inline FERRY_SCAN_HEAD_(ferry_scan_i32, int32_t)
{
    return ferry_scan_u32(queue, kind, count, (const uint32_t *)in, (uint32_t *)out,
                          (uint32_t *)total);
}

static inline FERRY_SCAN_HEAD_(ferry_scan_i64, int64_t)
{
    return ferry_scan_u64(queue, kind, count, (const uint64_t *)in, (uint64_t *)out,
                          (uint64_t *)total);
}

#ifdef FERRY_HEADER_ONLY
#include <ferry/header_only/scans.h>
#endif
#endif

#endif
