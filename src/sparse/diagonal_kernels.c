#include "sparse/diagonal_kernels.h"

FERRY_KERNEL(ferry_csr_add_diagonal, POSITIONS_IN(offsets), (FERRY_IN(int32_t), columns), REALS_IN,
             (FERRY_INOUT(double), diagonal))
{
    FERRY_FOR(row) {
        for (ferry_index k = POSITION(offsets, row); k < POSITION(offsets, row + 1); k++) {
            if (columns[k] == row)
                diagonal[row] += REAL_AT(k);
        }
    }
}
