/* Scans over the whole device. */
#include "harness/suite.h"
#include "kernels/scans.h"

#include <string.h>

#define TEMPLATE "../scans_typed_test.h"
#include "harness/each_number_type.h"

static void check_compositions(ferry_index n, ferry_scan_kind kind)
{
    describe_case("%ld maps, kind %d", (long)n, kind);
    affine *in = random_array(affine, n), *out = new_output(affine, n),
           *total = new_output(affine, 1);
    for (ferry_index i = 0; i < n; i++)
        in[i].factor |= 1; /* so that no term is ever forgotten */
    assert_ok(compose_all(queue, kind, n, twin(in), twin(out), twin(total)));
    *total = affine_of(1, 0);
    for (ferry_index i = 0; i < n; i++) {
        out[i] = kind == FERRY_INCLUSIVE ? compose(*total, in[i]) : *total;
        *total = compose(*total, in[i]);
    }
    assert_twins_agree();
    release_arrays();
}

static ferry_index tile_of(ferry_scan_job_ job)
{
    ferry_scan_plan_ plan;
    assert_ok(ferry_plan_scan_(device, &job, &plan));
    return plan.tile;
}

#define TILE_OF(type) \
    tile_of((ferry_scan_job_){.element_bytes = sizeof(type), .lanes = FERRY_STAGING_LANES_(type)})

TEST(a_users_operator_keeps_its_order)
{
    for (ferry_index n = TILE_OF(affine) - 1; n <= TILE_OF(affine) + 1; n++)
        check_compositions(n, n % 2 ? FERRY_INCLUSIVE : FERRY_EXCLUSIVE);
    if (!tiny_run)
        check_compositions(TILE_OF(affine) * (is_simulated() ? 34 : 97) + 5, FERRY_EXCLUSIVE);
    /* Beyond 32 times 32 tiles, a third level of totals takes part. */
    if (!tiny_run && !is_simulated() && (full_tests() || device->device_class == FERRY_GPU))
        check_compositions(TILE_OF(affine) * 2085, FERRY_INCLUSIVE);
}

TEST(an_empty_scan_gives_the_identity)
{
    int16_t total = 0;
    assert_ok(running_max(queue, FERRY_INCLUSIVE, 0, NULL, NULL, &total));
    assert_int_equal(total, INT16_MIN);
}

TEST(a_built_in_operator_on_a_narrow_type)
{
    ferry_index n = 7 * range_length();
    int16_t *x = new_input(int16_t, n);
    for (ferry_index i = 0; i < n; i++)
        x[i] = (int16_t)random_between(-30000, -30000 + 60000 * i / n);
    assert_ok(running_max(queue, FERRY_INCLUSIVE, n, twin(x), twin(x), NULL));
    for (ferry_index i = 1; i < n; i++)
        x[i] = x[i] > x[i - 1] ? x[i] : x[i - 1];
    assert_twins_agree();
}

TEST(the_largest_type)
{
    if (under_oclgrind())
        skip_because("Oclgrind cannot interpret what inlining makes of its large results");
    ferry_index n = tiny_run ? 70 : 2 * TILE_OF(histogram) + 3;
    histogram *in = new_input(histogram, n), *out = new_output(histogram, n), total;
    for (ferry_index i = 0; i < n * BINS; i++)
        in[i / BINS].bins[i % BINS] = (int32_t)random_between(0, 99);
    assert_ok(running_histogram(queue, FERRY_INCLUSIVE, n, twin(in), twin(out), &total));
    for (ferry_index i = 0; i < n; i++)
        out[i] = i ? add_histograms(out[i - 1], in[i]) : in[i];
    assert_memory_equal(&total, &out[n - 1], sizeof total);
    assert_twins_agree();
}

TEST(rounding_is_small_and_the_same_every_time)
{
    bool quick = tiny_run || is_simulated();
    ferry_index n = quick ? range_length() : 1500007;
    double *in = new_input(double, n), *first = new_output(double, n),
           *again = new_output(double, n);
    for (ferry_index i = 0; i < n; i++)
        in[i] = random_real(&seed);
    assert_ok(ferry_scan_f64(queue, FERRY_INCLUSIVE, n, twin(in), twin(first), NULL));
    fetch(first);
    long double sum = 0;
    for (ferry_index i = 0; i < n; i++) {
        sum += in[i];
        assert_true(fabsl(first[i] - sum) <= sqrt((double)i + 1) * DBL_EPSILON * sum);
    }
    for (int run = 0; run < (quick ? 1 : 8); run++) {
        assert_ok(ferry_scan_f64(queue, FERRY_INCLUSIVE, n, twin(in), twin(again), NULL));
        fetch(again);
        assert_true(memcmp((void *)first, (void *)again, (size_t)n * sizeof *again) == 0);
    }
}

TEST(a_wrong_scan_is_refused_and_changes_nothing)
{
    uint32_t *x = random_array(uint32_t, 100), *small = new_bare(uint32_t, 50);
    assert_refused(ferry_scan_u32(queue, FERRY_INCLUSIVE, -1, twin(x), twin(x), NULL),
                   FERRY_ERROR_ARGUMENT, "-1");
    assert_refused(ferry_scan_u32(queue, FERRY_INCLUSIVE, 51, small, twin(x), NULL),
                   FERRY_ERROR_ARGUMENT, "input of 204 bytes");
    assert_refused(ferry_scan_u32(queue, FERRY_INCLUSIVE, 9, twin(x), NULL, NULL),
                   FERRY_ERROR_ARGUMENT, "output");
    assert_refused(ferry_scan_u32(queue, FERRY_INCLUSIVE, 9, twin(x), twin(x) + 1, NULL),
                   FERRY_ERROR_ARGUMENT, "overlap");
    assert_twins_agree();
}
