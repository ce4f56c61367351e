#include "sums.h"

DEFINE_SUMS(u32, uint32_t)

#if FERRY_HOST_CODE
const ferry_segment_operator_ *const ferry_sums_of_u32 = &ferry_segment_sums_u32_operator_;
#endif
