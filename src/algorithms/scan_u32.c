#include <ferry/scan.h>

FERRY_DEFINE_SCAN(ferry_scan_u32, FERRY_SUM(uint32_t, sum));
