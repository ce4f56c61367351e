#ifndef CONFORMANCE_ALGORITHMS_H
#define CONFORMANCE_ALGORITHMS_H

#include <ferry/kernel.h>

/* A team of SIDE x SIDE lanes makes a TILE x TILE block, with BLOCK x BLOCK sums in each lane. */
enum { SIDE = 4, BLOCK = 3, TILE = SIDE * BLOCK, DEPTH = 5 };
enum { TILE_LANES = SIDE * SIDE, PANEL = TILE * DEPTH };

enum { TILE_PENDING, TILE_SUMMED, TILE_COMPLETE };

FERRY_DECLARE_KERNEL(multiply_tiles, (ferry_index, rows), (ferry_index, columns),
                     (ferry_index, inner), (FERRY_IN(float), a), (FERRY_IN(float), b),
                     (FERRY_OUT(float), c));
FERRY_DECLARE_KERNEL(scan_in_one_pass, (ferry_index, n), (ferry_index, tile_length),
                     (FERRY_IN(int64_t), x), (FERRY_OUT(int64_t), out),
                     (FERRY_INOUT(int32_t), next_ticket), (FERRY_INOUT(int32_t), flags),
                     (FERRY_INOUT(int64_t), sums));
FERRY_DECLARE_KERNEL(multiply_sparse, (ferry_index, rows), (ferry_index, rows_per_team),
                     (FERRY_IN(int64_t), offsets), (FERRY_IN(int32_t), columns),
                     (FERRY_IN(double), values), (FERRY_IN(double), x), (FERRY_OUT(double), y));

#endif
