#ifndef CONFORMANCE_ROW_SCANS_H
#define CONFORMANCE_ROW_SCANS_H

#include <ferry/kernel.h>

#define EACH_ROW_TYPE(X) \
    X(int32_t, i32) X(uint32_t, u32) X(int64_t, i64) X(uint64_t, u64) X(float, f32) X(double, f64)

/* Team r fills row r with r n + i, and scans it. It stores the total too, unless `totals` is NULL.
 */
#define FILL_AND_SCAN(form, T, suffix)                                                         \
    form(fill_and_scan_##suffix, (ferry_index, n), (FERRY_OUT(T), rows), (FERRY_OUT(T), sums), \
         (FERRY_OUT(T), totals))

#define DECLARE_FILL_AND_SCAN(T, suffix) FILL_AND_SCAN(FERRY_DECLARE_KERNEL, T, suffix);
EACH_ROW_TYPE(DECLARE_FILL_AND_SCAN)

#endif
