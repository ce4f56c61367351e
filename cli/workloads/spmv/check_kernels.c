#include "check_kernels.h"

FERRY_KERNEL(spmv_sum_rows, SUM_PARAMETERS)
{
    FERRY_FOR(row) {
        ferry_index end = offsets_32 ? offsets_32[row + 1] : offsets_64[row + 1];
        for (ferry_index k = offsets_32 ? offsets_32[row] : offsets_64[row]; k < end; k++) {
            ferry_index column = columns[k];
            spmv_sum term =
                term_of_entry(rules, number_at(rules, NUMBERS(values), k),
                              number_at(rules, NUMBERS(x), is_transposed ? row : column));
            if (is_transposed) {
                ferry_atomic_add(&sums[column].re, term.re);
                ferry_atomic_add(&sums[column].im, term.im);
                ferry_atomic_add(&sums[column].size, term.size);
                ferry_atomic_add(&sums[column].terms, term.terms);
            } else {
                sums[row] = joined(sums[row], term);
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
