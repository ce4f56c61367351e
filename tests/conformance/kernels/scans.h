#ifndef CONFORMANCE_SCANS_H
#define CONFORMANCE_SCANS_H

#include "operators.h"

#include <ferry/scan.h>

FERRY_DECLARE_SCAN(compose_all, affine);
FERRY_DECLARE_SCAN(running_max, int16_t);
FERRY_DECLARE_SCAN(running_histogram, histogram);

#endif
