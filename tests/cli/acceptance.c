/* ferry latency, numa and soak, and what a result file says of how it was made. */
#include "invoke.h"
#include "workloads/latency/kernels.h"

#include <stdlib.h>
#include <string.h>

TEST(the_chase_visits_every_line_once)
{
    for (chase_layout layout = {.bits = 5}; layout.bits <= 18; layout.bits++) {
        uint64_t line = chase_next(layout, 0), steps = 1, adjacent = 0;
        for (; line && steps <= UINT64_C(1) << layout.bits; steps++) {
            adjacent += chase_next(layout, line) == line + 1;
            line = chase_next(layout, line);
        }
        assert_int_equal(steps, UINT64_C(1) << layout.bits);
        assert_in_range(adjacent, 0, 8);
    }
}

TEST(latency_doubles_through_the_caches_and_has_no_bandwidth)
{
    outcome run = run_verified(FERRY("latency", "-bserial", "-r1", "--json"));
    assert_int_equal(json_array_size(run.results), 15);
    for (size_t k = 0; k < 15; k++) {
        json_t *result = json_array_get(run.results, k);
        assert_int_equal(integer_at(result, "details.footprint_bytes"), 4096 << k);
        assert_string_equal(text_at(result, "details.level"), k < 4   ? "L1"
                                                              : k < 9 ? "L2"
                                                                      : "memory");
        assert_null(json_object_get(result, "bytes_per_second"));
    }
    json_t *device = json_array_get(member(run.document, "machine.devices"), 0);
    assert_true(real_at(device, "latency_seconds") ==
                real_at(json_array_get(run.results, 14), "seconds.median"));
    assert_true(real_at(json_array_get(member(device, "levels"), 1), "latency_seconds") > 0);

    run = run_verified(FERRY("latency", "-ball,check", "--size=100K", "-r1", "--json"));
    assert_string_equal(text_at(json_array_get(run.results, 0), "case"), "load-64KiB");
    assert_int_equal(json_array_size(run.results), device_count() + 1);
    run = run_expecting(1, WORDS(FAULTY_PROGRAM, "latency", "-bserial", "--size=4K", "-r1"),
                        WORDS("FAULT=chase-short"));
    assert_contains(run.err, "wrong result: the chase ends at word");
}

/* hwloc binds nothing on a topology that is made up. The third node has memory and no cores. */
TEST(each_nodes_cores_read_each_nodes_memory)
{
    outcome run = run_expecting(0, FERRY("numa", "-r1", "--json"),
                                WORDS("HWLOC_SYNTHETIC=[numa(memory=16777216)] pack:2 "
                                      "[numa(memory=16777216)] core:1 pu:2"));
    static const char *const names[] = {"0-reads-0", "0-reads-1", "0-reads-2",
                                        "1-reads-0", "1-reads-1", "1-reads-2"};
    assert_int_equal(json_array_size(run.results), 6);
    for (size_t k = 0; k < 6; k++) {
        assert_string_equal(text_at(json_array_get(run.results, k), "case"), names[k]);
        assert_int_equal(integer_at(json_array_get(run.results, k), "details.threads"), 1);
    }
    assert_contains(text_at(json_array_get(member(run.document, "findings"), 0), "device"),
                    "openmp");
    run = run_expecting(1, WORDS(FAULTY_PROGRAM, "numa", "-r1"), WORDS("FAULT=sweep-short"));
    assert_contains(run.err, "0-reads-0 on openmp: wrong result: the sum is");
    assert_usage_error(FERRY("numa", "-bcheck"), WORDS("a device on the host"));
}

TEST(a_soak_shows_a_device_that_slows_down)
{
    outcome run = run_expecting(
        0, WORDS(FAULTY_PROGRAM, "soak", "-bcheck", "--seconds=1", "--no-ceiling", "--json"),
        WORDS("FAULT=ever-slower"));
    assert_int_equal(json_array_size(run.results), 20);
    json_t *last = json_array_get(run.results, 19);
    assert_string_equal(text_at(last, "case"), "f64");
    assert_int_equal(integer_at(last, "details.interval"), 10);
    assert_null(json_object_get(last, "bytes_per_second"));
    assert_contains(text_at(json_array_get(member(run.document, "findings"), 0), "text"),
                    "DRIFT: triad");
    assert_usage_error(FERRY("soak", "-r1"), WORDS("takes no --runs"));
}

TEST(a_file_says_how_it_was_made)
{
    outcome run =
        run_expecting(0,
                      FERRY("scan", "--size", "1K", "-bopenmp", QUICK, "--json", "--results",
                            temporary_path("it's.json")),
                      WORDS("OMP_PROC_BIND=spread", "OMP_NUM_THREADS=2", "MY_TOKEN=secret"));
    json_t *machine = member(run.document, "machine");
    assert_contains(text_at(machine, "command"),
                    "ferry scan --size 1K -bopenmp --runs 2 --no-ceiling");
    assert_contains(text_at(machine, "command"), "/it'\\''s.json'");
    assert_string_equal(text_at(machine, "environment.OMP_NUM_THREADS"), "2");
    assert_string_equal(text_at(machine, "threads.binding"), "spread");
    assert_true(*text_at(machine, "threads.processors") &&
                integer_at(machine, "threads.processor_count") > 0);
    assert_null(strstr(run.out, "secret"));
    assert_int_equal(integer_at(json_array_get(run.results, 0), "details.size"), 1024);
}

int main(void)
{
    pretend_small_caches();
    return run_cases(NULL);
}
