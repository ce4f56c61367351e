/* ferry stream, and the ceiling that it gives. */
#include "invoke.h"
#include "support/cases.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CASES = 7 };

TEST(all_cases_verify_on_every_device)
{
    static const char *const names[CASES] = {"copy", "scale", "add", "triad", "dot", "sum", "fill"};
    static const int bytes[CASES] = {16, 16, 24, 24, 16, 8, 8},
                     flops[CASES] = {0, 1, 1, 2, 2, 1, 0};
    for (const char *const *size = WORDS("1", "2048", "70003", "1027"); *size; size++) {
        const bool in_floats = !size[1];
        outcome run =
            run_verified(FERRY("stream", "--size", *size, "--type", in_floats ? "f32" : "f64",
                               "--device", "all", QUICK, "--json"));
        int64_t n = strtoll(*size, NULL, 10);
        assert_int_equal(json_array_size(run.results), CASES * device_count());
        for (size_t k = 0; k < json_array_size(run.results); k++) {
            json_t *result = json_array_get(run.results, k);
            assert_string_equal(text_at(result, "workload"), "stream");
            assert_string_equal(text_at(result, "case"), names[k % CASES]);
            assert_int_equal(integer_at(result, "bytes"),
                             bytes[k % CASES] * n / (in_floats ? 2 : 1));
            assert_int_equal(integer_at(result, "flops"), flops[k % CASES] * n);
            assert_int_equal(integer_at(result, "runs"), 2);
        }
    }
}

TEST(shares_are_of_the_level_that_holds_the_arrays)
{
    pretend_small_caches();
    outcome run = run_verified(FERRY("stream", "--size", "4096", "-bopenmp", "-r1", "--json"));
    assert_true(*text_at(run.document, "machine.version") &&
                *text_at(run.document, "machine.compiler"));
    json_t *device = json_array_get(member(run.document, "machine.devices"), 0);
    assert_string_equal(text_at(device, "name"), "openmp");
    assert_true(integer_at(device, "threads") >= 1);
    assert_true(integer_at(device, "ceiling.array_bytes") > integer_at(device, "cache_bytes"));
    double ceiling = real_at(device, "ceiling.best");
    assert_true(real_at(device, "ceiling.read") > 0 && real_at(device, "ceiling.read") <= ceiling);
    assert_true(real_at(device, "ceiling.write") > 0 &&
                real_at(device, "ceiling.write") <= ceiling);

    json_t *copy = json_array_get(run.results, 0), *sum = json_array_get(run.results, 5);
    assert_string_equal(text_at(copy, "limits.level"), "L2");
    assert_string_equal(text_at(sum, "limits.level"), "L1");
    assert_int_equal(integer_at(copy, "limits.moved_bytes"), integer_at(copy, "bytes"));
    assert_true(real_at(sum, "limits.ceiling") >= real_at(device, "ceiling.read"));
}

TEST(the_table_is_aligned_and_progress_stays_off_a_pipe)
{
    outcome run =
        run_verified(FERRY("stream", "--size", "5000", "-bserial,openmp", "--no-ceiling"));
    assert_string_equal(run.err, "");
    ptrdiff_t column = strstr(run.out, "check") - run.out;
    int rows = 0;
    for (const char *row = run.out; (row = strstr(row + 1, "\nstream ")); rows++)
        assert_memory_equal(row + 1 + column, "verified", strlen("verified"));
    assert_int_equal(rows, 2 * CASES);
}

TEST(sizes_that_cannot_run_are_refused)
{
    assert_usage_error(FERRY("stream", "--size", "-5"), WORDS("--size", "at least 1"));
    assert_usage_error(FERRY("stream", "--size", "1000000000000000"),
                       WORDS("--size", "21.3 PiB of memory"));
    assert_usage_error(FERRY("stream", "--size", "9223372036854775807"), WORDS("of memory"));
    assert_usage_error(FERRY("stream", "--size", "99999999999999999999"), WORDS("at most"));
    assert_usage_error(FERRY("stream", "--size", "9000000000G"), WORDS("at most"));
    assert_usage_error(FERRY("stream", "--size", "1048576G"), WORDS("24.0 PiB of memory"));
    assert_usage_error(FERRY("stream", "--size", "4KK"), WORDS("K, M or G", "4KK"));
    assert_usage_error(FERRY("stream", "--size", "M"), WORDS("K, M or G"));
    assert_usage_error(FERRY("stream", "--type", "i32"), WORDS("f32 or f64"));
}

int main(void)
{
    return run_cases(NULL);
}
