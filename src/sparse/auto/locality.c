#include "sparse/auto/locality.h"

#include "runtime/types.h"
#include "sparse/auto/choice_kernels.h"

enum {
    MIN_PANEL_ROW_ENTRIES = 5, /* each panel reads and writes all of y */
    MAX_OVERFILL = 4, /* panels that overfill their part more often than this gain nothing */
    SAMPLE_RUNS = 3,
    SAMPLE_ENTRIES_PER_LINE = 4 /* of x's part of the cache */
};

typedef struct {
    int64_t entries, lines, bytes_touched, descents; /* in an average run */
} sample;

static ferry_status take_sample(ferry_spmv_plan *plan, ferry_index room, sample *taken)
{
    const device_csr *matrix = &plan->matrix;
    ferry_index line_bytes = plan->device->device_class == FERRY_GPU ? 32 : 64;
    int32_t line_bits = __builtin_ctzl((size_t)line_bytes / ferry_type_bytes(matrix->type));
    ferry_index spacing = matrix->entries / SAMPLE_RUNS;
    ferry_index entries = lesser(spacing, SAMPLE_ENTRIES_PER_LINE * room / line_bytes);
    ferry_index words = (matrix->cols >> line_bits) / 32 + 1;
    uint32_t *seen;
    int64_t lines, descents;
    FERRY_TRY(PLAN_NEW(plan, &seen, SAMPLE_RUNS * words));
    FERRY_TRY(ferry_fill(plan->queue, seen, SAMPLE_RUNS * words, &(uint32_t){0}, sizeof *seen));
    FERRY_TRY(ferry_spmv_sample_reuse(plan->queue, ferry_range(SAMPLE_RUNS, entries), spacing,
                                      line_bits, words, matrix->columns + (spacing - entries) / 2,
                                      seen, &lines, &descents));
    ferry_plan_release(plan, seen);
    *taken = (sample){entries, lines / SAMPLE_RUNS, lines * line_bytes / SAMPLE_RUNS,
                      descents / SAMPLE_RUNS};
    return FERRY_OK;
}

/* Rows are split where their columns pass a bound, which separates only sorted ones. */
static ferry_status would_gain_from_panels(ferry_spmv_plan *plan, ferry_index room, bool *gains)
{
    sample run;
    FERRY_TRY(take_sample(plan, room, &run));
    *gains = 3 * run.descents < run.entries && 2 * run.bytes_touched > 3 * room;
    return FERRY_OK;
}

/* How much of x a panel should have. */
static ferry_index room_for_x(const ferry_spmv_plan *plan, ferry_index x_bytes)
{
    enum { LONG_ROW = 256, SECOND_CACHE_BYTES = 256 << 10 };
    /* The matrix streams through the same cache, and each half of a large GPU keeps its own x. */
    if (plan->device->device_class == FERRY_GPU)
        return (ferry_index)(plan->cache_bytes / 3);
    /* Long rows afford so many panels that a core's own cache can hold each. */
    const bool affords = plan->matrix.entries >= LONG_ROW * plan->matrix.rows &&
                         x_bytes <= SECOND_CACHE_BYTES * MAX_OVERFILL * MAX_PANELS;
    return lesser((ferry_index)(plan->cache_bytes / 2), affords ? SECOND_CACHE_BYTES : INT64_MAX);
}

ferry_status ferry_count_panels(ferry_spmv_plan *plan, int *count)
{
    const device_csr *matrix = &plan->matrix;
    ferry_index x_bytes = matrix->cols * (ferry_index)ferry_type_bytes(matrix->type);
    ferry_index room = room_for_x(plan, x_bytes);
    *count = 1;
    if (room == 0 || room >= x_bytes)
        return FERRY_OK;
    ferry_index wanted = divide_up(x_bytes, room);
    ferry_index allowed =
        lesser(matrix->entries / matrix->rows / MIN_PANEL_ROW_ENTRIES, MAX_PANELS);
    if (allowed < 2 || wanted > MAX_OVERFILL * allowed)
        return FERRY_OK;
    bool gains;
    FERRY_TRY(would_gain_from_panels(plan, room, &gains));
    if (gains)
        *count = (int)lesser(wanted, allowed);
    return FERRY_OK;
}

ferry_status ferry_count_stacked_panels(ferry_spmv_plan *plan, ferry_index *count)
{
    enum {
        PANEL_BYTES = 48 << 10, /* of x: about half of what scratch leaves of the first cache */
        MOST_PANEL_BYTES = 4 * PANEL_BYTES,
        LEAST_PANELS = 4,
        LEAST_ROW_ENTRIES = 8,       /* in a panel, to pay for its sum */
        LEAST_UNIT_ENTRIES = 8 << 10 /* or a multiprocessor has too few to use any of x twice */
    };
    const device_csr *a = &plan->matrix;
    const ferry_index each = (ferry_index)ferry_type_bytes(a->type), x_bytes = a->cols * each;
    const ferry_index panels =
        lesser(x_bytes / PANEL_BYTES, a->entries / a->rows / LEAST_ROW_ENTRIES);
    *count = 1;
    if (plan->device->device_class != FERRY_GPU || panels < LEAST_PANELS ||
        x_bytes > panels * MOST_PANEL_BYTES || panels * a->rows > INT32_MAX ||
        a->entries < 2 * a->cols || a->entries / plan->compute_units < LEAST_UNIT_ENTRIES)
        return FERRY_OK;
    bool gains;
    FERRY_TRY(would_gain_from_panels(plan, 2 * PANEL_BYTES, &gains));
    if (gains)
        *count = panels;
    return FERRY_OK;
}

ferry_status ferry_measure_scatter(ferry_spmv_plan *plan, double *share)
{
    enum { NEAR_CACHE_BYTES = 32 << 10, LEAST_UNIT_ENTRIES = 16 << 10, SHORT_ROW = 6 };
    const device_csr *a = &plan->matrix;
    /* A core sees only part of a large CPU's last cache, and that is quick enough. A GPU's is not.
     */
    const ferry_index eighth = (ferry_index)(plan->cache_bytes / 8);
    const ferry_index small_x =
        plan->device->device_class == FERRY_GPU ? eighth / 8 : lesser(eighth, 7 << 20);
    *share = 0;
    if (a->cols * (ferry_index)ferry_type_bytes(a->type) <= small_x ||
        a->entries <= SHORT_ROW * a->rows || a->entries / plan->compute_units < LEAST_UNIT_ENTRIES)
        return FERRY_OK;
    sample run;
    FERRY_TRY(take_sample(plan, NEAR_CACHE_BYTES, &run));
    *share = (double)run.lines / (double)run.entries;
    return FERRY_OK;
}
