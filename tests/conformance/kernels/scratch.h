#ifndef CONFORMANCE_SCRATCH_H
#define CONFORMANCE_SCRATCH_H

#include <ferry/kernel.h>

FERRY_DECLARE_KERNEL(share_arrays, (ferry_index, n), (FERRY_IN(int32_t), x),
                     (FERRY_OUT(int64_t), out), (FERRY_OUT(int32_t), misalignments));
FERRY_DECLARE_KERNEL(reverse_and_sum, (ferry_index, n), (FERRY_INOUT(int64_t), x),
                     (FERRY_RESULT(int64_t), sum));
FERRY_DECLARE_KERNEL(reverse_by_copies, (ferry_index, n), (FERRY_INOUT(int32_t), x));
FERRY_DECLARE_KERNEL(reverse_in_a_pipeline, (ferry_index, n), (int, rows), (int, ahead),
                     (FERRY_INOUT(int32_t), x));

#endif
