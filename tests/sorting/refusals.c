/* Bad input gives a status that names the cause, and leaves the arrays as they were. */
#include "suite.h"

#include <ferry/gather.h>
#include <ferry/sparse.h>

enum { N = 40 };

#define assert_argument_refused(call, words) assert_refused(call, FERRY_ERROR_ARGUMENT, words)
#define OPTIONS(...) (&(ferry_sort_options){__VA_ARGS__})

/* A kernel's failure comes from the call or from the next wait. */
static ferry_status awaited(ferry_status status)
{
    return status ? status : ferry_wait(queue);
}

TEST(wrong_arguments_are_named)
{
    begin_case("arguments");
    const int32_t *host = random_bytes(N, sizeof *host);
    int32_t *a = on_device(host, N, sizeof *a), *b = on_device(host, N, sizeof *b);
    const ferry_segments two = ferry_by_offsets(FERRY_I32, b, 2);
    assert_argument_refused(ferry_sort(NULL, FERRY_I32, N, a, a, NULL), "queue is NULL");
    assert_argument_refused(ferry_sort(queue, FERRY_C32, N, a, a, NULL), "FERRY_I32 to FERRY_F64");
    assert_argument_refused(ferry_sort(queue, FERRY_I32, -1, a, a, NULL), "the count is -1");
    assert_argument_refused(ferry_sort(queue, FERRY_I64, N, a, b, NULL), "keys needs 40");
    assert_argument_refused(ferry_sort(queue, FERRY_I32, N, a, NULL, NULL), "sorted is NULL");
    assert_argument_refused(ferry_sort(queue, FERRY_I32, 9, a, a + 8, NULL),
                            "sorted overlaps keys without");
    assert_argument_refused(
        ferry_sort(queue, FERRY_I32, N, a, b, OPTIONS(.sorted_values = a, .value_bytes = 4)),
        "sorted_values overlaps keys");
    assert_argument_refused(
        ferry_sort(queue, FERRY_I32, N, a, a, OPTIONS(.values = b, .value_bytes = 4)),
        "sorted_values is NULL");
    assert_argument_refused(
        ferry_sort(queue, FERRY_I32, N, a, a, OPTIONS(.values = b, .sorted_values = b)),
        "bytes, not 0");
    assert_argument_refused(
        ferry_sort(queue, FERRY_I32, N, a, a, OPTIONS(.sorted_values = b, .value_bytes = 2)),
        "4 or 8 and not 2");
    assert_argument_refused(ferry_sort(queue, FERRY_I32, N, a, a, OPTIONS(.end_bit = 33)),
                            "from 0 to 33");
    assert_argument_refused(
        ferry_sort(queue, FERRY_I32, N, a, a, OPTIONS(.first_bit = 5, .end_bit = 5)),
        "from 5 to 5");
    assert_argument_refused(ferry_sort(queue, FERRY_F32, N, a, a, OPTIONS(.end_bit = 8)),
                            "only integers");
    assert_argument_refused(
        sort_particles(queue, 2, (particle *)a, (particle *)a, OPTIONS(.end_bit = 8)),
        "sort_particles: only integers");
    assert_argument_refused(ferry_sort(queue, FERRY_I32, N, a, b, OPTIONS(.segments = two)),
                            "overlaps the offset array");
    assert_argument_refused(
        ferry_find_bounds(queue, FERRY_I32, FERRY_LOWER_BOUND, N, a, 2, b, (int64_t *)a),
        "places overlaps sorted");
    assert_argument_refused(ferry_select(queue, (ferry_select_kind)3, N, b, a, a, 4, NULL),
                            "ferry_select_kind");
    assert_argument_refused(ferry_select(queue, FERRY_KEEP, N, NULL, a, a, 4, NULL),
                            "flags is NULL");
    assert_argument_refused(ferry_select(queue, FERRY_KEEP, N, b, a, b, 4, NULL),
                            "out overlaps flags");
    assert_argument_refused(ferry_select(queue, FERRY_PARTITION, N, a, a, b + 1, 4, NULL),
                            "out needs 40");
    assert_argument_refused(ferry_unique(queue, FERRY_I32, 9, a, a + 1, NULL, NULL),
                            "out overlaps in");
    assert_argument_refused(ferry_segments_reduce(queue, FERRY_I32, two, N, a, a),
                            "out overlaps in");
    assert_argument_refused(ferry_segments_reduce(queue, FERRY_I32, (ferry_segments){0}, N, a, b),
                            "ferry_by_offsets");
    assert_argument_refused(ferry_segments_scan(queue, FERRY_I32, FERRY_INCLUSIVE,
                                                ferry_by_offsets(FERRY_F32, b, 2), N, a, a),
                            "offsets' type");
    assert_argument_refused(ferry_segments_scan(queue, FERRY_I32, FERRY_INCLUSIVE,
                                                ferry_by_offsets(FERRY_I32, b, N), N, a, a),
                            "offset array needs 41");
    if (!ferry_queue_device(queue)->uses_host_memory)
        assert_argument_refused(ferry_sort(queue, FERRY_I32, N, host, a, NULL),
                                "keys is not memory of");
    assert_device_has(a, host, N, sizeof *a);
    assert_device_has(b, host, N, sizeof *b);
}

TEST(faulty_offsets_change_nothing)
{
    static const int64_t faulty[][4] = {{0, 30, 20, N}, {1, 2, 3, N},         {0, 2, 3, N - 1},
                                        {0, -5, 3, N},  {0, 2, INT64_MAX, N}, {0, INT64_MIN, 3, N}};
    for (int k = 0; k < COUNT_OF(faulty); k++) {
        begin_case("offsets %d", k);
        const ferry_segments segments =
            ferry_by_offsets(FERRY_I64, on_device(faulty[k], 4, sizeof **faulty), 3);
        const int32_t *host = random_bytes(N, sizeof *host);
        int32_t *a = on_device(host, N, sizeof *a), *b = on_device(host, N, sizeof *b);
        const ferry_sort_options options = {
            .values = b, .sorted_values = b, .value_bytes = k % 2 ? 4 : 3, .segments = segments};
        assert_refused(awaited(ferry_sort(queue, FERRY_I32, N, a, a, &options)), FERRY_ERROR_KERNEL,
                       "do not rise from 0");
        assert_refused(
            awaited(ferry_segments_scan(queue, FERRY_I32, FERRY_EXCLUSIVE, segments, N, a, a)),
            FERRY_ERROR_KERNEL, "do not rise from 0");
        assert_refused(awaited(ferry_segments_reduce(queue, FERRY_I32, segments, N, a, b)),
                       FERRY_ERROR_KERNEL, "do not rise from 0");
        assert_device_has(a, host, N, sizeof *a);
        assert_device_has(b, host, N, sizeof *b);
    }
}

TEST(an_output_that_is_too_short_is_not_overrun)
{
    begin_case("short outputs");
    const int32_t *in = on_device(random_bytes(N, sizeof *in), N, sizeof *in);
    int32_t *out = on_device(NULL, 4, sizeof *out);
    const uint8_t *all = on_device(NULL, N, 1);
    assert_refused(awaited(ferry_select(queue, FERRY_KEEP, N, all, in, out, 4, NULL)),
                   FERRY_ERROR_KERNEL, "too short");
    assert_refused(awaited(ferry_select(queue, FERRY_KEEP, N, all, in, out, 3, NULL)),
                   FERRY_ERROR_KERNEL, "too short");
    assert_refused(awaited(ferry_unique(queue, FERRY_I32, N, in, NULL, (int64_t *)out, NULL)),
                   FERRY_ERROR_KERNEL, "too short");
    assert_refused(awaited(ferry_segments_reduce(
                       queue, FERRY_I32, ferry_by_keys(FERRY_I32, in, NULL, NULL), N, in, out)),
                   FERRY_ERROR_KERNEL, "too short");
}

TEST(stray_indices_are_named)
{
    begin_case("strays");
    const int32_t *rows = on_device((int32_t[]){0, 1, 2, -1}, 4, sizeof *rows);
    const double *values = on_device(NULL, 4, sizeof *values);
    ferry_scatter_plan *plan;
    ferry_csr matrix;
    assert_argument_refused(ferry_scatter_plan_create(queue, ferry_indices_i32(rows, 4, 3), &plan),
                            "index number 3");
    assert_argument_refused(ferry_scatter_plan_create(queue, ferry_indices_i32(rows, 4, 2), &plan),
                            "index number 2");
    assert_null(plan);
    assert_argument_refused(
        ferry_csr_from_coo(queue, &(ferry_coo){3, 2, 4, FERRY_F64, rows, rows, values}, &matrix),
        "triplet 2 is at row 2 and column 2");
    assert_argument_refused(
        ferry_csr_from_coo(queue, &(ferry_coo){3, 3, 5, FERRY_F64, rows, rows, values}, &matrix),
        "row_indices needs 5");
    assert_null(matrix.offsets);
    assert_ok(ferry_scatter_plan_create(queue, ferry_indices_i32(rows, 3, 5), &plan));
    assert_argument_refused(ferry_scatter_add(plan, FERRY_F64, values, (double *)values),
                            "out needs 5");
    assert_argument_refused(ferry_scatter_add(plan, FERRY_F32, values, (double *)values),
                            "out overlaps in");
    ferry_scatter_plan_destroy(plan);
}
