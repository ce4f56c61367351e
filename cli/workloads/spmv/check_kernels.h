/* Checking a product on its own device, by plain kernels. */
#ifndef CLI_SPMV_CHECK_KERNELS_H
#define CLI_SPMV_CHECK_KERNELS_H

#include "sums.h"

/* Over the matrix's rows and the vectors, into sums that are zero. One array of offsets is NULL. */
#define SUM_PARAMETERS                                                                     \
    (spmv_rules, rules), (int32_t, is_transposed), (FERRY_IN(int32_t), offsets_32),        \
        (FERRY_IN(int64_t), offsets_64), (FERRY_IN(int32_t), columns), NUMBERS_IN(values), \
        NUMBERS_IN(x), (spmv_steps, x_steps), (FERRY_INOUT(spmv_sum), sums), (spmv_steps, y_steps)
FERRY_DECLARE_KERNEL(spmv_sum_rows, SUM_PARAMETERS);

/* These run over y. `first` is the lowest wrong index, or INT64_MAX. */
#define ANSWER_PARAMETERS (spmv_rules, rules), (FERRY_IN(spmv_sum), sums), NUMBERS_IN(old_y)
FERRY_DECLARE_KERNEL(spmv_poison_y, ANSWER_PARAMETERS, NUMBERS_OUT(y));
FERRY_DECLARE_KERNEL(spmv_find_wrong_y, ANSWER_PARAMETERS, NUMBERS_IN(y),
                     (FERRY_RESULT(int64_t), first));

#endif
