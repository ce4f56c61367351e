#include "problem.h"

#include "kernels.h"

#include <ferry/scan.h>

static ferry_status set_up(void *state)
{
    row_problem *p = state;
    size_t bytes = ferry_type_bytes(p->type);
    ferry_shape all = ferry_range(count_of(p));
    FERRY_TRY(allocate_rows(p));
    if (p->given)
        return FERRY_OK;
    if (p->type == FERRY_F32)
        return scan_input_f32(p->queue, all, p->in);
    if (p->type == FERRY_F64)
        return scan_input_f64(p->queue, all, p->in);
    return bytes == 4 ? scan_input_u32(p->queue, all, p->in) : scan_input_u64(p->queue, all, p->in);
}

static ferry_status launch(void *state)
{
    const row_problem *p = state;
#define LAUNCH(suffix)                                                                           \
    (p->by_rows ? scan_rows_##suffix(p->queue, ferry_teams(p->size ? p->rows : 0, p->team_size), \
                                     p->size, p->in, p->out)                                     \
                : ferry_scan_##suffix(p->queue, FERRY_INCLUSIVE, p->size, p->in, p->out, NULL))
    if (p->type == FERRY_F32)
        return LAUNCH(f32);
    if (p->type == FERRY_F64)
        return LAUNCH(f64);
    return ferry_type_bytes(p->type) == 4 ? LAUNCH(u32) : LAUNCH(u64);
}

/* The serial sum so far. */
typedef struct {
    const row_problem *problem;
    ferry_index column;
    uint64_t integer;
    long double real;
    double magnitude;
} running_sum;

static uint64_t integer_at(const row_problem *p, const void *array, ferry_index i)
{
    return ferry_type_bytes(p->type) == 4 ? ((const uint32_t *)array)[i]
                                          : ((const uint64_t *)array)[i];
}

static double real_at(const row_problem *p, const void *array, ferry_index i)
{
    return p->type == FERRY_F32 ? ((const float *)array)[i] : ((const double *)array)[i];
}

static ferry_status check_integer(running_sum *sum, ferry_index i, uint64_t got)
{
    const row_problem *p = sum->problem;
    sum->integer += p->given ? integer_at(p, p->given, i) : (uint64_t)scan_term_at(i);
    uint64_t expected = ferry_type_bytes(p->type) == 4 ? (uint32_t)sum->integer : sum->integer;
    if (got == expected)
        return FERRY_OK;
    return WRONG_RESULT("element %" PRId64 " has the bits %#" PRIx64 ", not %#" PRIx64, i, got,
                        expected);
}

/* Random input adds up exactly. A file's may round at each addition, or overflow on the way. */
static ferry_status check_real(running_sum *sum, ferry_index i, double got)
{
    const row_problem *p = sum->problem;
    bool single = p->type == FERRY_F32;
    double term = p->given ? real_at(p, p->given, i) : scan_term_at(i);
    sum->real += term;
    sum->magnitude += isfinite(term) ? fabs(term) : 0;
    double expected = (double)sum->real;
    double roundings = p->given ? (double)(sum->column + 1) : 0;
    if (got == expected || (isnan(got) && isnan(expected)) ||
        (!isfinite(got) && sum->magnitude > (single ? FLT_MAX : DBL_MAX)) ||
        is_within(got, expected, roundings * (single ? FLT_EPSILON : DBL_EPSILON) * sum->magnitude))
        return FERRY_OK;
    return WRONG_RESULT("element %" PRId64 " is %.17g, not %.17g", i, got, expected);
}

static ferry_status check_piece(void *state, ferry_index first, ferry_index count,
                                const void *elements)
{
    running_sum *sum = state;
    const row_problem *p = sum->problem;
    for (ferry_index k = 0; k < count; k++) {
        FERRY_TRY(p->type >= FERRY_F32 ? check_real(sum, first + k, real_at(p, elements, k))
                                       : check_integer(sum, first + k, integer_at(p, elements, k)));
        if (++sum->column == p->size)
            *sum = (running_sum){.problem = p};
    }
    return FERRY_OK;
}

static ferry_status check(void *state)
{
    const row_problem *p = state;
    return inspect_array(p->queue, p->out, count_of(p), ferry_type_bytes(p->type), check_piece,
                         &(running_sum){.problem = p});
}

trial scan_trial(row_problem *p, ferry_queue *queue)
{
    p->queue = queue;
    short_text rows = format_count(p->rows), size = format_count(p->size);
    return (trial){
        .workload = "scan",
        .name = ferry_type_name(p->type),
        .variant = !p->by_rows    ? format_text("one-pass")
                   : p->team_size ? format_text("teams:%d", p->team_size)
                                  : format_text("teams"),
        .note = p->by_rows ? format_text("%s rows of %s", rows.text, size.text)
                           : format_text("%s numbers", size.text),
        .bytes = 2 * count_of(p) * (int64_t)ferry_type_bytes(p->type),
        .flops = p->type >= FERRY_F32 ? count_of(p) : 0,
        .steps = {.set_up = set_up, .poison = poison_rows, .launch = launch, .check = check},
        .state = p,
    };
}
