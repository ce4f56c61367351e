#ifndef CONFORMANCE_SHAPES_H
#define CONFORMANCE_SHAPES_H

#include <ferry/kernel.h>

/* Short bodies, of the kinds that a GPU gives several iterations a lane. */
FERRY_DECLARE_KERNEL(add_bytes, (FERRY_IN(uint8_t), x), (FERRY_OUT(uint8_t), y));
FERRY_DECLARE_KERNEL(add_in_place, (int, n), (FERRY_INOUT(int32_t), y));
FERRY_DECLARE_KERNEL(add_rows_around, (int, n), (FERRY_IN(int32_t), x), (FERRY_OUT(int32_t), y));
FERRY_DECLARE_KERNEL(add_planes_around, (int, n), (FERRY_IN(int32_t), x), (FERRY_OUT(int32_t), y));

/* A loop in few lanes, which a GPU gives more registers. */
FERRY_DECLARE_KERNEL(sum_columns, (int, rows), (int, n), (FERRY_IN(int32_t), x),
                     (FERRY_OUT(int32_t), y));

/* Adds up the indices whose low 24 bits are all set. */
FERRY_DECLARE_KERNEL(sum_rare_indices, (FERRY_INOUT(int64_t), total));

FERRY_DECLARE_KERNEL(sum_cells, (int, n), (FERRY_IN(int32_t), x), (FERRY_RESULT(int64_t), total));
FERRY_DECLARE_KERNEL(count_teams_in_place, (FERRY_INOUT(int32_t), y));
FERRY_DECLARE_KERNEL(add_in_blocks_of_96, (int, n), (FERRY_INOUT(int32_t), y));

#endif
