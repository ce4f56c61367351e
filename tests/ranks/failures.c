/* A failure on any rank ends them all, with one message and its exit status. */
#include "launching.h"

#include <signal.h>

#define STREAM "stream", "--size", "1000", SERIAL
#define SPMV "spmv", "gen:stencil7:5", SERIAL

static outcome assert_ends(int status, const char *fault, const char *const *words,
                           const char *message)
{
    outcome run = run_expecting(status, words, fault ? WORDS(fault) : NULL);
    assert_int_equal(occurrences(run.err, "ferry: "), 1);
    assert_contains(run.err, message);
    return run;
}

TEST(a_file_that_one_rank_lacks_ends_all)
{
    outcome run = assert_ends(2, NULL,
                              FERRY_MPI(2, SPMV, ":", "-n", "1", mpi.program, "spmv",
                                        temporary_path("absent.mtx"), SERIAL),
                              "absent.mtx");
    assert_contains(run.err, "rank 2 on ");
}

TEST(bad_requests_get_one_message)
{
    assert_ends(2, NULL, FERRY_MPI(2, "stream", "--size", "100000000000000", SERIAL), "--size");
    assert_ends(2, NULL, FERRY_MPI(2, SPMV, "--transpose"), "takes one rank, but there are 2");
    assert_ends(2, NULL, FERRY_MPI(2, SPMV, "--vectors=2"), "--vectors takes one rank");
    assert_ends(2, NULL, FERRY_MPI(2, "spatter", "-p0", "--strong-scale=1", "-bserial"),
                "2 ranks cannot share a pattern of length 1");
    assert_ends(2, NULL, FERRY_MPI(1, STREAM, ":", "-n", "1", mpi.program, SPMV),
                "the same command");
    const char *both = write_temporary_text(
        "both.mtx", "%%MatrixMarket matrix coordinate pattern symmetric\n2 2 2\n2 1\n1 2\n");
    assert_ends(2, NULL, FERRY_MPI(2, "spmv", both, SERIAL), "line 3 has (2, 1) and line 4");
    assert_ends(2, NULL, FERRY_MPI(2, SPMV, "--output", both), "replace a Matrix Market matrix");
}

TEST(a_wrong_result_on_one_rank_ends_all)
{
    outcome run = assert_ends(1, "FAULT=triad-short", FAULTY_MPI(3, STREAM, "--json"),
                              "wrong result: element 999");
    assert_contains(run.err, "rank 1 on ");
    assert_int_equal(json_array_size(run.results), 4);
    assert_true(json_is_true(member(json_array_get(run.results, 2), "verified")));
    assert_true(json_is_false(member(json_array_get(run.results, 3), "verified")));
    assert_ends(1, "FAULT=spmv-sign", FAULTY_MPI(2, SPMV), "wrong result: y[");
}

TEST(a_lost_device_ends_all)
{
    assert_ends(1, "FAULT=spmv-device", FAULTY_MPI(3, SPMV), "the device is lost");
}

/* The launcher ends the others, and decides what is left of the status. */
TEST(no_memory_for_json_ends_all)
{
    program_result run = run_program(FAULTY_MPI(2, STREAM), WORDS("FAULT=json-memory"));
    assert_int_not_equal(run.status, 0);
    assert_int_equal(occurrences(run.out, "triad"), 0);
    free_program_result(&run);
}

TEST(a_signal_to_one_rank_ends_all)
{
    assert_ends(128 + SIGTERM, "FAULT=signal", FAULTY_MPI(2, STREAM), "interrupted");
}

/* The launcher ends the others, and decides what is left of the status and the message. */
TEST(a_failure_beside_stuck_ranks_ends_all)
{
    program_result run = run_program(FAULTY_MPI(2, STREAM), WORDS("FAULT=others-stuck"));
    assert_int_not_equal(run.status, 0);
    assert_contains(run.out, "scale");
    assert_int_equal(occurrences(run.out, "triad"), 0);
    free_program_result(&run);
}
