#include <ferry/scan.h>

FERRY_DEFINE_SCAN(ferry_scan_i64, FERRY_SUM(int64_t, sum));
