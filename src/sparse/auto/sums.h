/* The kernels of sums_kernels.h. */
#include "sparse/auto/sums_kernels.h"
#include "sparse/scalar.h"

FERRY_KERNEL(TYPED(ferry_spmm_add_pieces), ADD_PIECES(scalar))
{
    FERRY_TEAMS(index) {
        const piece first = pieces[index];
        FERRY_GROUPS(k, 0, first.number == 0 ? vectors : 0, 32) {
            scalar sum = zero();
            FERRY_GROUP_REDUCE(number, 0, first.count, SCALAR_SUM(sum))
                sum = plus(sum, sums[(index + number) * vectors + k]);
            FERRY_GROUP_SINGLE update(y + first.row * y_stride + k, factors, sum);
        }
    }
}

FERRY_FOR_GPUS
FERRY_KERNEL(TYPED(ferry_spmv_fold_panels), FOLD_PANELS(scalar))
{
    FERRY_SCRATCH(scalar, partial, ferry_team_size());
    const ferry_index elements = rows * vectors, ways = ferry_team_size() / FOLD_WIDTH;
    FERRY_TEAMS(team) {
        const ferry_index first = team * FOLD_WIDTH, count = lesser(FOLD_WIDTH, elements - first);
        FERRY_LANES_2D(way, k, FOLD_WIDTH) {
            scalar sum = zero();
            for (ferry_index p = way; p < (k < count ? panels : 0); p += ways)
                sum = plus(sum, sums[p * elements + first + k]);
            partial[way * FOLD_WIDTH + k] = sum;
        }
        FERRY_TEAM_FOR(k, 0, count) {
            scalar sum = zero();
            for (ferry_index way = 0; way < ways; way++)
                sum = plus(sum, partial[way * FOLD_WIDTH + k]);
            update(y + (first + k) / vectors * y_stride + (first + k) % vectors, factors, sum);
        }
    }
}

FERRY_KERNEL(TYPED(ferry_spmv_pick_rows), PICK_ROWS(scalar))
{
    FERRY_FOR(row, k)
        update(y + row * y_stride + k, factors, from[sources[row] * from_stride + k]);
}

FERRY_KERNEL(TYPED(ferry_spmv_pick_elements), PICK_ELEMENTS(scalar))
{
    FERRY_FOR(row)
        update(y + row, factors, from[sources[row]]);
}
