#include "device_arrays.h"

#include "check_kernels.h"
#include "harness/measure.h"
#include "harness/ranks/ranks.h"
#include "reference.h"
#include <ferry/type.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static size_t number_bytes(const spmv_problem *p)
{
    return ferry_type_bytes(p->matrix.value_type);
}

static size_t y_bytes(const spmv_problem *p)
{
    return (size_t)spmv_y_elements(p) * number_bytes(p);
}

/* At its peak. Only `auto` keeps the entries in a form of its own. */
static double plan_bytes(const spmv_problem *p, const char *strategy)
{
    ferry_csr planned = p->matrix;
    planned.rows = p->y_count;
    double csr = spmv_csr_bytes(&planned), entries = (double)planned.entries;
    bool is_auto = !strcmp(strategy, "auto") || !strcmp(strategy, "all");
    double bytes = (is_auto ? 1.25 * csr : csr / 64) + 16 * (double)planned.rows;
    if (p->inputs.operation == FERRY_NO_TRANSPOSE)
        return bytes;
    return bytes + csr + 2 * entries * (entries > INT32_MAX ? 8 : 4);
}

memory_need spmv_memory_need(const spmv_problem *p, const ferry_device *device,
                             const char *strategy)
{
    double number = (double)number_bytes(p), y = (double)y_bytes(p);
    double x = (double)(p->x_count * p->vectors) * number,
           values = (double)p->matrix.entries * number;
    double sums = p->inputs.checks_on_device ? (double)spmv_y_elements(p) * sizeof(spmv_sum) : 0;
    /* Ranks sort their entries on the host, and give the device that copy. */
    double sorted = has_other_ranks() ? spmv_csr_bytes(&p->matrix) : 0;
    double matrix = device->uses_host_memory ? sorted : spmv_csr_bytes(&p->matrix);
    /* A block may go through a contiguous copy of one vector at a time. */
    double packed = p->inputs.vectors ? (x + y) / (double)p->vectors : 0;
    return (memory_need){
        .device =
            matrix + plan_bytes(p, strategy) + packed + x + (reads_y(p->rules) ? 2 : 1) * y + sums,
        .largest_array = fmax(fmax(values, sums), fmax(x, y)),
        .host = y + sorted,
    };
}

static ferry_status bring(ferry_queue *queue, void *pointer_address, const void *from,
                          ferry_index count, size_t element_bytes)
{
    void *to;
    FERRY_TRY(ferry_allocate(queue, &to, count, element_bytes));
    memcpy(pointer_address, &to, sizeof to);
    return ferry_copy(queue, to, from, (size_t)count * element_bytes);
}

static bool holds_copy_of_matrix(const spmv_device_arrays *s)
{
    return !ferry_queue_device(s->queue)->uses_host_memory && !has_other_ranks();
}

static ferry_status bring_matrix(spmv_device_arrays *s)
{
    const ferry_csr *from = &s->problem->matrix;
    ferry_csr *to = &s->matrix;
    *to = *from;
    if (!holds_copy_of_matrix(s))
        return FERRY_OK;
    to->offsets = to->values = to->columns = NULL;
    FERRY_TRY(bring(s->queue, &to->offsets, from->offsets, from->rows + 1,
                    ferry_type_bytes(from->offset_type)));
    FERRY_TRY(bring(s->queue, &to->columns, from->columns, from->entries, sizeof(int32_t)));
    return bring(s->queue, &to->values, from->values, from->entries, number_bytes(s->problem));
}

static ferry_status sum_on_device(spmv_device_arrays *s)
{
    const spmv_problem *p = s->problem;
    const ferry_csr *a = &s->matrix;
    bool is_wide = a->offset_type == FERRY_I64;
    FERRY_TRY(FERRY_NEW(s->queue, &s->sums, spmv_y_elements(p)));
    FERRY_TRY(ferry_fill(s->queue, s->sums, spmv_y_elements(p), &(spmv_sum){0}, sizeof(spmv_sum)));
    return spmv_sum_rows(s->queue, ferry_range(a->rows, p->vectors), p->rules,
                         p->inputs.operation != FERRY_NO_TRANSPOSE, is_wide ? NULL : a->offsets,
                         is_wide ? a->offsets : NULL, a->columns, AS_NUMBERS(a->values),
                         AS_NUMBERS(s->x), p->x_steps, s->sums, p->y_steps);
}

static ferry_status make_arrays(spmv_device_arrays *s)
{
    const spmv_problem *p = s->problem;
    s->host_y = malloc(y_bytes(p) + 1);
    if (!s->host_y)
        return out_of_host_memory();
    FERRY_TRY(bring_matrix(s));
    const char *own_x = (char *)p->x.elements + (size_t)(p->x_first - p->x.first) * number_bytes(p);
    FERRY_TRY(bring(s->queue, &s->x, own_x, p->x_count * p->vectors, number_bytes(p)));
    FERRY_TRY(ferry_allocate(s->queue, &s->y, spmv_y_elements(p), number_bytes(p)));
    if (reads_y(p->rules))
        FERRY_TRY(bring(s->queue, &s->first_y, p->y, spmv_y_elements(p), number_bytes(p)));
    return p->inputs.checks_on_device ? sum_on_device(s) : FERRY_OK;
}

ferry_status spmv_upload_arrays(spmv_device_arrays *s)
{
    if (s->is_ready)
        return FERRY_OK;
    spmv_free_arrays(s);
    FERRY_TRY(make_arrays(s));
    s->is_ready = true;
    return FERRY_OK;
}

void spmv_free_arrays(spmv_device_arrays *s)
{
    if (holds_copy_of_matrix(s)) {
        ferry_free(s->queue, (void *)s->matrix.offsets);
        ferry_free(s->queue, (void *)s->matrix.columns);
        ferry_free(s->queue, (void *)s->matrix.values);
    }
    ferry_free(s->queue, s->x);
    ferry_free(s->queue, s->y);
    ferry_free(s->queue, s->first_y);
    ferry_free(s->queue, s->sums);
    free(s->host_y);
    *s = (spmv_device_arrays){.problem = s->problem, .queue = s->queue};
}

spmv_operands spmv_operands_of(const spmv_device_arrays *s)
{
    const spmv_rules *rules = &s->problem->rules;
    return (spmv_operands){rules->alpha, rules->beta, s->x, s->y};
}

ferry_status spmv_multiply(const spmv_device_arrays *s, ferry_spmv_plan *plan,
                           ferry_spmv_phases phases)
{
    const spmv_problem *p = s->problem;
    if (!p->inputs.vectors)
        return ferry_spmv_run(plan, phases, p->rules.alpha, s->x, p->rules.beta, s->y);
    const bool by_rows = p->inputs.order == FERRY_ROW_MAJOR;
    return ferry_spmm(plan, p->inputs.order, p->vectors, p->rules.alpha, s->x,
                      by_rows ? p->vectors : p->x_count, p->rules.beta, s->y,
                      by_rows ? p->vectors : p->y_count);
}

ferry_status spmv_poison(const spmv_device_arrays *s)
{
    const spmv_problem *p = s->problem;
    if (p->inputs.checks_on_device)
        return spmv_poison_y(s->queue, ferry_range(spmv_y_elements(p)), p->rules, s->sums,
                             AS_NUMBERS(s->first_y), AS_NUMBERS(s->y));
    spmv_poison_on_host(p->rules, spmv_y_elements(p), p->sums, p->y, s->host_y);
    return ferry_copy(s->queue, s->y, s->host_y, y_bytes(p));
}

ferry_status spmv_restore_y(const spmv_device_arrays *s)
{
    return s->first_y ? ferry_copy(s->queue, s->y, s->first_y, y_bytes(s->problem)) : FERRY_OK;
}

ferry_status spmv_fetch_y(const spmv_device_arrays *s)
{
    return ferry_copy(s->queue, s->host_y, s->y, y_bytes(s->problem));
}

static short_text format_number(spmv_rules rules, ferry_c64 z)
{
    int digits = rules.is_single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    return rules.is_complex ? format_text("%.*g%+.*gi", digits, z.re, digits, z.im)
                            : format_text("%.*g", digits, z.re);
}

static ferry_status describe_wrong(const spmv_device_arrays *s, ferry_index i)
{
    const spmv_problem *p = s->problem;
    spmv_sum sum;
    FERRY_TRY(spmv_fetch_y(s));
    FERRY_TRY(ferry_copy(s->queue, &sum, (s->sums ? s->sums : p->sums) + i, sizeof sum));
    spmv_answer answer =
        answer_of(p->rules, sum,
                  reads_y(p->rules) ? number_at(p->rules, AS_NUMBERS(p->y), i) : (ferry_c64){0});
    short_text got = format_number(p->rules, number_at(p->rules, AS_NUMBERS(s->host_y), i));
    short_text expected = format_number(p->rules, ferry_c64_scale(answer.value, SUM_UNIT));
    short_text place = format_text("%" PRId64, p->first_row + i);
    if (p->inputs.vectors)
        place = format_text("%" PRId64 ", %" PRId64, i / p->y_steps.down % p->y_count,
                            i / p->y_steps.across % p->vectors);
    return WRONG_RESULT("y[%s] is %s, not %s", place.text, got.text, expected.text);
}

ferry_status spmv_check(const spmv_device_arrays *s)
{
    const spmv_problem *p = s->problem;
    int64_t wrong;
    if (p->inputs.checks_on_device) {
        FERRY_TRY(spmv_find_wrong_y(s->queue, ferry_range(spmv_y_elements(p)), p->rules, s->sums,
                                    AS_NUMBERS(s->first_y), AS_NUMBERS(s->y), &wrong));
    } else {
        FERRY_TRY(spmv_fetch_y(s));
        wrong = spmv_find_wrong_on_host(p->rules, spmv_y_elements(p), p->sums, p->y, s->host_y);
    }
    return wrong == INT64_MAX ? FERRY_OK : describe_wrong(s, wrong);
}
