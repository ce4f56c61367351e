/* ferry tune, mostly on a triad that has been given a tunable. */
#include "invoke.h"
#include "support/cases.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TRIAD(...) WORDS(FAULTY_PROGRAM, __VA_ARGS__, "-bserial", "--size=100", QUICK)

static const char *path;

static int choose_absent_file(void **state)
{
    (void)state;
    path = temporary_path("tuning.txt");
    unlink(path);
    return setenv("FERRY_TUNING", path, 1) || setenv("FAULT", "triad-tunable", 1);
}

static json_t *triad_of(outcome run)
{
    json_t *result = json_array_get(run.results, 3);
    assert_string_equal(text_at(result, "case"), "triad");
    return result;
}

static int64_t way_of(json_t *tuning)
{
    return integer_at(json_array_get(member(tuning, "values"), 0), "value");
}

TEST(the_best_right_value_is_stored_and_used)
{
    assert_null(json_object_get(triad_of(run_verified(TRIAD("stream", "--json"))), "tuning"));
    outcome run = run_verified(TRIAD("tune", "--budget", "9", "stream", "--candidates", "--json"));
    assert_string_equal(text_at(run.document, "machine.tuning_file"), path);
    json_t *tuning = member(triad_of(run), "tuning");
    assert_int_equal(way_of(tuning), 2);
    assert_true(real_at(tuning, "tuned_seconds") < real_at(tuning, "untuned_seconds"));
    assert_true(json_is_true(member(tuning, "stored")) &&
                json_is_true(member(tuning, "exhaustive")));
    assert_int_equal(integer_at(tuning, "discarded"), 2);
    json_t *candidates = member(tuning, "candidates");
    assert_int_equal(json_array_size(candidates), 4);
    assert_contains(text_at(json_array_get(candidates, 1), "error"), "wrong result");

    assert_int_equal(way_of(member(triad_of(run_verified(TRIAD("stream", "--json"))), "tuning")),
                     2);
    assert_contains(run_verified(TRIAD("stream")).out, "with stored tuning");
    run = run_expecting(0, TRIAD("stream"), WORDS("FERRY_TUNING=off"));
    assert_null(strstr(run.out, "tuning"));
}

TEST(the_table_has_times_values_and_candidates)
{
    const char *out = run_verified(TRIAD("tune", "stream", "--candidates")).out;
    for (const char *const *words =
             WORDS("untuned", "nothing to tune", "all 4 candidates, 2 discarded",
                   "triad, size 128: way=2 (untuned 0)", "s  the defaults",
                   "discarded  way=3: no room", path);
         *words; words++)
        assert_contains(out, *words);
}

TEST(dry_and_unchecked_runs_store_nothing)
{
    assert_contains(run_verified(TRIAD("tune", "stream", "--dry-run")).out, "Nothing was stored");
    outcome run = run_expecting(0, TRIAD("tune", "stream"), WORDS("FERRY_TUNING=off"));
    assert_contains(run.out, "FERRY_TUNING is off");
    run = run_verified(FERRY("tune", "polybench", "gemm", "--dataset=mini", "-bserial",
                             "--check=none", "--budget=0.01"));
    assert_contains(run.out, "gemm f64, size ");
    assert_contains(run.out, "results were not checked");
    assert_int_equal(access(path, F_OK), -1);
}

TEST(a_damaged_file_is_a_warning)
{
    static const char text[] = "ferry-tuning 1\nserial | triad | 128 | w";
    write_temporary_text("tuning.txt", text);
    assert_contains(run_verified(TRIAD("stream")).err, "tuning.txt:2: expected");
    outcome run = run_verified(TRIAD("tune", "stream"));
    assert_contains(run.err, "warning");
    assert_contains(run.out, "Nothing was stored");
    char *after = read_whole_file(path, NULL);
    assert_string_equal(after, text);
    free(after);
}

TEST(a_file_that_cannot_be_written_is_an_error)
{
    write_temporary_text("plain", "");
    setenv("FERRY_TUNING", temporary_path("plain/tuning.txt"), 1);
    outcome run = run_expecting(2, TRIAD("tune", "stream"), NULL);
    assert_contains(run.err, "plain/tuning.txt: Not a directory");
    assert_contains(run.out, "way=2");
}

TEST(a_workload_may_have_nothing_to_tune)
{
    outcome run = run_verified(FERRY("tune", "spatter", "-pUNIFORM:8:1", "-l64", "-bserial"));
    assert_contains(run.out, "nothing to tune");
    assert_contains(run.err, "there is nothing to tune");
    assert_int_equal(access(path, F_OK), -1);
}

TEST(bad_usage_names_its_cause)
{
    assert_usage_error(FERRY("tune"), WORDS("name a workload"));
    assert_usage_error(FERRY("tune", "gemm"), WORDS("'gemm' is not a workload"));
    assert_usage_error(FERRY("tune", "scan", "--budget", "0"), WORDS("--budget", "above 0"));
    assert_usage_error(FERRY("tune", "scan", "--budget", "5s"), WORDS("--budget", "'5s'"));
    assert_usage_error(FERRY("tune", "scan", "--bugdet"), WORDS("ferry tune scan --help"));
    assert_usage_error(FERRY("scan", "--budget", "1"), WORDS("--budget"));
    assert_contains(run_verified(FERRY("tune", "--help")).out, "--dry-run");
    assert_contains(run_verified(FERRY("tune", "scan", "--help")).out, "--team-size");
}

int main(void)
{
    return run_cases(choose_absent_file);
}
