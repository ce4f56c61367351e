/* The typed kernels, for the files that name a type. */
#include "sparse/auto/product_kernels.h"
#include "sparse/scalar.h"

FERRY_KERNEL(TYPED(ferry_spmv_fill_values), FILL_VALUES(scalar))
{
    FERRY_FOR(which, lane) {
        slice s = slices[which];
        lane_work own = work_in_slice(s, records, (int32_t)lane);
        ferry_index first = first_entry_of(rules, s, own, POSITIONS(starts));
        for (int32_t step = 0; step < steps_for(s.length, s.lane_bits); step++)
            values[s.first_value + step * rules.height + lane] =
                step < own.steps ? given[first + (step << s.lane_bits)] : zero();
    }
}

typedef struct {
    FERRY_GLOBAL const uint64_t *records;
    FERRY_GLOBAL const uint16_t *indices;
    FERRY_GLOBAL const scalar *values, *x;
    FERRY_GLOBAL scalar *piece_sums, *y;
    FERRY_GLOBAL int32_t *arrivals;
    spmv_factors factors;
} sliced_product;

// clang-format off
#define GATHERED_PARAMETERS {records, indices, values, x, piece_sums, y, arrivals, factors}
// clang-format on

FERRY_FORCE_INLINE lane_work work_of_lane(const sliced_product *p, slice s, ferry_index lane)
{
    return work_in_slice(s, p->records, (int32_t)lane);
}

/* Returns the number of the row's pieces to the last of them, and 0 to the others. */
FERRY_FORCE_INLINE int32_t hand_in_piece(const sliced_product *p, ferry_index which, slice s,
                                         scalar sum)
{
    int32_t pieces = unpack_record(p->records[s.first]).base;
    FERRY_GLOBAL int32_t *arrived = p->arrivals + which - s.base;
    hand_over(p->piece_sums + which, sum);
    ferry_fence();
    if (ferry_atomic_add(arrived, 1) < pieces - 1)
        return 0;
    ferry_atomic_store(arrived, 0);
    ferry_fence();
    return pieces;
}

#include "sparse/auto/by_groups.h"
#include "sparse/auto/by_vectors.h"
