#include "sums.h"

DEFINE_SUMS(f32, float)

#if FERRY_HOST_CODE
const ferry_segment_operator_ *const ferry_sums_of_f32 = &ferry_segment_sums_f32_operator_;
#endif
