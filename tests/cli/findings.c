/* The rules behind a survey's closing lines, on results whose figures are known. */
#include "results/findings.h"

#include "invoke.h"
#include "support/cases.h"

#include <stdio.h>
#include <string.h>

/* Both lists are JSON with single quotes. `expected` has a line for each finding. */
static void assert_findings(const char *devices, const char *results, const char *expected)
{
    char text[4096], lines[1024] = "";
    snprintf(text, sizeof text, "{'machine': {'devices': [%s]}, 'results': [%s]}", devices,
             results);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *document = json_loads(text, 0, NULL), *findings = survey_findings(document);
    assert_true(document && findings);
    for (size_t k = 0; k < json_array_size(findings); k++) {
        json_t *finding = json_array_get(findings, k);
        snprintf(lines + strlen(lines), sizeof lines - strlen(lines), "%s: %s\n",
                 text_at(finding, "device"), text_at(finding, "text"));
    }
    assert_string_equal(lines, expected);
    json_decref(findings);
    json_decref(document);
}

#define DEVICE "{'name': 'a', 'cache_bytes': 100}"
#define RESULT(workload, name, members) \
    "{'device': 'a', 'workload': '" workload "', 'case': '" name "', " members "}"
#define SHARE(share) "'verified': true, 'bytes': 101, 'share_of_ceiling': " #share
#define STRATEGY(name) ", 'details': {'strategy': '" name "'}"
#define NOISY(name) RESULT("stream", name, "'verified': true, 'noisy': true")

TEST(shares_make_a_topic_good_or_bad)
{
    assert_findings(DEVICE, RESULT("scan", "f64", SHARE(0.61)), "a: Good at prefix sums (61%).\n");
    assert_findings(DEVICE, RESULT("scan", "f64", SHARE(0.59)), "");
    assert_findings(DEVICE, RESULT("scan", "f64", SHARE(0.26)), "");
    assert_findings(DEVICE, RESULT("scan", "f64", SHARE(0.24)), "a: Bad at prefix sums (24%).\n");
    assert_findings(
        DEVICE,
        RESULT("spmv", "random", SHARE(0.4) STRATEGY("auto")) "," RESULT(
            "spmv", "rmat", SHARE(0.1) STRATEGY("auto")) "," RESULT("spmv", "rmat",
                                                                    SHARE(0.001) STRATEGY("flat")),
        "a: Bad at irregular sparse products (20%).\n");
    assert_findings(
        DEVICE,
        RESULT("polybench", "gemm", "'variant': 'naive', " SHARE(0.01)) "," RESULT(
            "polybench", "gemm", "'variant': 'tuned', 'share_of_roofline': 0.9, " SHARE(0.01)),
        "a: Good at dense matrix products (90%).\n");
}

TEST(cached_data_and_other_devices_are_no_evidence)
{
    assert_findings("{'name': 'a', 'cache_bytes': 101}", RESULT("scan", "f64", SHARE(3)), "");
    assert_findings("{'name': 'b'}", RESULT("scan", "f64", SHARE(0.9)), "");
}

TEST(ceilings_are_set_side_by_side)
{
    assert_findings(
        "{'name': 'a', 'ceiling': {'best': 50}, 'peak': {'f32': 200, 'f64': 100}, "
        " 'launch': {'round_trip_seconds': 1e-6}},"
        "{'name': 'b', 'ceiling': {'best': 1000}, 'peak': {'f32': 5500, 'f64': 110}, "
        " 'launch': {'round_trip_seconds': 12e-6}, "
        " 'copies': {'to_device': 1, 'pinned_to_device': 3}}",
        "",
        "a: Good at short kernels (1.00 us with a wait).\n"
        "b: The fastest here in memory (20.0 times the next).\n"
        "b: Bad at short kernels (12.00 us with a wait), doubles (2% of the peak in floats), "
        "data from the host (0.3% of its memory's speed).\n");
}

TEST(wrong_and_noisy_results_are_named)
{
    assert_findings(
        DEVICE,
        RESULT("scan", "f64", "'verified': false, 'bytes': 101, 'share_of_ceiling': 1") "," RESULT(
            "spmv", "m\\u001b", "'verified': false" STRATEGY("flat")) "," NOISY("dot"),
        "a: WRONG OR FAILED: scan f64, spmv m? flat.\na: Noisy timings: stream dot.\n");
    assert_findings(DEVICE, NOISY("1") "," NOISY("2") "," NOISY("3") "," NOISY("4") "," NOISY("5"),
                    "a: Noisy timings: stream 1, stream 2, stream 3, stream 4 and 1 more.\n");
}

#define LAG(rank, seconds)                                                                  \
    RESULT("stream", "dot",                                                                 \
           "'verified': true, 'ranks': {'fastest_seconds': 1, 'slowest_seconds': " #seconds \
           ", 'slowest_rank': " #rank ", 'slowest_host': 'h'}")

TEST(a_rank_is_slow_if_it_lags_in_most_cases)
{
    assert_findings(DEVICE, LAG(1, 2) "," LAG(4, 1.3) "," LAG(4, 2),
                    "a: A SLOW RANK: rank 4 on h takes over 1.2 times as long as the fastest in 2 "
                    "of 3 cases.\n");
    assert_findings(DEVICE, LAG(1, 2) "," LAG(4, 1.1) "," LAG(4, 2), "");
    assert_findings(DEVICE, LAG(1, 2) "," LAG(4, 2), "");
}

int main(void)
{
    return run_cases(NULL);
}
