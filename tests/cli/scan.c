/* ferry scan */
#include "invoke.h"

#include <stdlib.h>

static void assert_sums(const char *const *flags, const char *input, const char *expected)
{
    const char *output = temporary_path("sums.txt");
    const char *words[20] = {FERRY_PROGRAM, "scan", QUICK, "-bopenmp",
                             "--output",    output, "--x", write_temporary_text("x.txt", input)};
    for (int k = 0; flags[k]; k++)
        words[10 + k] = flags[k];
    run_verified(words);
    char *text = read_whole_file(output, NULL);
    assert_string_equal(text, expected);
    free(text);
}

TEST(files_give_known_sums)
{
    assert_sums(WORDS("--size=3"), "0.5\n1.5\n-3\n", "0.5\n2\n-1\n");
    assert_sums(WORDS("--type=f32"), "1\ninf\nnan\n", "1\ninf\nnan\n");
    assert_sums(WORDS("--type=i64"), "9007199254740993\n-1\n+2\n",
                "9007199254740993\n9007199254740992\n9007199254740994\n");
    assert_sums(WORDS("--type=u64"), "18446744073709551615\n2\n", "18446744073709551615\n1\n");
    assert_sums(WORDS("--type=i32"), "2147483647\n1\n", "2147483647\n-2147483648\n");
    assert_sums(WORDS("--type=u32", "--rows=2", "--team-size=3"), "1\n2\n3\n4\n5\n6\n",
                "1\n3\n6\n4\n9\n15\n");
    assert_sums(WORDS("--type=i32"),
                "\xEF\xBB\xBF"
                "1.000e+00\r\n\r\n-4.\r\n",
                "1\n-3\n");
    assert_sums(WORDS("--type=i32"), "%%MatrixMarket matrix array integer general\n2 1\n7\n8\n",
                "7\n15\n");
    assert_sums(WORDS("--size=0"), "", "");
}

TEST(every_type_runs_on_every_device)
{
    static const char *const types[] = {"i32", "u64", "f32", "f64"};
    for (size_t k = 0; k < sizeof types / sizeof *types; k++) {
        outcome run = run_verified(
            FERRY("scan", "-ball", QUICK, "--json", "--size=100003", "--type", types[k]));
        assert_int_equal(json_array_size(run.results), device_count());
        assert_int_equal(integer_at(json_array_get(run.results, 0), "bytes"),
                         100003 * (k % 2 ? 16 : 8));
        run_verified(FERRY("scan", "-ball,check", QUICK, "--json", "--size=331", "--rows=7",
                           "--team-size=127", "--type", types[k]));
    }
}

TEST(sizes_may_be_zero)
{
    run_verified(FERRY("scan", "-ball", QUICK, "--size=0"));
    run_verified(FERRY("scan", "-ball", QUICK, "--size=0", "--rows=1"));
    run_verified(FERRY("scan", "-ball", QUICK, "--size=1", "--rows=0"));
}

TEST(a_planted_fault_is_caught)
{
    const char *const *words =
        WORDS(FAULTY_PROGRAM, "scan", "-bserial", QUICK, "--type=f32", "--size=3000000");
    run_expecting(0, words, NULL);
    assert_contains(run_expecting(1, words, WORDS("FAULT=scan-skipped")).err, "element 0");
    assert_contains(run_expecting(1, words, WORDS("FAULT=scan-restarted")).err, "element 2999999");
}

static void assert_file_refused(const char *flag, const char *input, const char *words)
{
    assert_usage_error(
        FERRY("scan", "-bserial", flag, "--x", write_temporary_text("bad.txt", input)),
        WORDS("bad.txt", words));
}

TEST(bad_input_is_refused)
{
    assert_file_refused("--type=i32", "1\n2147483648\n",
                        ":2: expected a whole number that i32 can hold");
    assert_file_refused("--type=u32", "-1\n", "u32");
    assert_file_refused("--type=u64", "18446744073709551616\n", "u64");
    assert_file_refused("--type=i64", "1.5\n", "whole number");
    assert_file_refused("--type=f32", "1e39\n", "f32 can hold");
    assert_file_refused("--size=3", "1\n2\n", "expected 3 values, found 2");
    assert_file_refused("--rows=2", "1\n2\n3\n", "2 equal rows");
    assert_usage_error(FERRY("scan", "--type=f16"), WORDS("--type", "f16"));
    assert_usage_error(FERRY("scan", "--size=-1"), WORDS("--size"));
    assert_usage_error(FERRY("scan", "--rows=2", "--team-size=1025"), WORDS("1025", "1024"));
    assert_usage_error(FERRY("scan", "--size=4000000000000", "--rows=4000000000000"),
                       WORDS("memory"));
}

int main(void)
{
    return run_cases(NULL);
}
