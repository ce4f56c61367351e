#include "sparse/diagonal_kernels.h"

#define VALUE_AT(k) (floats ? (double)floats[k] : doubles[k])

FERRY_KERNEL(ferry_csr_add_diagonal, POSITIONS_IN(offsets), (FERRY_IN(int32_t), columns), REALS_IN,
             (FERRY_INOUT(double), diagonal))
{
    FERRY_FOR(row) {
        for (ferry_index k = POSITION(offsets, row); k < POSITION(offsets, row + 1); k++) {
            if (columns[k] == row)
                diagonal[row] += VALUE_AT(k);
        }
    }
}

/* A row's first lane reads for all its lanes and pieces, so repeated entries add up in order. */
FERRY_KERNEL(ferry_slices_add_diagonal, (int32_t, height), (FERRY_IN(slice), slices),
             (FERRY_IN(uint64_t), records), (FERRY_IN(uint16_t), indices), REALS_IN,
             (FERRY_INOUT(double), diagonal))
{
    FERRY_FOR(which, lane) {
        slice top = slices[which];
        lane_work first = work_in_slice(top, records, (int32_t)lane);
        bool is_cut = top.kind == SLICE_OF_PIECE;
        if (first.row < 0 || first.part > 0 || (is_cut && top.base > 0))
            continue;
        int32_t pieces = is_cut ? unpack_record(records[top.first]).base : 1;
        for (int32_t piece = 0; piece < pieces; piece++) {
            slice s = slices[which + piece];
            FERRY_GLOBAL const uint16_t *narrow = indices + s.first_index;
            for (int32_t part = 0; part < 1 << s.lane_bits; part++) {
                lane_work own = work_in_slice(s, records, (int32_t)lane + part);
                for (int32_t step = 0; step < own.steps; step++) {
                    int32_t at = step * index_stride(s) + own.index_lane;
                    int32_t index =
                        s.is_wide ? ((FERRY_GLOBAL const int32_t *)narrow)[at] : narrow[at];
                    if (own.base + index == own.row)
                        diagonal[own.row] += VALUE_AT(s.first_value + step * height + lane + part);
                }
            }
        }
    }
}
