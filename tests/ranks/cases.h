#ifndef TESTS_RANKS_CASES_H
#define TESTS_RANKS_CASES_H

#define EACH_CASE(X)                                     \
    X(stream_adds_up_the_ranks_and_names_the_slowest)    \
    X(ranks_that_share_a_gpu_go_by_the_hosts_clock)      \
    X(a_table_names_the_slowest_rank)                    \
    X(a_survey_names_a_slow_rank)                        \
    X(products_equal_those_worked_out_here)              \
    X(generated_matrices_have_the_totals_of_one_process) \
    X(more_ranks_than_rows_work)                         \
    X(spatter_prints_the_mpi_table)                      \
    X(strong_scaling_gives_each_rank_a_block_and_a_row)  \
    X(a_file_that_one_rank_lacks_ends_all)               \
    X(bad_requests_get_one_message)                      \
    X(a_wrong_result_on_one_rank_ends_all)               \
    X(a_lost_device_ends_all)                            \
    X(no_memory_for_json_ends_all)                       \
    X(a_signal_to_one_rank_ends_all)                     \
    X(a_failed_rank_does_not_wait_for_stuck_ones)

#define DECLARE_CASE(name) void name(void **state);
EACH_CASE(DECLARE_CASE)

#endif
