/* Kernels that each break one rule. The line that the check device must name has a comment with
 * the kernel's name. */
#ifndef TESTS_FAULTY_KERNELS_H
#define TESTS_FAULTY_KERNELS_H

#include <ferry/view.h>

enum { LENGTH = 100 };

/* X(kernel, a shape, words of the message) */
/* clang-format off */
#define EACH_FAULT(X) \
    X(scratch_without_barrier, teams, "a missing barrier: lane") \
    X(memory_without_barrier, teams, "writes device memory that lane") \
    X(group_without_barrier, teams, "a missing barrier") \
    X(barrier_in_place_of_a_wait, teams, "a missing wait: lane") \
    X(newest_copies_are_read, teams, "may still be filling") \
    X(barrier_in_a_lane_loop, teams, "only some lanes reach this barrier") \
    X(reduction_in_a_single_block, teams, "only some lanes reach this collective") \
    X(branch_on_a_private_variable, teams, "but lane 3 waits at line") \
    X(store_at_team_level, teams, "team-level code stores to memory") \
    X(atomic_at_team_level, teams, "team-level code stores to memory") \
    X(store_at_group_level, teams, "group-level code stores to memory") \
    X(sum_without_a_reduction, teams, "changes a variable from outside it") \
    X(flag_set_by_one_lane, teams, "changes a variable from outside it") \
    X(struct_set_in_a_single_block, teams, "changes a variable from outside it") \
    X(group_sum_into_a_team_variable, teams, "changes a variable from outside it") \
    X(scratch_overrun, teams, "byte 800 of scratch, but the launch gave 800") \
    X(range_sum_without_a_reduction, range, "changes a variable from outside it") \
    X(range_sum_into_memory, range, "a race: lane 1") \
    X(range_reads_its_neighbour, range, "a race") \
    X(struct_argument_races, range, "a race") \
    X(struct_result_races, range, "a race") \
    X(struct_argument_overruns, range, "outside every allocation") \
    X(sum_into_memory_at_team_level, teams, "team-level code stores to memory") \
    X(range_overrun, range, "outside every allocation") \
    X(store_outside_the_loop, range, "outside the outer loop") \
    X(misaligned_vector, range, "not aligned to 16 bytes") \
    X(view_index_out_of_range, range, "the index on axis 1 of rows is 10, out of range for an extent of 10")
/* clang-format on */

#define DECLARE_FAULT(name, shape, words) FERRY_DECLARE_KERNEL(name, (FERRY_INOUT(double), x));
EACH_FAULT(DECLARE_FAULT)

typedef struct {
    const double *numbers;
} holder;

FERRY_DECLARE_KERNEL(follow_pointer, (holder, held), (FERRY_OUT(double), x));

/* Breaks no rule, but passes and returns structs at every level. It adds 6 to each x. */
FERRY_DECLARE_KERNEL(juggle_structs, (FERRY_INOUT(double), x));

typedef struct {
    double at[LENGTH];
} amounts;

/* These break no rule, but nearly all of the frame is an array of the loop's. Each x grows by
 * one of the amounts. */
FERRY_DECLARE_KERNEL(fill_frame_in_a_range, (amounts, added), (FERRY_INOUT(double), x));
FERRY_DECLARE_KERNEL(fill_frame_in_a_team, (double, added), (FERRY_INOUT(double), x));

#endif
