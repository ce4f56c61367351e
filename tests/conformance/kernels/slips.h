/* Kernels that compile, and break a rule for some arguments. */
#ifndef CONFORMANCE_SLIPS_H
#define CONFORMANCE_SLIPS_H

#include <ferry/kernel.h>

/* Of the file slips.c. */
enum { SECOND_LOOP_LINE = 9, REPEATED_LOOP_LINE = 16, SKIPPING_LINE = 20, GROUP_LANES_LINE = 40 };

/* Runs a loop for each of the two lowest bits of `loops`, which adds that bit to x. */
FERRY_DECLARE_KERNEL(loop_by_bits, (int, loops), (FERRY_INOUT(int32_t), x));
FERRY_DECLARE_KERNEL(repeat_teams, (int, times), (FERRY_INOUT(int32_t), x));
FERRY_DECLARE_KERNEL(count_unless_skipped, (int, skips), (FERRY_RESULT(double), count));
FERRY_DECLARE_KERNEL(reduce_one_of_two, (FERRY_RESULT(int32_t), count),
                     (FERRY_RESULT(int32_t), forgotten));
FERRY_DECLARE_KERNEL(number_group_lanes, (int, width), (FERRY_OUT(int32_t), x));

#endif
