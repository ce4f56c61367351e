/* The rules behind a run's findings, on results whose figures are known. */
#include "results/findings/findings.h"

#include "invoke.h"
#include "support/cases.h"

#include <stdio.h>
#include <string.h>

/* Both are JSON with single quotes. `expected` has a line for each finding, and ! on a warning. */
static void assert_findings(const char *machine, const char *const *results, const char *expected)
{
    char text[8192], lines[2048] = "";
    int length =
        snprintf(text, sizeof text, "{'format': 1, 'machine': {%s}, 'results': [", machine);
    for (; *results; results++)
        length += snprintf(text + length, sizeof text - (size_t)length, "%s%s", *results,
                           results[1] ? "," : "");
    snprintf(text + length, sizeof text - (size_t)length, "]}");
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *document = json_loads(text, 0, NULL);
    assert_ok(add_findings(document));
    for (size_t k = 0; k < json_array_size(member(document, "findings")); k++) {
        json_t *finding = json_array_get(member(document, "findings"), k);
        snprintf(lines + strlen(lines), sizeof lines - strlen(lines), "%s%s: %s\n",
                 json_object_get(finding, "warning") ? "!" : "", text_at(finding, "device"),
                 text_at(finding, "text"));
    }
    assert_string_equal(lines, expected);
    json_decref(document);
}

#define DEVICES(list) "'devices': [" list "]"
#define DEVICE(name, class, members) \
    "{'name': '" name "', 'class': '" class "', 'ceiling': {'array_bytes': 1}, " members "}"
#define CPU(name, threads) DEVICE(name, "cpu", "'model': 'C', 'compute_units': " #threads)
#define GPU(name, members) DEVICE(name, "gpu", "'model': 'G'" members)

#define TIMED(device, workload, name, seconds, members)                         \
    "{'device': '" device "', 'workload': '" workload "', 'case': '" name       \
    "', 'verified': true, 'seconds': {'min': " #seconds ", 'median': " #seconds \
    ", 'max': " #seconds "}" members "}"
#define MOVES(device, workload, name, gigabytes, members) \
    TIMED(device, workload, name, 1, ", 'bytes': " #gigabytes "e9" members)
#define TRIAD(device, gigabytes, members) MOVES(device, "stream", "triad", gigabytes, members)
#define PEAK(device, type, gigaflops, members) \
    TIMED(device, "peak", type, 1, ", 'flops': " #gigaflops "e9" members)
#define NOISY ", 'noisy': true"
#define NONE ((const char *const[]){NULL})

TEST(memory_and_link_are_held_against_their_ratings)
{
    const char *card =
        DEVICES(GPU("a", ", 'rated': {'memory': 1000e9, 'link': 64e9}, "
                         "'card': {'most_link_generation': 5, 'most_link_width': 16}"));
    assert_findings(card,
                    WORDS(TRIAD("a", 900, ""), MOVES("a", "copies", "pinned-to-device", 48, "")),
                    "a: Triad gets 90% of the 1000 GB/s that the memory's clock and width allow.\n"
                    "a: Pinned copies to it get 75% of PCIe 5 x16 (64 GB/s).\n");
    assert_findings(
        card, WORDS(TRIAD("a", 600, ""), MOVES("a", "copies", "pinned-from-device", 16, "")),
        "!a: SLOW MEMORY: triad gets only 60% of the 1000 GB/s that the memory's clock and width "
        "allow.\n"
        "!a: A SLOW LINK: pinned copies from it get only 25% of PCIe 5 x16 (64 GB/s).\n");
    assert_findings(card, WORDS(TRIAD("a", 1100, ""), MOVES("a", "copies", "to-device", 1, "")),
                    "");
}

TEST(no_finding_rests_on_a_noisy_timing)
{
    assert_findings(DEVICES(GPU("a", ", 'rated': {'memory': 1000e9}")),
                    WORDS(TRIAD("a", 100, NOISY)),
                    "a: Noisy timings, on which no finding rests: stream triad.\n");
    /* Nor may one card's chains be set against another's tile. */
    assert_findings(DEVICES(GPU("a", ", 'uuid': 'x'") "," GPU("b", ", 'uuid': 'y'")),
                    WORDS(PEAK("a", "f64", 30, ""), PEAK("a", "f64", 60, ", 'variant': 'tile'"),
                          PEAK("b", "f64", 30, ""),
                          PEAK("b", "f64", 60, ", 'variant': 'tile'" NOISY)),
                    "b: Noisy timings, on which no finding rests: peak f64 (tile).\n");
    /* With all cores noisy, one core must not stand for the processor. */
    assert_findings(DEVICES(CPU("serial", 1) "," CPU("openmp", 8) "," GPU("a", "")),
                    WORDS(PEAK("serial", "f64", 10, ""), PEAK("openmp", "f64", 5, NOISY),
                          PEAK("a", "f64", 50, "")),
                    "openmp: Noisy timings, on which no finding rests: peak f64.\n");
}

TEST(one_card_under_two_backends_is_one_card)
{
    const char *const *results = WORDS(TRIAD("cuda", 900, ""), TRIAD("opencl", 600, ""));
    const char *once =
        "cuda: Triad gets 90% of the 1000 GB/s that the memory's clock and width allow.\n";
    assert_findings(DEVICES(GPU("cuda", ", 'uuid': 'x', 'rated': {'memory': 1e12}") "," GPU(
                        "opencl", ", 'uuid': 'x'")),
                    results, once);
    assert_findings(DEVICES(GPU("cuda", ", 'rated': {'memory': 1e12}") "," GPU("opencl", "")),
                    results, once);
    assert_findings(DEVICES(GPU("cuda", ", 'uuid': 'x'") "," GPU("opencl", ", 'uuid': 'y'")),
                    results,
                    "!opencl: SLOWER THAN ITS TWIN: 67% of the memory bandwidth of cuda, the same "
                    "model.\ncuda: The most memory bandwidth here: 1.5 times that of opencl.\n");
    assert_findings(DEVICES(GPU("cuda", "") "," GPU("cuda:1", "")),
                    WORDS(PEAK("cuda", "f64", 85, ""), PEAK("cuda:1", "f64", 100, "")),
                    "!cuda: SLOWER THAN ITS TWIN: 85% of the f64 arithmetic of cuda:1, the same "
                    "model.\n");
}

TEST(what_ferrys_kernels_reach_is_no_finding)
{
    assert_findings(DEVICES(GPU("a", "")),
                    WORDS(MOVES("a", "spatter", "gather-stride-8", 1, ""), TRIAD("a", 900, ""),
                          PEAK("a", "f64", 50, ""), PEAK("a", "f32", 100, "")),
                    "");
    assert_findings(DEVICES(GPU("a", "")), WORDS(PEAK("a", "f64", 1, ""), PEAK("a", "f32", 64, "")),
                    "a: Doubles run at 1/64 of the speed of floats.\n");
}

#define AT(clock, throttled) ", 'card': {'clock_hz': " #clock "e6, 'throttled': '" throttled "'}"

TEST(a_cards_own_sensors_are_heard)
{
    const char *sound = DEVICES(GPU("a", ", 'card': {'clock_hz': 2e9, 'most_clock_hz': 2e9}"));
    assert_findings(
        sound, WORDS(TRIAD("a", 1, AT(2000, "")), PEAK("a", "f64", 1, AT(1700, "power limit"))),
        "a: Throttled in 1 of 2 cases; peak f64 ran at 1700 of 2000 MHz (power limit).\n");
    assert_findings(
        sound, WORDS(TRIAD("a", 1, AT(1800, "heat")), PEAK("a", "f64", 1, AT(1700, "power limit"))),
        "!a: THROTTLED in 2 of 2 cases; stream triad ran at 1800 of 2000 MHz (heat).\n");
    assert_findings(
        DEVICES(GPU("a", ", 'card': {'power_limit_watts': 400, 'default_power_limit_watts': 700, "
                         "'link_generation': 5, 'link_width': 8, 'most_link_generation': 5, "
                         "'most_link_width': 16, 'uncorrected_errors': 2, 'ecc': false}")),
        NONE,
        "!a: A LOW POWER LIMIT: 400 W, where its default is 700.\n"
        "!a: A DEGRADED LINK: PCIe 5 x8 at work, where it could be 5 x16.\n"
        "!a: MEMORY ERRORS: ECC could not correct 2 since the driver started.\n"
        "a: ECC is off.\n");
}

TEST(halved_crowded_and_shared_threads_are_named)
{
    assert_findings(
        "'cores': 16, " DEVICES(CPU("openmp", 8)), NONE,
        "!openmp: FEWER THREADS THAN CORES: 8 on 16, so a part of the machine is idle.\n");
    assert_findings("'cores': 16, 'ranks': 2, " DEVICES(CPU("openmp", 8)), NONE, "");
    assert_findings(
        "'threads': {'processors': '0-3', 'processor_count': 4}, " DEVICES(CPU("openmp", 8)), NONE,
        "!openmp: CROWDED THREADS: 8 share the processors 0-3.\n");
    const char *host = "'cores': 8, " DEVICES(CPU("serial", 1) "," CPU("openmp", 8));
    assert_findings(
        host, WORDS(PEAK("serial", "f64", 10, ""), PEAK("openmp", "f64", 35, "")),
        "!openmp: SHARED CORES: 8 threads have only 3.5 times the arithmetic of one.\n");
    assert_findings(host, WORDS(PEAK("serial", "f64", 10, ""), PEAK("openmp", "f64", 90, "")), "");
    assert_findings(host, WORDS(TRIAD("serial", 10, ""), TRIAD("openmp", 35, "")),
                    "openmp: 8 threads have 3.5 times the memory bandwidth of one.\n");
}

#define PAIR(cores, memory, gigabytes)      \
    MOVES("openmp", "numa", "n", gigabytes, \
          ", 'details': {'threads': 4, 'cores_node': " #cores ", 'memory_node': " #memory "}")

TEST(numa_nodes_are_set_against_each_other)
{
    assert_findings(
        DEVICES(CPU("openmp", 8)),
        WORDS(PAIR(0, 0, 100), PAIR(0, 1, 40), PAIR(1, 0, 35), PAIR(1, 1, 50)),
        "!openmp: A SLOW NUMA NODE: node 1 reads its memory at 50% of the best node's "
        "speed.\nopenmp: Another NUMA node's memory reads at 40 to 70% of a node's own.\n");
}

#define SOAK(interval, seconds) \
    TIMED("a", "soak", "triad", seconds, ", 'details': {'interval': " #interval "}")

#define SOAK_OF(...) \
    WORDS(SOAK(1, 9), SOAK(2, 9), SOAK(3, 9), SOAK(4, 9), SOAK(5, 9), SOAK(6, 9), __VA_ARGS__)

TEST(a_lasting_loss_is_drift_and_a_dip_is_not)
{
    assert_findings("", SOAK_OF(SOAK(7, 10), SOAK(8, 9), SOAK(9, 10)),
                    "!a: DRIFT: triad was 10% slower in the last quarter than in the first.\n");
    assert_findings("", SOAK_OF(SOAK(7, 9), SOAK(8, 18), SOAK(9, 9)),
                    "a: In the last quarter, triad had 100% of its speed in the first; its slowest "
                    "steady interval had 50% of its fastest.\n");
    assert_findings("", WORDS(SOAK(1, 9), SOAK(2, 18)),
                    "a: Too few intervals of triad were steady to judge its drift.\n");
}

#define NOISE(name) TIMED("a", "stream", name, 1, NOISY)

TEST(wrong_and_noisy_results_are_named)
{
    assert_findings(
        "",
        WORDS("{'device': 'a', 'workload': 'spmv', 'case': 'm\\u001b', 'verified': false, "
              "'details': {'strategy': 'flat'}}",
              NOISE("1"), NOISE("2"), NOISE("3"), NOISE("4"), NOISE("5")),
        "!a: WRONG OR FAILED: spmv m? (flat).\na: Noisy timings, on which no finding "
        "rests: stream 1, stream 2, stream 3, stream 4 and 1 more.\n");
}

#define LAG(rank, seconds)                                                 \
    TIMED("a", "stream", "dot", 1,                                         \
          ", 'ranks': {'fastest_seconds': 1, 'slowest_seconds': " #seconds \
          ", 'slowest_rank': " #rank ", 'slowest_host': 'h'}")

TEST(a_rank_is_slow_if_it_lags_in_most_cases)
{
    assert_findings("", WORDS(LAG(1, 2), LAG(4, 1.3), LAG(4, 2)),
                    "!a: A SLOW RANK: rank 4 on h takes over 1.2 times as long as the fastest in 2 "
                    "of 3 steady cases.\n");
    assert_findings("", WORDS(LAG(1, 2), LAG(4, 1.1), LAG(4, 2)), "");
    assert_findings("", WORDS(LAG(1, 2), LAG(4, 2)), "");
}

int main(void)
{
    return run_cases(NULL);
}
