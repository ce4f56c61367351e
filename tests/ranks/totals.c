/* What the harness makes of the ranks' times. */
#include "launching.h"

#include <stdio.h>
#include <string.h>

TEST(stream_adds_up_the_ranks_and_names_the_slowest)
{
    for (const int *ranks = (const int[]){1, 3, 0}; *ranks; ranks++) {
        outcome run =
            run_verified(FAULTY_MPI(*ranks, "stream", "--size", "1000", SERIAL, "--json"));
        assert_int_equal(integer_at(run.document, "machine.ranks"), *ranks);
        assert_int_equal(json_array_size(run.results), 7);
        json_t *triad = json_array_get(run.results, 3);
        double slowest = *ranks > 1 ? 4 : 1;
        assert_int_equal(integer_at(triad, "bytes"), 24000 * *ranks);
        assert_int_equal(integer_at(triad, "flops"), 2000 * *ranks);
        assert_true(real_at(triad, "seconds.median") == slowest);
        assert_true(real_at(triad, "bytes_per_second") == 24000 * *ranks / slowest);
        assert_int_equal(integer_at(triad, "ranks.count"), *ranks);
        assert_true(real_at(triad, "ranks.fastest_seconds") == 1);
        assert_true(real_at(triad, "ranks.slowest_seconds") == slowest);
        assert_int_equal(integer_at(triad, "ranks.slowest_rank"), *ranks > 1);
        assert_string_equal(text_at(triad, "ranks.slowest_host"), this_host());
    }
}

/* Here the events give exactly 1 and 4 seconds, and the host's clock anything else. */
TEST(ranks_that_share_a_gpu_go_by_the_hosts_clock)
{
    for (int ranks = 1; ranks <= 2; ranks++) {
        outcome run = run_verified(FAULTY_MPI(ranks, "stream", "--size", "100", "--device", "check",
                                              "--runs", "3", "--no-ceiling", "--json"));
        double seconds = real_at(json_array_get(run.results, 3), "seconds.min");
        assert_true(ranks == 1 ? seconds == 1 : seconds > 0 && seconds != 1 && seconds != 4);
    }
}

TEST(a_table_names_the_slowest_rank)
{
    outcome run = run_verified(FAULTY_MPI(3, "spmv", "gen:stencil7:5", SERIAL));
    char spread[256];
    snprintf(spread, sizeof spread, "ranks 1.00 s to 4.00 s, slowest 1 on %s", this_host());
    assert_int_equal(occurrences(run.out, spread), 1);
    assert_contains(run.out, "725 entries");
    assert_contains(run.out, "totals of 3 ranks");
}

TEST(a_survey_names_a_slow_rank)
{
    outcome run = run_verified(
        FAULTY_MPI(2, "survey", "--seconds", "1", "--device", "serial", "--runs", "1", "--json"));
    int products = 0;
    for (size_t k = 0; k < json_array_size(run.results); k++) {
        json_t *result = json_array_get(run.results, k);
        assert_int_equal(integer_at(result, "ranks.count"), 2);
        products += !strcmp(text_at(result, "workload"), "spmv");
    }
    assert_int_equal(products, 3);
    json_t *finding = json_array_get(member(run.document, "findings"), 0);
    assert_contains(text_at(finding, "text"), "A SLOW RANK: rank 1 on ");
    assert_contains(text_at(finding, "text"), this_host());
}
