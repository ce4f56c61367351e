#ifndef CONFORMANCE_ALGORITHMS_H
#define CONFORMANCE_ALGORITHMS_H

#include <ferry/kernel.h>

enum { TILE_PENDING, TILE_SUMMED, TILE_COMPLETE };

FERRY_DECLARE_KERNEL(scan_in_one_pass, (ferry_index, n), (ferry_index, tile_length),
                     (FERRY_IN(int64_t), x), (FERRY_OUT(int64_t), out),
                     (FERRY_INOUT(int32_t), next_ticket), (FERRY_INOUT(int32_t), flags),
                     (FERRY_INOUT(int64_t), sums));

#endif
