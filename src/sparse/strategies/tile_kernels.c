#include "sparse/strategies/csr_product.h"

FERRY_KERNEL(ferry_spmv_mark_tiles, POSITIONS_IN(offsets), (ferry_index, tile_entries),
             (FERRY_OUT(carry_mark), marks), (FERRY_RESULT(int64_t), most_carries))
{
    FERRY_REDUCE(row, FERRY_MAX(int64_t, most_carries)) {
        ferry_index begin = POSITION(offsets, row);
        ferry_index first_carry = begin / tile_entries + 1;
        ferry_index end_tile = divide_up(POSITION(offsets, row + 1), tile_entries);
        for (ferry_index tile = greater(divide_up(begin, tile_entries), 1); tile < end_tile;
             tile++) {
            marks[tile].row = (int32_t)row;
            marks[tile].carries = tile == first_carry ? (int32_t)(end_tile - tile) : 0;
        }
        most_carries = greater(most_carries, end_tile - first_carry);
    }
}
