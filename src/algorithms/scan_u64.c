#include <ferry/scan.h>

FERRY_DEFINE_SCAN(ferry_scan_u64, FERRY_SUM(uint64_t, sum));
