#include "dense/gemv.h"

#include "dense/gemv_kernels.h"
#include "runtime/queue.h"

#include <ferry/gemv.h>

#include <inttypes.h>

/* Below this many bytes a thread, waking it costs more than it saves. */
enum { MIN_THREAD_BYTES = 128 << 10 };
/* A strip's sums stay in the first cache. Narrower strips than the least are read slowly. */
enum { MOST_STRIP_BYTES = 16 << 10, LEAST_STRIP_BYTES = 4 << 10 };

typedef struct {
    gemv_problem problem;
    ferry_index sheets;
    bool sums_columns, may_split, is_aligned;
    int lanes; /* 1 for a CPU's kernels */
} gemv_plan;

static void cut(gemv_problem *p, ferry_index band_rows, ferry_index strip_columns)
{
    enum { LONGEST = 1 << 30 }; /* a team counts in ints */
    p->band_rows = lesser(greater(band_rows, 1), LONGEST);
    p->strip_columns = lesser(strip_columns, LONGEST);
    p->bands = greater(divide_up(p->rows, p->band_rows), 1);
    p->strips = divide_up(p->columns, p->strip_columns);
}

static void plan_for_threads(gemv_plan *plan, const ferry_device *device, ferry_index each)
{
    gemv_problem *p = &plan->problem;
    ferry_index row_bytes = p->columns * each, line = 64 / each;
    ferry_index threads = lesser(device->compute_units, p->rows * row_bytes / MIN_THREAD_BYTES + 1);
    ferry_index bands = threads, strips = 1;
    if (!plan->sums_columns && p->rows < threads * THREAD_ROWS) {
        bands = 1;
        strips = threads;
    } else if (plan->sums_columns && plan->may_split && row_bytes < threads * LEAST_STRIP_BYTES) {
        strips = divide_up(row_bytes, MOST_STRIP_BYTES);
    } else if (plan->sums_columns) {
        bands = 1;
        strips = divide_up(row_bytes, threads * MOST_STRIP_BYTES) * threads;
    }
    plan->lanes = 1;
    cut(p, even_share(p->rows, bands, THREAD_ROWS), even_share(p->columns, strips, line));
}

static int power_of_two_from(ferry_index least, int most)
{
    int power = 1;
    while (power < least && 2 * power <= most)
        power *= 2;
    return power;
}

/* A lane makes a few loads from each row, unless that leaves units idle. Long rows may be split. */
static void plan_dots(gemv_plan *plan, const ferry_device *device, ferry_index run)
{
    enum { LANES = 256, LOADS = 4, TEAMS_PER_UNIT = 8, LEAST_SPLIT_RUNS = 2048 };
    gemv_problem *p = &plan->problem;
    ferry_index runs = divide_up(p->columns, run), units = device->compute_units;
    plan->lanes = power_of_two_from(LANES, device->max_team_size);
    ferry_index to_fill = units * plan->lanes * LANE_DOT_ROWS / p->rows / 2;
    ferry_index wanted = greater(runs / LOADS, lesser(runs, greater(to_fill, 8)));
    p->width = power_of_two_from(wanted, runs > LEAST_SPLIT_RUNS ? plan->lanes : plan->lanes / 2);
    ferry_index band_rows = (ferry_index)(plan->lanes / p->width) * LANE_DOT_ROWS;
    ferry_index strips =
        lesser(TEAMS_PER_UNIT * units / divide_up(p->rows, band_rows), runs / LEAST_SPLIT_RUNS);
    cut(p, band_rows, even_share(p->columns, greater(strips, 1), p->width * run));
}

/* One large team to a unit can read an unaligned matrix in strips that are wide enough. */
static bool plan_sums_by_units(gemv_plan *plan, const ferry_device *device, ferry_index run)
{
    enum { LANES = 1024, LEAST_WIDTH = 16, MOST_WIDTH = 32 };
    gemv_problem *p = &plan->problem;
    ferry_index runs = divide_up(p->columns, run), units = device->compute_units;
    int width = runs > units * LEAST_WIDTH ? MOST_WIDTH : LEAST_WIDTH;
    if (plan->is_aligned || !plan->may_split || device->max_team_size < LANES || p->rows < LANES ||
        runs > units * width || 3 * runs < 2 * units * width)
        return false;
    plan->lanes = LANES;
    p->width = width;
    cut(p, p->rows, width * run);
    return true;
}

/* All teams should run at once. Narrow strips give that without a second launch, but a warp then
 * reads little of each row. That is slow, except for whole cache lines or a small matrix. */
static void plan_sums(gemv_plan *plan, const ferry_device *device, ferry_index run)
{
    enum { LANES = 512, TEAMS_PER_UNIT = 2, WIDE = 32, LINE = 8, NARROW = 4, SMALL_RUNS = 1 << 20 };
    gemv_problem *p = &plan->problem;
    ferry_index runs = divide_up(p->columns, run), units = device->compute_units;
    ferry_index teams = TEAMS_PER_UNIT * units, all_runs = runs * plan->sheets;
    plan->lanes = power_of_two_from(LANES, device->max_team_size);
    int height = power_of_two_from(p->rows / LANE_SUM_ROWS, plan->lanes);
    bool is_small = all_runs * p->rows <= SMALL_RUNS && p->rows <= 8 * plan->lanes;
    ferry_index narrowest = is_small ? NARROW : plan->is_aligned ? LINE : WIDE;
    bool splits = plan->may_split && !is_small && 3 * all_runs < 2 * units * narrowest;
    ferry_index wanted =
        greater(splits ? WIDE : greater(narrowest, all_runs / teams), plan->lanes / height);
    p->width = power_of_two_from(lesser(wanted, runs), plan->lanes);
    ferry_index bands = splits ? greater(teams / divide_up(runs, p->width), 1) : 1;
    cut(p, even_share(p->rows, bands, plan->lanes / p->width), p->width * run);
}

static void divide_work(gemv_plan *plan, const ferry_queue *queue, ferry_type type)
{
    const ferry_device *device = ferry_queue_device(queue);
    ferry_index each = (ferry_index)ferry_type_bytes(type);
    if (device->device_class == FERRY_CPU)
        plan_for_threads(plan, device, each);
    else if (!plan->sums_columns)
        plan_dots(plan, device, 16 / each);
    else if (!plan_sums_by_units(plan, device, 16 / each))
        plan_sums(plan, device, 16 / each);
}

static ferry_status launch(ferry_queue *queue, const gemv_plan *plan, const dense_product *product)
{
    const gemv_problem p = plan->problem;
    size_t each = ferry_type_bytes(product->type);
    ferry_shape teams = ferry_teams(plan->sheets * p.bands * p.strips, plan->lanes);
    if (plan->lanes > 1) {
        /* Left to itself, a compiler saves registers by waiting for each load in turn. */
        teams = ferry_with_registers(teams, 64);
        ferry_index results = plan->sums_columns ? p.strip_columns : p.band_rows;
        ferry_index terms = plan->sums_columns ? plan->lanes / p.width : p.width;
        teams = ferry_with_scratch(teams, (size_t)(results * (terms + 1)) * each);
        /* Unaligned floats are loaded one by one, and AMD's compiler keeps an address for each.
         * Where groups are 64 wide, a large team has registers for only half a batch of rows. */
        const bool is_frugal = !plan->is_aligned && each == sizeof(float) &&
                               ferry_queue_device(queue)->group_width > 32;
        return plan->sums_columns ? LAUNCH_PRODUCT(ferry_sum_columns_by_lanes, product, queue,
                                                   teams, plan->is_aligned, is_frugal, p)
                                  : LAUNCH_PRODUCT(ferry_dot_rows_by_lanes, product, queue, teams,
                                                   plan->is_aligned, p);
    }
    if (!plan->sums_columns)
        return LAUNCH_PRODUCT(ferry_dot_rows_by_vectors, product, queue, teams, p);
    teams = ferry_with_scratch(teams, (size_t)p.strip_columns * each);
    return LAUNCH_PRODUCT(ferry_sum_columns_by_vectors, product, queue, teams, p);
}

ferry_status ferry_add_parts(ferry_queue *queue, dense_product product, const void *parts,
                             ferry_index count)
{
    const dense_operand result = product.result;
    ferry_index length = result.rows * result.columns;
    bool is_one_sheet = result.columns == 1 || result.stride == result.columns;
    product.left =
        (dense_operand){"parts", parts, count, is_one_sheet ? length : result.columns, length};
    product.right.data = NULL;
    gemv_plan plan = {{.rows = count,
                       .columns = product.left.columns,
                       .stride = length,
                       .y_stride = result.columns == 1 ? result.stride : 1,
                       .sheet_stride = result.stride},
                      .is_aligned = is_in_runs(product.left, product.type),
                      .sheets = is_one_sheet ? 1 : result.rows,
                      .sums_columns = true};
    divide_work(&plan, queue, product.type);
    return launch(queue, &plan, &product);
}

ferry_status ferry_scale_result(ferry_queue *queue, dense_product product)
{
    /* An empty sum counts for nothing, even if alpha is infinite. Adding -0 keeps a zero's sign. */
    product.alpha = product.beta == 0 ? 0.0 : -0.0;
    /* The parts are never read, but kernels could not offset NULL. */
    return ferry_add_parts(queue, product, product.result.data, 0);
}

ferry_status ferry_multiply_vector(ferry_queue *queue, dense_product product, bool is_transposed)
{
    const dense_operand a = product.left, x = product.right, y = product.result;
    bool x_is_in_runs = x.stride == 1 && (uintptr_t)x.data % 16 == 0;
    gemv_plan plan = {{.rows = a.rows,
                       .columns = a.columns,
                       .stride = a.stride,
                       .x_stride = x.stride,
                       .y_stride = y.stride},
                      .is_aligned = is_in_runs(a, product.type) && (is_transposed || x_is_in_runs),
                      .sheets = 1,
                      .sums_columns = is_transposed,
                      .may_split = true};
    divide_work(&plan, queue, product.type);
    ferry_index count = is_transposed ? plan.problem.bands : plan.problem.strips;
    if (count == 1)
        return launch(queue, &plan, &product);
    dense_product parts;
    FERRY_TRY(ferry_borrow_parts(queue, &product, count, &parts));
    plan.problem.y_stride = 1;
    plan.problem.part_stride = y.rows;
    ferry_status status = launch(queue, &plan, &parts);
    if (status == FERRY_OK)
        status = ferry_add_parts(queue, product, parts.result.data, count);
    ferry_return_buffer(queue);
    return status;
}

static ferry_status check_call(const ferry_queue *queue, ferry_operation on_a,
                               const dense_product *product)
{
    const dense_operand a = product->left, x = product->right, y = product->result;
    if (!queue)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the queue is NULL");
    if (a.rows < 0 || a.columns < 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "m and n are %" PRId64 " and %" PRId64 ", but neither may be negative",
                          a.rows, a.columns);
    if (x.stride < 1 || y.stride < 1)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "the strides of x and y are %" PRId64 " and %" PRId64
                          ", but both must be positive",
                          x.stride, y.stride);
    FERRY_TRY(ferry_check_operation(on_a));
    return ferry_check_operands(queue, product);
}

static ferry_status gemv(ferry_queue *queue, ferry_operation on_a, dense_product product)
{
    ferry_status status = check_call(queue, on_a, &product);
    if (status != FERRY_OK)
        return ferry_fail(status, "ferry_gemv_%s: %s", ferry_type_name(product.type),
                          ferry_error());
    if (product.result.rows == 0)
        return FERRY_OK;
    if (product.alpha == 0 || product.right.rows == 0)
        return ferry_scale_result(queue, product);
    return ferry_multiply_vector(queue, product, on_a != FERRY_NO_TRANSPOSE);
}

#define DEFINE_GEMV(name, T, type)                                                                 \
    ferry_status name(ferry_queue *queue, ferry_operation on_a, ferry_index m, ferry_index n,      \
                      T alpha, const T *a, ferry_index a_stride, const T *x, ferry_index x_stride, \
                      T beta, T *y, ferry_index y_stride)                                          \
    {                                                                                              \
        bool is_plain = on_a == FERRY_NO_TRANSPOSE;                                                \
        dense_operand of_a = {"matrix A", a, m, n, a_stride},                                      \
                      of_x = {"vector x", x, is_plain ? n : m, 1, x_stride},                       \
                      of_y = {"vector y", y, is_plain ? m : n, 1, y_stride};                       \
        return gemv(queue, on_a, (dense_product){type, alpha, beta, of_a, of_x, of_y});            \
    }

DEFINE_GEMV(ferry_gemv_f32, float, FERRY_F32)
DEFINE_GEMV(ferry_gemv_f64, double, FERRY_F64)
