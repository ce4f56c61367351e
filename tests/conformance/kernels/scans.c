#include "scans.h"

FERRY_DEFINE_SCAN(compose_all, FERRY_CUSTOM(affine, map, compose, affine_of(1, 0)));
FERRY_DEFINE_SCAN(running_max, FERRY_MAX(int16_t, highest));
FERRY_DEFINE_SCAN(running_histogram,
                  FERRY_CUSTOM(histogram, counts, add_histograms, empty_histogram()));
