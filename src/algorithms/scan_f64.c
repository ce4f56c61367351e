#include <ferry/scan.h>

FERRY_DEFINE_SCAN(ferry_scan_f64, FERRY_SUM(double, sum));
