#include "sums.h"

DEFINE_SUMS(f64, double)

#if FERRY_HOST_CODE
const ferry_segment_operator_ *const ferry_sums_of_f64 = &ferry_segment_sums_f64_operator_;
#endif
