#include "check_kernels.h"

FERRY_KERNEL(spmv_sum_rows, SUM_PARAMETERS)
{
    FERRY_FOR(row, vector) {
        ferry_index end = offsets_32 ? offsets_32[row + 1] : offsets_64[row + 1];
        for (ferry_index k = offsets_32 ? offsets_32[row] : offsets_64[row]; k < end; k++) {
            ferry_index column = columns[k];
            ferry_index j = place_in_block(x_steps, is_transposed ? row : column, vector);
            ferry_index i = place_in_block(y_steps, is_transposed ? column : row, vector);
            spmv_sum term = term_of_entry(rules, number_at(rules, NUMBERS(values), k),
                                          number_at(rules, NUMBERS(x), j));
            if (is_transposed) {
                ferry_atomic_add(&sums[i].re, term.re);
                ferry_atomic_add(&sums[i].im, term.im);
                ferry_atomic_add(&sums[i].size, term.size);
                ferry_atomic_add(&sums[i].terms, term.terms);
            } else {
                sums[i] = joined(sums[i], term);
            }
        }
    }
}

FERRY_KERNEL(spmv_poison_y, ANSWER_PARAMETERS, NUMBERS_OUT(y))
{
    FERRY_FOR(i)
        set_number(rules, NUMBERS(y), i,
                   poison_for(rules, answer_at(rules, sums, NUMBERS(old_y), i)));
}

FERRY_KERNEL(spmv_find_wrong_y, ANSWER_PARAMETERS, NUMBERS_IN(y), (FERRY_RESULT(int64_t), first))
{
    FERRY_REDUCE(i, FERRY_MIN(int64_t, first)) {
        if (!is_right(rules, answer_at(rules, sums, NUMBERS(old_y), i),
                      number_at(rules, NUMBERS(y), i)))
            first = i < first ? i : first;
    }
}
