/* Random input, and a team scan of each row. Signed sums use the unsigned kernels, and wrap. */
#ifndef CLI_SCAN_KERNELS_H
#define CLI_SCAN_KERNELS_H

#include "harness/random.h"

/* Odd numbers from -7 to 7: no term can be lost unseen, and even a float holds every sum exactly.
 */
FERRY_FUNCTION int scan_term_at(ferry_index i)
{
    return 2 * (int)(random_word_at(9, i) >> 61) - 7;
}

#define SCAN_INPUT(form, suffix, T) form(scan_input_##suffix, (FERRY_OUT(T), x))
#define SCAN_ROWS(form, suffix, T) \
    form(scan_rows_##suffix, (ferry_index, n), (FERRY_IN(T), in), (FERRY_OUT(T), out))
#define EACH_SCAN_TYPE(X) X(u32, uint32_t) X(u64, uint64_t) X(f32, float) X(f64, double)

#define DECLARE_SCAN_KERNELS(suffix, T)          \
    SCAN_INPUT(FERRY_DECLARE_KERNEL, suffix, T); \
    SCAN_ROWS(FERRY_DECLARE_KERNEL, suffix, T);
EACH_SCAN_TYPE(DECLARE_SCAN_KERNELS)

#endif
