#include <ferry/scan.h>

FERRY_DEFINE_SCAN(ferry_scan_i32, FERRY_SUM(int32_t, sum));
