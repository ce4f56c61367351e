/* ferry sort. It reads its files as ferry scan does. */
#include "invoke.h"

#include <stdlib.h>

static void assert_sorted(const char *type, const char *rows, const char *input,
                          const char *expected)
{
    const char *output = temporary_path("sorted.txt");
    run_verified(FERRY("sort", QUICK, "-bopenmp", type, rows, "--output", output, "--x",
                       write_temporary_text("x.txt", input)));
    char *text = read_whole_file(output, NULL);
    assert_string_equal(text, expected);
    free(text);
}

TEST(files_give_known_orders)
{
    assert_sorted("--type=f64", "--rows=1", "nan\n0\n-inf\n-0\n2.5\ninf\n-1\n",
                  "-inf\n-1\n0\n-0\n2.5\ninf\nnan\n");
    assert_sorted("--type=i64", "--rows=1", "9007199254740993\n-1\n9007199254740992\n",
                  "-1\n9007199254740992\n9007199254740993\n");
    assert_sorted("--type=u32", "--rows=2", "4294967295\n2\n3\n6\n5\n0\n",
                  "2\n3\n4294967295\n0\n5\n6\n");
    assert_sorted("--type=f32", "--rows=1", "", "");
}

TEST(every_type_runs_on_every_device)
{
    static const char *const types[] = {"i32", "u32", "f32", "i64", "u64", "f64"};
    for (size_t k = 0; k < sizeof types / sizeof *types; k++) {
        outcome run = run_verified(FERRY("sort", k < 3 || full_tests() ? "-ball" : "-bopenmp",
                                         QUICK, "--json", "--size=40003", "--type", types[k]));
        assert_int_equal(integer_at(json_array_get(run.results, 0), "bytes"),
                         40003 * (k < 3 ? 8 : 16));
        run_verified(
            FERRY("sort", "-bopenmp", QUICK, "--size=331", "--rows=37", "--type", types[k]));
    }
}

TEST(sizes_may_be_zero_and_must_fit)
{
    run_verified(FERRY("sort", "-ball", QUICK, "--size=0"));
    run_verified(FERRY("sort", "-ball", QUICK, "--size=0", "--rows=3"));
    run_verified(FERRY("sort", "-ball", QUICK, "--size=1", "--rows=0"));
    assert_usage_error(FERRY("sort", "--size=4000000000000"), WORDS("memory"));
}

TEST(planted_faults_are_caught)
{
    const char *const *words =
        WORDS(FAULTY_PROGRAM, "sort", "-bserial", QUICK, "--size=3000", "--rows=2");
    run_expecting(0, words, NULL);
    assert_contains(run_expecting(1, words, WORDS("FAULT=sort-skipped")).err, "other keys");
    assert_contains(run_expecting(1, words, WORDS("FAULT=sort-repeated")).err, "other keys");
    assert_contains(run_expecting(1, words, WORDS("FAULT=sort-across-rows")).err, "row 0");
    assert_contains(run_expecting(1, words, WORDS("FAULT=sort-copied")).err, "less than the one");
}

int main(void)
{
    return run_cases(NULL);
}
