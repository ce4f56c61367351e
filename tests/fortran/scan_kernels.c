/* A second file of the module, whose type is one of this file's own options. */
#include <ferry/scan.h>

FERRY_DEFINE_SCAN(running_max, FERRY_MAX(SCANNED, value));
