#include "sums.h"

DEFINE_SUMS(u64, uint64_t)

#if FERRY_HOST_CODE
const ferry_segment_operator_ *const ferry_sums_of_u64 = &ferry_segment_sums_u64_operator_;
#endif
