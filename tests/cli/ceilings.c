/* ferry levels, launch and copies, and the rule for noisy timings. */
#include "invoke.h"
#include "support/cases.h"

#include <math.h>
#include <string.h>

static json_t *first_device(outcome run)
{
    return json_array_get(member(run.document, "machine.devices"), 0);
}

static void assert_near(double got, double expected)
{
    assert_true(fabs(got - expected) <= 1e-6 * expected);
}

static const char *level_holding(json_t *levels, int64_t bytes)
{
    for (size_t k = 0; k < json_array_size(levels); k++)
        if (bytes <= integer_at(json_array_get(levels, k), "bytes"))
            return text_at(json_array_get(levels, k), "name");
    return "memory";
}

static void check_sweep(const char *device)
{
    outcome run = run_verified(FERRY("levels", "--device", device, "-r1", "--json"));
    json_t *levels = json_object_get(first_device(run), "levels");
    size_t count = json_array_size(run.results), half = count / 2;
    assert_true(count >= 4);
    assert_int_equal(json_array_size(levels), strcmp(device, "check") ? 2 : 0);
    for (size_t k = 0; k < count; k++) {
        json_t *result = json_array_get(run.results, k);
        int64_t footprint = integer_at(result, "details.footprint_bytes");
        assert_string_equal(text_at(result, "details.access"), k < half ? "read" : "write");
        assert_string_equal(text_at(result, "details.level"), level_holding(levels, footprint));
        assert_int_equal(integer_at(result, "bytes") % footprint, 0);
        if (k % half)
            assert_true(footprint >=
                        integer_at(json_array_get(run.results, k - 1), "details.footprint_bytes"));
    }
    assert_string_equal(text_at(json_array_get(run.results, count - 1), "details.level"), "memory");
    for (size_t k = 0; k < json_array_size(levels); k++) {
        assert_true(real_at(json_array_get(levels, k), "read") > 0);
        assert_true(real_at(json_array_get(levels, k), "write") > 0);
    }
}

TEST(the_sweep_passes_through_each_cache_into_memory)
{
    check_sweep("openmp");
    check_sweep("check");
}

TEST(a_launch_is_timed_on_every_device)
{
    outcome run = run_verified(FERRY("launch", "-ball,check", "-r1", "--json"));
    assert_int_equal(json_array_size(run.results), 3 * (device_count() + 1));

    run = run_expecting(0, WORDS(FAULTY_PROGRAM, "launch", "-bserial", "-r1", "--json"),
                        WORDS("TIMES=9 4 9 6 9 3"));
    double launches = real_at(json_array_get(run.results, 0), "details.launches");
    assert_near(real_at(first_device(run), "launch.queued_seconds"), 4 / launches);
    assert_near(real_at(first_device(run), "launch.round_trip_seconds"), 6 / launches);
    assert_near(real_at(first_device(run), "launch.graph_seconds"), 3 / launches);
}

TEST(copies_are_of_devices_with_their_own_memory)
{
    outcome run = run_verified(FERRY("copies", "-bcheck,serial", "-r1", "--json"));
    static const char *const keys[] = {"to_device", "from_device", "pinned_to_device",
                                       "pinned_from_device", "both_ways"};
    for (size_t k = 0; k < 5; k++)
        assert_near(real_at(member(first_device(run), "copies"), keys[k]),
                    real_at(json_array_get(run.results, k), "bytes_per_second"));
    assert_int_equal(json_array_size(run.results), 5 + 2 * 4);
    assert_string_equal(text_at(json_array_get(run.results, 6), "case"), "pinned-to-device-16KiB");
    assert_int_equal(integer_at(json_array_get(run.results, 6), "bytes"), 16384);
    assert_int_equal(json_array_size(member(run.document, "skipped")), 5);
    assert_contains(run.err, "on serial: skipped: it uses the host's memory");
    assert_contains(run_verified(FERRY("copies", "-bcheck", "-r1")).out, "pinned copies");
}

TEST(devices_copy_to_each_other)
{
    const ferry_device *other;
    if (ferry_find_device("opencl", &other) != FERRY_OK || other->uses_host_memory)
        skip_because("it needs an OpenCL device with its own memory");
    outcome run = run_verified(FERRY("copies", "-bcheck,opencl", "--size=4100K", "-r1", "--json"));
    json_t *both = json_array_get(run.results, 4), *between = json_array_get(run.results, 5);
    assert_int_equal(integer_at(both, "bytes"), 2 * 4100 * 1024);
    assert_string_equal(text_at(between, "case"), "to-opencl");
    assert_int_equal(integer_at(between, "bytes"), 4100 * 1024);
    assert_contains(run.out, "\"to-check\"");
}

static outcome run_faulty(const char *workload, const char *device, const char *fault)
{
    return run_expecting(1, WORDS(FAULTY_PROGRAM, workload, "-b", device, "-r1", "--json"),
                         WORDS(fault));
}

TEST(a_wrong_result_gives_no_ceiling)
{
    outcome run = run_faulty("levels", "serial", "FAULT=sweep-short");
    assert_contains(run.err, "read-16KiB on serial: wrong result: the sum is");
    assert_contains(run.err, "write-16KiB on serial: wrong result: the sum is");
    assert_null(json_object_get(first_device(run), "levels"));
    run = run_faulty("scan", "check", "FAULT=sweep-short");
    assert_string_equal(text_at(json_array_get(run.results, 0), "workload"), "ceiling");
    assert_true(json_is_false(member(json_array_get(run.results, 0), "verified")));
    run = run_faulty("launch", "serial", "FAULT=launch-lost");
    assert_contains(run.err, "queued on serial: wrong result: a team counts 18 launches, not 20");
    assert_contains(run.err, "graph on serial: wrong result: a team counts 18 launches, not 20");
    assert_null(json_object_get(first_device(run), "launch"));
    run = run_faulty("copies", "check", "FAULT=copy-short");
    assert_contains(run.err, "is not the one that was sent");
    assert_null(json_object_get(first_device(run), "copies"));
}

#define TIMED_SCAN(...) \
    WORDS(FAULTY_PROGRAM, "scan", "--size=9", "-bserial", "--no-ceiling", __VA_ARGS__)

TEST(noise_is_a_wide_middle_half)
{
    static const struct {
        const char *runs, *times;
        double lower, median, upper;
        bool is_noisy;
    } examples[] = {
        {"-r5", "TIMES=100 900 101 1 99", 99, 100, 101, false},
        {"-r5", "TIMES=95 95 100 104.9 105", 95, 100, 104.9, false},
        {"-r5", "TIMES=95 95 100 105.1 106", 95, 100, 105.1, true},
        {"-r4", "TIMES=40 10 30 20", 17.5, 25, 32.5, true},
        {"-r2", "TIMES=10 50", 20, 30, 40, false},
    };
    for (size_t k = 0; k < sizeof examples / sizeof *examples; k++) {
        const char *const *times = WORDS(examples[k].times);
        outcome run = run_expecting(0, TIMED_SCAN(examples[k].runs, "--json"), times);
        json_t *result = json_array_get(run.results, 0);
        assert_near(real_at(result, "seconds.lower_quartile"), examples[k].lower);
        assert_near(real_at(result, "seconds.median"), examples[k].median);
        assert_near(real_at(result, "seconds.upper_quartile"), examples[k].upper);
        assert_true(json_object_get(result, "noisy") ==
                    (examples[k].is_noisy ? json_true() : NULL));
        run = run_expecting(0, TIMED_SCAN(examples[k].runs), times);
        assert_int_equal(strstr(run.out, " s ~") != NULL, examples[k].is_noisy);
        assert_int_equal(strstr(run.out, "~ A noisy time") != NULL, examples[k].is_noisy);
    }
    outcome run = run_expecting(0, WORDS(FAULTY_PROGRAM, "launch", "-bserial", "-r3"),
                                WORDS("TIMES=9 1 2 3 9 2 2 2 9 1 1 1"));
    assert_contains(run.out, "ms~  back to back");
    assert_contains(run.out, "ms   with a wait");
    assert_contains(run.out, "ms   in a graph");
}

int main(void)
{
    pretend_small_caches();
    return run_cases(NULL);
}
