#include "trial.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The margins around x and y are all ones, a NaN in every type. */
enum { MARGIN_BYTES = 256, MARGIN_FILL = 0xff };

static char unfinished[1024];

int report_unfinished_trial(void **state)
{
    (void)state;
    if (*unfinished)
        print_error("on %s: %s\n", ferry_queue_device(queue)->name, unfinished);
    *unfinished = '\0';
    return 0;
}

void note_step(const trial *t, const char *step)
{
    static const char *const types[] = {"f32", "f64", "c32", "c64"};
    const settings *s = &t->settings;
    const ferry_spmv_report *report = ferry_spmv_plan_report(t->plan);
    snprintf(unfinished, sizeof unfinished,
             "%s; %s, %" PRId64 " by %" PRId64 " with %" PRId64 " entries; %s, operation %d, "
             "%d-bit offsets, group width %d, %d units, alpha %Lg, beta %Lg; %s: %s",
             step, t->product.pattern->family, t->matrix.rows, t->matrix.cols, t->matrix.entries,
             types[s->type - FERRY_F32], s->options.operation, s->wide_offsets ? 64 : 32,
             s->options.group_width, s->options.compute_units, t->product.alpha.re,
             t->product.beta.re, report ? report->variant : s->options.strategy,
             report ? report->description : "no plan");
}

static int random_shift(int step, uint64_t *seed)
{
    return random_below(seed, 2) ? 0 : step * (int)random_below(seed, 4);
}

static place random_place(int step, uint64_t *seed)
{
    bool on_host = random_below(seed, 2);
    return (place){on_host, random_shift(step, seed)};
}

settings random_settings(const char *strategy, ferry_type type, uint64_t *seed)
{
    static const int units[] = {0, 0, 0, 1, 2, 7, 60, 132};
    int step = type == FERRY_F32 || type == FERRY_C32 ? sizeof(float) : sizeof(double);
    settings s = {.options.strategy = strategy, .type = type};
    s.options.operation = random_below(seed, 3) ? 0 : 1 + (ferry_operation)random_below(seed, 2);
    s.options.group_width = random_below(seed, 2) ? 0 : 1 << random_below(seed, 7);
    s.options.compute_units = units[random_below(seed, COUNT_OF(units))];
    s.options.cache_bytes = random_below(seed, 3) ? 0 : (size_t)256 << random_below(seed, 12);
    s.wide_offsets = random_below(seed, 2);
    s.whole = random_below(seed, 2);
    s.offsets = random_place(s.wide_offsets ? sizeof(int64_t) : sizeof(int32_t), seed);
    s.columns = random_place(sizeof(int32_t), seed);
    s.values = random_place(step, seed);
    s.x_shift = random_shift(step, seed);
    s.y_shift = random_shift(step, seed);
    return s;
}

/* The allocation ends with the array, so that a checker sees any access beyond it. An empty array
 * is NULL. */
static placed_array put(const void *data, size_t bytes, place where)
{
    placed_array array = {.on_host = where.on_host};
    if (bytes == 0)
        return array;
    size_t total = (size_t)where.shift + bytes;
    if (where.on_host)
        assert_int_equal(posix_memalign((void **)&array.allocation, 128, total), 0);
    else
        assert_ok(FERRY_NEW(queue, &array.allocation, (ferry_index)total));
    array.start = array.allocation + where.shift;
    assert_ok(ferry_copy(queue, array.start, data, bytes));
    return array;
}

static void discard(placed_array array)
{
    if (array.on_host)
        free(array.allocation);
    else
        assert_ok(ferry_free(queue, array.allocation));
}

static placed_array put_offsets(const pattern *p, const settings *s)
{
    size_t count = p->offsets ? (size_t)p->rows + 1 : 0;
    if (s->wide_offsets || count == 0)
        return put(p->offsets, count * sizeof(int64_t), s->offsets);
    int32_t *narrow = malloc(count * sizeof *narrow);
    assert_non_null(narrow);
    for (size_t i = 0; i < count; i++)
        narrow[i] = (int32_t)p->offsets[i];
    placed_array array = put(narrow, count * sizeof *narrow, s->offsets);
    free(narrow);
    return array;
}

static number random_factor(const product *p, int one_in, uint64_t *seed)
{
    int64_t kind = random_below(seed, one_in);
    return kind < 2 ? (number){kind, 0} : random_number(p->values.type, p->whole, seed);
}

static void draw_numbers(product *p, uint64_t *seed)
{
    randomize(p->values, p->whole, seed);
    randomize(p->x, p->whole, seed);
    randomize(p->y, p->whole, seed);
    p->alpha = random_factor(p, 10, seed);
    p->beta = random_factor(p, 4, seed);
}

void plan_again(trial *t)
{
    ferry_spmv_plan_destroy(t->plan);
    t->plan = NULL;
    note_step(t, "planning");
    assert_ok(ferry_spmv_plan_create(queue, &t->matrix, &t->settings.options, &t->plan));
    const ferry_spmv_report *report = ferry_spmv_plan_report(t->plan);
    assert_string_equal(report->strategy, t->settings.options.strategy);
    if (strcmp(report->strategy, "auto") != 0)
        assert_ptr_equal(strstr(report->variant, report->strategy), report->variant);
}

trial begin_trial(const pattern *p, settings chosen, uint64_t *seed)
{
    bool transposed = chosen.options.operation != FERRY_NO_TRANSPOSE;
    trial t = {.settings = chosen};
    t.product = (product){.pattern = p,
                          .operation = chosen.options.operation,
                          .values = new_numbers(chosen.type, p->entries),
                          .x = new_numbers(chosen.type, transposed ? p->rows : p->cols),
                          .y = new_numbers(chosen.type, transposed ? p->cols : p->rows),
                          .whole = chosen.whole};
    t.result = new_numbers(chosen.type, t.product.y.count);
    draw_numbers(&t.product, seed);
    t.offsets = put_offsets(p, &chosen);
    t.columns = put(p->columns, (size_t)p->entries * sizeof(int32_t), chosen.columns);
    t.values = put(t.product.values.data, bytes_of(chosen.type, p->entries), chosen.values);
    t.matrix = (ferry_csr){.rows = p->rows,
                           .cols = p->cols,
                           .entries = p->entries,
                           .offset_type = chosen.wide_offsets ? FERRY_I64 : FERRY_I32,
                           .value_type = chosen.type,
                           .offsets = t.offsets.start,
                           .columns = (void *)t.columns.start,
                           .values = t.values.start};
    plan_again(&t);
    return t;
}

void end_trial(trial *t)
{
    ferry_spmv_plan_destroy(t->plan);
    discard(t->offsets);
    discard(t->columns);
    discard(t->values);
    free(t->product.values.data);
    free(t->product.x.data);
    free(t->product.y.data);
    free(t->result.data);
    *unfinished = '\0';
}

void refresh_trial(trial *t, const place *to, uint64_t *seed)
{
    t->product.whole = !t->product.whole;
    draw_numbers(&t->product, seed);
    note_step(t, "refreshing");
    size_t bytes = bytes_of(t->settings.type, t->matrix.entries);
    placed_array old = t->values;
    if (to)
        t->values = put(t->product.values.data, bytes, *to);
    else
        assert_ok(ferry_copy(queue, old.start, t->product.values.data, bytes));
    t->matrix.values = t->values.start;
    assert_ok(ferry_spmv_refresh(t->plan, t->values.start));
    if (to)
        discard(old);
}

static ferry_status call(const trial *t, const void *x, void *y)
{
    ferry_c64 a = {(double)t->product.alpha.re, (double)t->product.alpha.im};
    ferry_c64 b = {(double)t->product.beta.re, (double)t->product.beta.im};
    switch (t->settings.type) {
    case FERRY_F32:
        return ferry_spmv_f32(t->plan, (float)a.re, x, (float)b.re, y);
    case FERRY_F64:
        return ferry_spmv_f64(t->plan, a.re, x, b.re, y);
    case FERRY_C32:
        return ferry_spmv_c32(t->plan, (ferry_c32){(float)a.re, (float)a.im}, x,
                              (ferry_c32){(float)b.re, (float)b.im}, y);
    default:
        return ferry_spmv_c64(t->plan, a, x, b, y);
    }
}

typedef struct {
    char *host;
    size_t start, bytes, total;
    placed_array device;
} framed_vector;

static framed_vector frame(numbers vector, int shift)
{
    framed_vector v = {.start = MARGIN_BYTES + (size_t)shift,
                       .bytes = bytes_of(vector.type, vector.count)};
    v.total = v.start + v.bytes + MARGIN_BYTES;
    v.host = malloc(v.total);
    assert_non_null(v.host);
    memset(v.host, MARGIN_FILL, v.total);
    memcpy(v.host + v.start, vector.data, v.bytes);
    v.device = put(v.host, v.total, (place){0});
    return v;
}

static void multiply(const trial *t, numbers result)
{
    framed_vector x = frame(t->product.x, t->settings.x_shift);
    framed_vector y = frame(t->product.y, t->settings.y_shift);
    assert_ok(call(t, x.bytes ? x.device.start + x.start : NULL, y.device.start + y.start));
    assert_ok(ferry_copy(queue, y.host, y.device.start, y.total));
    for (size_t k = 0; k < MARGIN_BYTES; k++) {
        assert_int_equal((unsigned char)y.host[y.start - 1 - k], MARGIN_FILL);
        assert_int_equal((unsigned char)y.host[y.start + y.bytes + k], MARGIN_FILL);
    }
    memcpy(result.data, y.host + y.start, y.bytes);
    discard(x.device);
    discard(y.device);
    free(x.host);
    free(y.host);
}

void check_product(trial *t)
{
    note_step(t, "multiplying");
    multiply(t, t->result);
    assert_product(&t->product, t->result);
}

void check_same_bits(trial *t)
{
    note_step(t, "repeating");
    numbers again = new_numbers(t->result.type, t->result.count);
    multiply(t, again);
    assert_true(memcmp(again.data, t->result.data, bytes_of(again.type, again.count)) == 0);
    free(again.data);
}
