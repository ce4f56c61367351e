/* Typed kernels: included once by each of the files for a type. */

FERRY_KERNEL(TYPED(ferry_spmv_one_lane), CSR_PRODUCT(scalar))
{
    FERRY_FOR(only) {
        for (ferry_index row = 0; row < rows; row++) {
            scalar sum = zero();
            for (ferry_index k = POSITION(offsets, row); k < POSITION(offsets, row + 1); k++)
                sum = plus(sum, times(values[k], x[columns[k]]));
            update(y + row, factors, sum);
        }
    }
}
