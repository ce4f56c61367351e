FERRY_KERNEL(TYPED(ferry_spmv_one_lane), CSR_PRODUCT(scalar))
{
    GATHER_CSR(a);
    FERRY_FOR(only) {
        for (ferry_index row = 0; row < rows; row++)
            update(y + row, factors, sum_entries(a, start_of(a, row), start_of(a, row + 1), 1));
    }
}
