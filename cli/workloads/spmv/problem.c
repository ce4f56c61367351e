#include "problem.h"

#include "harness/machine.h"
#include "harness/random.h"
#include "harness/ranks/ranks.h"
#include "reference.h"
#include <ferry/matrix.h>

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SEED_X = 4, LEAST_BYTES_FOR_HUGE_PAGES = 4 << 20 };

bool spmv_is_source(const char *name)
{
    return has_matrix_ending(name) || is_generator(name) || !strcmp(name, "-");
}

static bool is_complex_type(ferry_type type)
{
    return type == FERRY_C32 || type == FERRY_C64;
}

static bool overflows_single(ferry_c64 z)
{
    return (isfinite(z.re) && isinf((float)z.re)) || (isfinite(z.im) && isinf((float)z.im));
}

static ferry_status take_factor(const char *flag, ferry_type type, spmv_rules rules,
                                ferry_c64 *factor)
{
    if (factor->im != 0 && !rules.is_complex)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--%s is complex, so it needs --type c32 or c64",
                          flag);
    if (!rules.is_single)
        return FERRY_OK;
    if (overflows_single(*factor))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--%s is too large for %s", flag,
                          ferry_type_name(type));
    *factor = ferry_c64_make((float)factor->re, (float)factor->im);
    return FERRY_OK;
}

static bool keeps_imaginary_parts(const spmv_problem *p)
{
    return p->file_matrix.is_complex && !p->inputs.takes_real_parts;
}

static spmv_steps steps_of(const spmv_problem *p, ferry_index length)
{
    return p->inputs.order == FERRY_ROW_MAJOR ? (spmv_steps){p->vectors, 1}
                                              : (spmv_steps){1, length};
}

void spmv_settle_sizes(spmv_problem *p)
{
    const spmv_inputs *inputs = &p->inputs;
    const ferry_matrix *a = &p->file_matrix;
    ferry_type type = keeps_imaginary_parts(p) ? FERRY_C64 : FERRY_F64;
    if (inputs->has_type)
        type = inputs->type;
    bool is_wide = inputs->wants_wide_offsets || a->entries > INT32_MAX;
    p->matrix = (ferry_csr){.rows = a->rows,
                            .cols = a->cols,
                            .entries = a->entries,
                            .offset_type = is_wide ? FERRY_I64 : FERRY_I32,
                            .value_type = type};
    bool is_transposed = inputs->operation != FERRY_NO_TRANSPOSE;
    p->x.count = p->x_count = is_transposed ? a->rows : a->cols / rank_count();
    p->y_count = is_transposed ? a->cols : a->rows;
    p->vectors = inputs->vectors ? inputs->vectors : 1;
    p->x_steps = steps_of(p, p->x_count);
    p->y_steps = steps_of(p, p->y_count);
    p->rules = (spmv_rules){inputs->alpha, inputs->beta, type == FERRY_F32 || type == FERRY_C32,
                            is_complex_type(type), inputs->operation == FERRY_CONJUGATE_TRANSPOSE};
}

/* The x of a square matrix is split as its rows are, which keeps the diagonal out of messages. */
static void divide_x(spmv_problem *p)
{
    const ferry_matrix *a = &p->file_matrix;
    bool is_square = a->cols == p->all_rows;
    ferry_index first = is_square ? p->first_row : a->cols * own_rank() / rank_count();
    ferry_index end = is_square ? first + a->rows : a->cols * (own_rank() + 1) / rank_count();
    p->x_first = first;
    p->x_count = end - first;
    for (ferry_index k = 0; k < a->entries; k++) {
        first = a->columns[k] < first ? a->columns[k] : first;
        end = a->columns[k] >= end ? a->columns[k] + 1 : end;
    }
    p->x = (array_run){NULL, first, end - first};
}

static ferry_status read_own_rows(spmv_problem *p, matrix_limit limit)
{
    FERRY_TRY(
        load_matrix(p->source, p->inputs.format, own_rank(), rank_count(), limit, &p->file_matrix));
    double entries = (double)p->file_matrix.entries;
    FERRY_TRY(combine_over_ranks(RANKS_SUM, &entries, 1));
    p->all_entries = (ferry_index)entries;
    p->all_rows = p->file_matrix.all_rows;
    p->first_row = p->file_matrix.first_row;
    spmv_settle_sizes(p);
    if (has_other_ranks())
        divide_x(p);
    return FERRY_OK;
}

ferry_status spmv_read_problem(const char *source, const spmv_inputs *inputs, matrix_limit limit,
                               spmv_problem *p)
{
    *p = (spmv_problem){.source = source, .name = matrix_name(source), .inputs = *inputs};
    FERRY_TRY(read_own_rows(p, limit));
    ferry_type type = p->matrix.value_type;
    if (keeps_imaginary_parts(p) && !is_complex_type(type))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s is complex, but --type is %s: give c32 or c64, or add --real-parts",
                          source, ferry_type_name(type));
    FERRY_TRY(take_factor("alpha", type, p->rules, &p->rules.alpha));
    return take_factor("beta", type, p->rules, &p->rules.beta);
}

double spmv_csr_bytes(const ferry_csr *a)
{
    return (double)(a->rows + 1) * (double)ferry_type_bytes(a->offset_type) +
           (double)a->entries * (double)(sizeof(int32_t) + ferry_type_bytes(a->value_type));
}

double spmv_problem_bytes(const spmv_problem *p)
{
    double numbers =
        (double)(p->vectors *
                 (p->x.count + (reads_y(p->rules) || p->inputs.y_path ? p->y_count : 0)));
    return spmv_csr_bytes(&p->matrix) + numbers * (double)ferry_type_bytes(p->matrix.value_type) +
           (p->inputs.checks_on_device ? 0 : (double)spmv_y_elements(p) * sizeof(spmv_sum));
}

static ferry_type file_type(const spmv_problem *p)
{
    return p->file_matrix.is_complex ? FERRY_C64 : FERRY_F64;
}

static bool converts_values(const spmv_problem *p)
{
    return p->matrix.value_type != file_type(p) ||
           p->file_matrix.is_complex != keeps_imaginary_parts(p);
}

static bool is_interleaved(const spmv_problem *p)
{
    return p->vectors > 1 && p->inputs.order == FERRY_ROW_MAJOR;
}

double spmv_completing_bytes(const spmv_problem *p)
{
    const ferry_csr *a = &p->matrix;
    double old_offsets = a->offset_type == FERRY_I64 ? 0 : (double)(a->rows + 1) * sizeof(int64_t);
    double old_values =
        converts_values(p) ? (double)a->entries * (double)ferry_type_bytes(file_type(p)) : 0;
    /* A block from a file is held twice while it is put in rows. */
    double in_file = p->inputs.x_path && is_interleaved(p) ? (double)(p->x_count * p->vectors) : 0;
    if (p->inputs.y_path && is_interleaved(p))
        in_file = fmax(in_file, (double)spmv_y_elements(p));
    return fmax(spmv_csr_bytes(a) + fmax(old_offsets, old_values),
                spmv_problem_bytes(p) + in_file * (double)ferry_type_bytes(a->value_type));
}

/* Large arrays get huge pages, as those of libferry-matrix do. */
static ferry_status new_array(void *pointer_address, ferry_index count, size_t element_bytes)
{
    size_t bytes = (size_t)(count ? count : 1) * element_bytes;
    char *array = malloc(bytes);
    memcpy(pointer_address, &array, sizeof array);
    size_t lead = (uintptr_t)array % (size_t)sysconf(_SC_PAGESIZE);
    if (array && bytes >= LEAST_BYTES_FOR_HUGE_PAGES)
        madvise(array - lead, lead + bytes, MADV_HUGEPAGE);
    return array ? FERRY_OK : out_of_host_memory();
}

/* From `count` numbers that lie `stride` doubles apart, to the problem's type. */
static ferry_status convert(const spmv_problem *p, ferry_index count, const double *from,
                            ferry_index stride, bool with_imaginary_parts, void *to)
{
    const spmv_rules rules = p->rules;
    ferry_index too_large = count;
#pragma omp parallel for reduction(min : too_large)
    for (ferry_index i = 0; i < count; i++) {
        ferry_c64 z = {from[stride * i], with_imaginary_parts ? from[stride * i + 1] : 0};
        if (rules.is_single && overflows_single(z) && i < too_large)
            too_large = i;
        set_number(rules, AS_NUMBERS(to), i, z);
    }
    if (too_large == count)
        return FERRY_OK;
    const double *parts = from + stride * too_large;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "%s holds %g, which is too large for %s", p->source,
                      parts[!overflows_single(ferry_c64_make(parts[0], 0))],
                      ferry_type_name(p->matrix.value_type));
}

static ferry_status take_offsets(spmv_problem *p)
{
    int64_t *wide = p->file_matrix.row_offsets;
    if (p->matrix.offset_type == FERRY_I64) {
        p->matrix.offsets = wide;
    } else {
        int32_t *narrow;
        FERRY_TRY(new_array(&narrow, p->matrix.rows + 1, sizeof *narrow));
#pragma omp parallel for
        for (ferry_index row = 0; row <= p->matrix.rows; row++)
            narrow[row] = (int32_t)wide[row];
        p->matrix.offsets = narrow;
        free(wide);
    }
    p->file_matrix.row_offsets = NULL;
    return FERRY_OK;
}

static ferry_status take_entries(spmv_problem *p)
{
    ferry_matrix *from = &p->file_matrix;
    ferry_csr *to = &p->matrix;
    to->columns = from->columns;
    from->columns = NULL;
    if (converts_values(p)) {
        FERRY_TRY(new_array(&to->values, to->entries, ferry_type_bytes(to->value_type)));
        FERRY_TRY(convert(p, to->entries, from->values, from->is_complex ? 2 : 1,
                          keeps_imaginary_parts(p), (void *)to->values));
        free(from->values);
    } else {
        to->values = from->values;
    }
    from->values = NULL;
    return FERRY_OK;
}

/* A new array, in which the `lines` runs of `length` numbers have become columns. */
static ferry_status transpose(const spmv_problem *p, const char *from, ferry_index lines,
                              ferry_index length, void **transposed)
{
    const size_t bytes = ferry_type_bytes(p->matrix.value_type);
    FERRY_TRY(new_array(transposed, lines * length, bytes));
    char *to = *transposed;
    for (ferry_index line = 0; line < lines; line++)
        for (ferry_index i = 0; i < length; i++, from += bytes)
            memcpy(to + (size_t)(i * lines + line) * bytes, from, bytes);
    return FERRY_OK;
}

ferry_status spmv_write_y(const spmv_problem *p, void *y, const char *path)
{
    ferry_vector all = {p->matrix.value_type, spmv_y_elements(p), y};
    if (!is_interleaved(p))
        return ferry_vector_write(path, &all);
    FERRY_TRY(transpose(p, y, p->y_count, p->vectors, &all.values));
    ferry_status status = ferry_vector_write(path, &all);
    free(all.values);
    return status;
}

static ferry_status read_block(const spmv_problem *p, const char *path, ferry_index length,
                               void **values)
{
    ferry_vector all = {p->matrix.value_type, length * p->vectors, NULL};
    FERRY_TRY(ferry_vector_read(path, SIZE_MAX, &all));
    *values = all.values;
    if (!is_interleaved(p))
        return FERRY_OK;
    ferry_status status = transpose(p, all.values, p->vectors, length, values);
    free(all.values);
    return status;
}

/* Keeps `count` of the file's `all` elements, from `first`. */
static ferry_status read_vector(const spmv_problem *p, const char *path, ferry_index all,
                                ferry_index first, ferry_index count, void **values)
{
    if (!has_other_ranks())
        return read_block(p, path, count, values);
    ferry_vector vector = {p->matrix.value_type, all, NULL};
    FERRY_TRY(ferry_vector_read(path, SIZE_MAX, &vector));
    *values = vector.values;
    if (count == vector.count)
        return FERRY_OK;
    size_t bytes = ferry_type_bytes(vector.type);
    ferry_status status = new_array(values, count, bytes);
    if (status == FERRY_OK)
        memcpy(*values, (char *)vector.values + (size_t)first * bytes, (size_t)count * bytes);
    free(vector.values);
    return status;
}

static ferry_status make_x(spmv_problem *p)
{
    array_run *x = &p->x;
    if (p->inputs.x_path)
        return read_vector(p, p->inputs.x_path, p->matrix.cols, x->first, x->count, &x->elements);
    FERRY_TRY(
        new_array(&x->elements, x->count * p->vectors, ferry_type_bytes(p->matrix.value_type)));
    /* A file's x has a number for each column, which suits a transpose only if that is square. */
    bool fits = p->inputs.operation == FERRY_NO_TRANSPOSE || p->all_rows == p->matrix.cols;
    bool wants_file_x = p->file_matrix.x && !p->inputs.has_random_x && p->vectors == 1;
    if (wants_file_x && fits)
        return convert(p, x->count, p->file_matrix.x + x->first, 1, false, x->elements);
    if (wants_file_x)
        print_warning("%s: its x does not fit the transpose, so the default x is used", p->source);
#pragma omp parallel for
    for (ferry_index j = x->first; j < x->first + x->count; j++) {
        for (ferry_index k = 0; k < p->vectors; k++) {
            double re = p->inputs.has_random_x ? random_real_at(SEED_X, j + k * x->count)
                                               : default_x(j + k) + (double)k;
            set_number(p->rules, AS_NUMBERS(x->elements),
                       place_in_block(p->x_steps, j - x->first, k), ferry_c64_make(re, 0));
        }
    }
    return FERRY_OK;
}

static ferry_status make_y(spmv_problem *p)
{
    if (p->inputs.y_path)
        return read_vector(p, p->inputs.y_path, p->all_rows, p->first_row, p->y_count, &p->y);
    if (!reads_y(p->rules))
        return FERRY_OK;
    p->y = calloc((size_t)spmv_y_elements(p) + 1, ferry_type_bytes(p->matrix.value_type));
    return p->y ? FERRY_OK : out_of_host_memory();
}

ferry_status spmv_complete_problem(spmv_problem *p)
{
    FERRY_TRY(take_offsets(p));
    FERRY_TRY(take_entries(p));
    FERRY_TRY(make_x(p));
    free(p->file_matrix.x);
    p->file_matrix.x = NULL;
    FERRY_TRY(make_y(p));
    if (p->inputs.checks_on_device)
        return FERRY_OK;
    FERRY_TRY(new_array(&p->sums, spmv_y_elements(p), sizeof *p->sums));
    spmv_sum_on_host(p->rules, p->inputs.operation, &p->matrix,
                     (spmv_block){p->x, p->vectors, p->x_steps, p->y_steps}, p->sums);
    return FERRY_OK;
}

ferry_status spmv_load_problem(const char *source, const spmv_inputs *inputs, size_t memory_limit,
                               spmv_problem *p)
{
    FERRY_TRY(spmv_read_problem(source, inputs, (matrix_limit){.bytes = memory_limit}, p));
    FERRY_TRY(check_matrix_memory(spmv_completing_bytes(p), memory_limit));
    return spmv_complete_problem(p);
}

void spmv_free_problem(spmv_problem *p)
{
    ferry_matrix_free(&p->file_matrix);
    free((void *)p->matrix.offsets);
    free((void *)p->matrix.columns);
    free((void *)p->matrix.values);
    free(p->x.elements);
    free(p->y);
    free(p->sums);
    *p = (spmv_problem){0};
}
