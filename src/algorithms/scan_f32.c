#include <ferry/scan.h>

FERRY_DEFINE_SCAN(ferry_scan_f32, FERRY_SUM(float, sum));
