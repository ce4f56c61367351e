/* ferry polybench as a user runs it. */
#include "cli/invoke.h"
#include "support/cases.h"

#include <stdlib.h>
#include <string.h>

#define POLYBENCH(...) FERRY("polybench", "-bserial", QUICK, __VA_ARGS__)

static const char lu_text[] = "# lu N=2\ninput A 2 2\n2 4\n1 5\n";

TEST(all_runs_and_names_everything)
{
    char *help = strdup(run_verified(FERRY("polybench", "--help")).out);
    outcome run = run_verified(POLYBENCH("all", "--dataset", "mini", "--json"));
    assert_int_equal(json_array_size(run.results), 32);
    for (size_t k = 0; k < json_array_size(run.results); k++) {
        assert_contains(help, text_at(json_array_get(run.results, k), "case"));
        assert_string_equal(text_at(json_array_get(run.results, k), "variant"), "tuned");
    }
    free(help);
}

TEST(results_give_sizes_cost_and_check)
{
    outcome run = run_verified(POLYBENCH("gemm", "--sizes", "gpu", "--dataset", "mini", "--set",
                                         "NI=10,NJ=5", "--type", "f32", "--check", "quick",
                                         "--flush-cache", "64", "--json"));
    json_t *result = json_array_get(run.results, 0);
    assert_int_equal(integer_at(result, "details.sizes.NK"), 128);
    assert_int_equal(integer_at(result, "flops"), 2 * 10 * 5 * 128);
    assert_int_equal(integer_at(result, "bytes"), 4 * (15 * 128 + 2 * 50));
    assert_string_equal(text_at(result, "details.check"), "random probes");

    run = run_expecting(
        0, POLYBENCH("lu", "--set", "N=9", "--input", "stock", "--check", "none", "--json"), NULL);
    assert_true(json_is_null(member(json_array_get(run.results, 0), "verified")));
    run = run_verified(POLYBENCH("seidel-2d", "--dataset", "mini", "--input", "stock"));
    assert_contains(run.out, "its own result");
}

static bool was_replayed(outcome run, size_t row)
{
    return json_object_get(member(json_array_get(run.results, row), "details"),
                           "recording_seconds");
}

#define TRISOLV(...) \
    FERRY("polybench", "trisolv", "-bopenmp", QUICK, "--dataset=mini", "--variant=all", __VA_ARGS__)

TEST(the_flag_says_which_rows_replay_a_graph)
{
    enum { REFERENCE, NAIVE, TUNED };
    outcome run = run_verified(TRISOLV("--replay=always", "--json"));
    assert_true(!was_replayed(run, REFERENCE) && was_replayed(run, NAIVE) &&
                was_replayed(run, TUNED));
    run = run_verified(TRISOLV("--replay=never", "--json"));
    assert_true(!was_replayed(run, NAIVE) && !was_replayed(run, TUNED));
    assert_false(was_replayed(run_verified(TRISOLV("--json")), NAIVE));
    assert_contains(run_verified(TRISOLV("--replay=always")).out, "a graph made in");
    assert_usage_error(TRISOLV("--replay=often"), WORDS("--replay", "never"));
}

static bool replays_at(const char *times)
{
    return was_replayed(run_expecting(0,
                                      WORDS(FAULTY_PROGRAM, "polybench", "trisolv", "-bopenmp",
                                            QUICK, "--dataset=mini", "--json"),
                                      WORDS(times)),
                        0);
}

/* The runs are: a first, a plain one, a first replay, and then the replay and the plain one that
 * are compared. */
TEST(tuned_replays_only_where_a_short_run_gains)
{
    assert_true(replays_at("TIMES=9 0.1 9 0.09 0.1"));
    assert_false(replays_at("TIMES=9 0.1 9 0.099 0.1"));
    assert_false(replays_at("TIMES=9 0.3 9 0.09 0.3"));
}

TEST(upstreams_outputs)
{
    const char *path = write_temporary_text("lu.txt", lu_text);
    outcome run = run_verified(POLYBENCH("lu", "--load", path, "--dump", "--time"));
    assert_string_equal(run.err, "2.00 \n2.00 1.00 3.00 \n");
    assert_int_equal(strlen(run.out), strlen("0.000001\n"));
    run = run_verified(POLYBENCH("mvt", "--set", "N=1", "--input", "stock", "--dump"));
    assert_string_equal(run.err, "0.00 1.00 \n");
#ifdef __x86_64__
    run = run_verified(POLYBENCH("gemm", "--dataset", "mini", "--cycles"));
    assert_true(strtod(run.out, NULL) > 100 && !strchr(run.out, '.'));
#endif
    run_verified(POLYBENCH("adi", "--dataset", "mini", "--type", "f32", "--threshold", "2.5"));
    run_expecting(1, POLYBENCH("adi", "--dataset", "mini", "--type", "f32", "--threshold", "0"),
                  NULL);
}

TEST(files_round_trip)
{
    const char *saved = temporary_path("saved.txt");
    const char *path = write_temporary_text(
        "dos.txt",
        "\xef\xbb\xbf# lu N=2\r\n\r\ninput A 2 2\r\n2\t0.4D+01 100-002\r\n5\r\narray A 2 2\r\nnan");
    run_verified(POLYBENCH("--load", path, "--save", saved, "--variant", "all"));
    char *text = read_whole_file(saved, NULL);
    assert_memory_equal(text, lu_text, strlen(lu_text));
    assert_string_equal(text + strlen(lu_text), "array A 2 2\n2 2\n1 3\n");
    free(text);
    path = write_temporary_text("singular.txt", "# lu N=2\ninput A 2 2\n0 0 0 0\n");
    assert_contains(run_expecting(1, POLYBENCH("--load", path), NULL).out, "FAILED");
}

TEST(malformed_files_are_named_with_their_line)
{
    static const char *const cases[][3] = {
        {"", "bad.txt:1", "first line"},
        {"# lux N=2\n", "bad.txt:1", "lux"},
        {"# lu\n", "bad.txt:1", "size N"},
        {"# lu N=0\n", "bad.txt:1", "from 1"},
        {"# lu N=1000000000\n", "bad.txt:1", "of memory"},
        {"# symm NI=3 NJ=2\n", "bad.txt:1", "exceed"},
        {"# lu N=2\ninput B 2 2\n", "bad.txt:2", "an input of lu"},
        {"# lu N=2\ninput A 2 3\n", "bad.txt:2", "input A 2 2"},
        {"# lu N=2\ninput A 2 2\n1 2\n3 4D\n", "bad.txt:4", "value 4"},
        {"# lu N=2\ninput A 2 2\n1 2\n3 x\n", "bad.txt:4", "value 4"},
        {"# lu N=2\ninput A 2 2\n1 2\n3\n", "bad.txt:4", "3 of the 4"},
        {"# lu N=1\ninput A 1 1\n1 2\n", "bad.txt:3", "heading"},
        {"# lu N=1\ninput A 1 1\nnan\n", "bad.txt:3", "finite"},
        {"# dynprog TSTEPS=1 LENGTH=1\ninput W 1 1\n0.5\n", "bad.txt:3", "whole"},
        {"# durbin N=1\n", "bad.txt:1", "without the input r"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        const char *path = write_temporary_text("bad.txt", cases[k][0]);
        assert_usage_error(POLYBENCH("--load", path), WORDS(cases[k][1], cases[k][2]));
    }
    const char *path = write_temporary_text("lu.txt", lu_text);
    assert_usage_error(POLYBENCH("gemm", "--load", path), WORDS("for lu, not gemm"));
    assert_usage_error(POLYBENCH("--load", path, "--set", "N=3"), WORDS("--load", "--set"));
}

TEST(bad_requests_are_refused_or_skipped)
{
    assert_usage_error(POLYBENCH("gem"), WORDS("'gem'"));
    assert_usage_error(POLYBENCH("gemm", "--dataset", "huge"), WORDS("--dataset", "extralarge"));
    assert_usage_error(POLYBENCH("gemm", "--set", "N=3"), WORDS("'N'", "NK="));
    assert_usage_error(POLYBENCH("gemm", "--set", "NI=-3"), WORDS("NI=-3"));
    assert_usage_error(POLYBENCH("gemm", "lu", "--set", "N=1000000000"), WORDS("lu", "of memory"));
    assert_usage_error(POLYBENCH("gramschmidt", "--set", "NI=3"), WORDS("NJ must not exceed NI"));
    assert_usage_error(POLYBENCH("lu", "--input", "stock"), WORDS("rank", "--check none"));
    outcome run = run_verified(POLYBENCH("all", "--dataset", "mini", "--set",
                                         "NX=1000000000,NY=1000000,CXM=40", "--json"));
    assert_int_equal(json_array_size(member(run.document, "skipped")), 4);
    assert_int_equal(json_array_size(run.results), 28);
}

int main(void)
{
    return run_cases(NULL);
}
