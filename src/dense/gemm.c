#include "dense/gemm.h"

#include "dense/kernels.h"
#include "runtime/allocations.h"
#include "runtime/overlap.h"
#include "runtime/queue.h"
#include "runtime/types.h"

#include <ferry/tune.h>

#include <inttypes.h>

/* Below this many multiply-adds a thread, waking it costs more than it saves. */
enum { MIN_THREAD_WORK = 1 << 17 };

/* The bytes of a matrix as it is stored: no rows if the product does not use it. */
typedef struct {
    const void *start;
    ferry_index rows, row_bytes, stride_bytes;
} footprint;

static ferry_status check_matrix(const ferry_queue *queue, const char *role, gemm_operand matrix,
                                 ferry_index rows, ferry_index columns, size_t element_bytes,
                                 bool is_used, gemm_layout *layout, footprint *stored)
{
    if ((unsigned)matrix.operation > FERRY_CONJUGATE_TRANSPOSE)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%d is not an operation", (int)matrix.operation);
    bool is_plain = matrix.operation == FERRY_NO_TRANSPOSE;
    ferry_index stored_rows = is_plain ? rows : columns, length = is_plain ? columns : rows, bytes;
    if (matrix.stride < length)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "the %s has rows of %" PRId64 " elements, but a stride of %" PRId64, role,
                          length, matrix.stride);
    *layout = (gemm_layout){0, 1, false};
    if (!is_used || rows == 0 || columns == 0)
        return FERRY_OK;
    if (__builtin_mul_overflow(stored_rows - 1, matrix.stride, &bytes) ||
        __builtin_add_overflow(bytes, length, &bytes) ||
        __builtin_mul_overflow(bytes, element_bytes, &bytes))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the size of the %s overflows", role);
    bool is_aligned = ((uintptr_t)matrix.data | (size_t)matrix.stride * element_bytes) % 16 == 0;
    *layout = is_plain ? (gemm_layout){matrix.stride, 1, is_aligned}
                       : (gemm_layout){1, matrix.stride, is_aligned};
    ferry_index each = (ferry_index)element_bytes;
    *stored = (footprint){matrix.data, stored_rows, length * each,
                          stored_rows > 1 ? matrix.stride * each : 0};
    return ferry_require_reachable(queue->device, role, matrix.data, (size_t)bytes);
}

static strided_bytes bytes_of(const footprint *matrix)
{
    return (strided_bytes){matrix->start, matrix->row_bytes, 1, &matrix->rows,
                           &matrix->stride_bytes};
}

static ferry_status require_apart(const footprint *c, const char *role, const footprint *factor)
{
    if (c->rows && factor->rows && ferry_share_bytes(bytes_of(c), bytes_of(factor), INT64_MAX))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the matrix C overlaps the %s", role);
    return FERRY_OK;
}

static ferry_status check_call(const ferry_queue *queue, const gemm_call *call, gemm_problem *p)
{
    if (call->m < 0 || call->n < 0 || call->k < 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "m, n and k are %" PRId64 ", %" PRId64 " and %" PRId64
                          ", but none may be negative",
                          call->m, call->n, call->k);
    size_t bytes = ferry_type_bytes(call->type);
    bool multiplies = call->alpha != 0;
    gemm_layout of_c;
    footprint a = {0}, b = {0}, c = {0};
    *p = (gemm_problem){
        .m = call->m, .n = call->n, .k = multiplies ? call->k : 0, .c_stride = call->c_stride};
    FERRY_TRY(
        check_matrix(queue, "matrix A", call->a, p->m, call->k, bytes, multiplies, &p->a, &a));
    FERRY_TRY(
        check_matrix(queue, "matrix B", call->b, call->k, p->n, bytes, multiplies, &p->b, &b));
    FERRY_TRY(check_matrix(queue, "matrix C",
                           (gemm_operand){call->c, p->c_stride, FERRY_NO_TRANSPOSE}, p->m, p->n,
                           bytes, true, &of_c, &c));
    FERRY_TRY(require_apart(&c, "matrix A", &a));
    return require_apart(&c, "matrix B", &b);
}

typedef struct {
    ferry_index rows, columns;
    int lanes;
    size_t scratch_bytes;
} team_shape;

static team_shape staged_team(size_t element_bytes, int rows, int columns, int depth, int lanes)
{
    return (team_shape){rows, columns, lanes,
                        2 * (size_t)STAGE_ELEMENTS(rows, columns, depth) * element_bytes};
}

FERRY_TUNABLE(block_panels, 2, 4, 8, 16);
FERRY_TUNABLE(tiles, GEMM_LARGE_TILES, GEMM_SMALL_TILES);

static int tuned(ferry_queue *queue, ferry_type type, const gemm_problem *p,
                 const ferry_tunable *tunable, int untuned)
{
    return ferry_tuned(queue, type == FERRY_F32 ? "gemm f32" : "gemm f64", tunable, p->m * p->n,
                       untuned);
}

/* Blocks of equal width, and rows cut so that each thread gets as many teams. */
static team_shape packing_team(ferry_queue *queue, ferry_type type, const gemm_problem *p)
{
    size_t bytes = ferry_type_bytes(type);
    ferry_index panel = WIDEST_PANEL_BYTES / (ferry_index)bytes, panels = divide_up(p->n, panel);
    /* Eight panels take over 512 KiB, which is all the scratch of some OpenCL drivers. */
    int usual = ferry_queue_device(queue)->max_scratch_bytes >= 1 << 20 ? 8 : 4;
    ferry_index across = divide_up(panels, tuned(queue, type, p, &block_panels, usual)), down = 1;
    double work = (double)p->m * (double)p->n * (double)p->k;
    ferry_index threads =
        (ferry_index)fmin(ferry_queue_device(queue)->compute_units, work / MIN_THREAD_WORK + 1);
    while (across * down % threads != 0)
        down++;
    ferry_index columns = divide_up(panels, across) * panel;
    return (team_shape){divide_up(p->m, down * STRIP_ROWS) * STRIP_ROWS, columns, 1,
                        BLOCK_DEPTH * (size_t)(columns + STRIP_ROWS) * bytes};
}

static team_shape team_of(gemm_variant variant, ferry_queue *queue, ferry_type type,
                          const gemm_problem *p)
{
    size_t bytes = ferry_type_bytes(type);
    if (variant == GEMM_PACKED)
        return packing_team(queue, type, p);
    if (variant == GEMM_LARGE_TILES)
        return type == FERRY_F32 ? staged_team(bytes, LARGE_TILES_f32)
                                 : staged_team(bytes, LARGE_TILES_f64);
    return type == FERRY_F32 ? staged_team(bytes, SMALL_TILES_f32)
                             : staged_team(bytes, SMALL_TILES_f64);
}

static bool fits(team_shape team, const ferry_device *device)
{
    return team.scratch_bytes <= device->max_scratch_bytes && team.lanes <= device->max_team_size;
}

/* Few large teams share a unit, so it idles while they start and end, and in a last round that is
 * not full. */
static bool keeps_busy(team_shape team, const ferry_device *device, const gemm_problem *p)
{
    enum { LANES_PER_UNIT = 256, SHORTEST_SUM = 256 };
    ferry_index at_once = (ferry_index)device->compute_units * (LANES_PER_UNIT / team.lanes);
    ferry_index teams = divide_up(p->m, team.rows) * divide_up(p->n, team.columns);
    ferry_index covered = divide_up(teams, at_once) * at_once * team.rows * team.columns;
    return p->k >= SHORTEST_SUM && p->m * p->n >= covered - covered / 5;
}

static gemm_variant best_variant(ferry_queue *queue, ferry_type type, const gemm_problem *p)
{
    const ferry_device *device = ferry_queue_device(queue);
    gemm_variant wanted = device->device_class == FERRY_CPU ? GEMM_PACKED : GEMM_LARGE_TILES;
    team_shape team = team_of(wanted, queue, type, p);
    if (!fits(team, device))
        return GEMM_SMALL_TILES;
    if (wanted == GEMM_PACKED)
        return wanted;
    return (gemm_variant)tuned(queue, type, p, &tiles,
                               keeps_busy(team, device, p) ? GEMM_LARGE_TILES : GEMM_SMALL_TILES);
}

#define LAUNCH(kernel)                                                                      \
    (call.type == FERRY_F32                                                                 \
         ? kernel##_f32(queue, shape, p, (float)call.alpha, a, b, (float)call.beta, call.c) \
         : kernel##_f64(queue, shape, p, call.alpha, a, b, call.beta, call.c))

ferry_status ferry_gemm_as(ferry_queue *queue, gemm_variant variant, gemm_call call)
{
    gemm_problem p = {0};
    if (!queue)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_gemm: the queue is NULL");
    ferry_status status = check_call(queue, &call, &p);
    if (status != FERRY_OK)
        return ferry_fail(status, "ferry_gemm_%s: %s", ferry_type_name(call.type), ferry_error());
    if (call.m == 0 || call.n == 0)
        return FERRY_OK;
    const ferry_device *device = ferry_queue_device(queue);
    if (variant == GEMM_BEST)
        variant = best_variant(queue, call.type, &p);
    team_shape team = team_of(variant, queue, call.type, &p);
    if (!fits(team, device))
        return ferry_fail(FERRY_ERROR_UNSUPPORTED, "%s has no room for teams of this variant",
                          device->name);
    p.team_rows = team.rows;
    p.team_columns = team.columns;
    p.teams_down = divide_up(p.m, team.rows);
    p.teams_across = divide_up(p.n, team.columns);
    ferry_shape shape = ferry_with_scratch(ferry_teams(p.teams_down * p.teams_across, team.lanes),
                                           team.scratch_bytes);
    /* With k = 0 they are never read, and may be NULL, which kernels could not offset. */
    const void *a = p.k ? call.a.data : call.c, *b = p.k ? call.b.data : call.c;
    /* An empty sum counts for nothing, even if alpha is infinite. Adding -0 keeps a zero's sign. */
    if (p.k == 0)
        call.alpha = call.beta == 0 ? 0.0 : -0.0;
    if (variant == GEMM_PACKED)
        return LAUNCH(ferry_gemm_packed);
    return variant == GEMM_LARGE_TILES ? LAUNCH(ferry_gemm_large_tiles)
                                       : LAUNCH(ferry_gemm_small_tiles);
}

#define DEFINE_GEMM(name, T, type)                                                              \
    ferry_status name(ferry_queue *queue, ferry_operation on_a, ferry_operation on_b,           \
                      ferry_index m, ferry_index n, ferry_index k, T alpha, const T *a,         \
                      ferry_index a_stride, const T *b, ferry_index b_stride, T beta, T *c,     \
                      ferry_index c_stride)                                                     \
    {                                                                                           \
        gemm_operand of_a = {a, a_stride, on_a}, of_b = {b, b_stride, on_b};                    \
        return ferry_gemm_as(queue, GEMM_BEST,                                                  \
                             (gemm_call){type, m, n, k, alpha, beta, of_a, of_b, c, c_stride}); \
    }

DEFINE_GEMM(ferry_gemm_f32, float, FERRY_F32)
DEFINE_GEMM(ferry_gemm_f64, double, FERRY_F64)
