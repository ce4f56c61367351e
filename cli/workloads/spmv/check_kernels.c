#include "check_kernels.h"

FERRY_KERNEL(spmv_tally_rows, TALLY_PARAMETERS)
{
    FERRY_FOR(row) {
        for (ferry_index k = POSITION(offsets, row); k < POSITION(offsets, row + 1); k++) {
            ferry_index column = columns[k];
            spmv_tally term =
                term_of_entry(rules, number_at(rules, NUMBERS(values), k),
                              number_at(rules, NUMBERS(x), is_transposed ? row : column));
            if (is_transposed) {
                ferry_atomic_add(&tallies[column].re, term.re);
                ferry_atomic_add(&tallies[column].im, term.im);
                ferry_atomic_add(&tallies[column].size, term.size);
                ferry_atomic_add(&tallies[column].terms, term.terms);
            } else {
                tallies[row] = joined(tallies[row], term);
            }
        }
    }
}

FERRY_KERNEL(spmv_poison_y, ANSWER_PARAMETERS, NUMBERS_OUT(y))
{
    FERRY_FOR(i)
        set_number(rules, NUMBERS(y), i,
                   poison_for(rules, answer_at(rules, tallies, NUMBERS(old_y), i)));
}

FERRY_KERNEL(spmv_find_wrong_y, ANSWER_PARAMETERS, NUMBERS_IN(y), (FERRY_RESULT(int64_t), first))
{
    FERRY_REDUCE(i, FERRY_MIN(int64_t, first)) {
        if (!is_right(rules, answer_at(rules, tallies, NUMBERS(old_y), i),
                      number_at(rules, NUMBERS(y), i)))
            first = lesser(first, i);
    }
}
