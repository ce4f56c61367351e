#include "system.h"

#include "harness/files/matrix_source.h"
#include "harness/ranks/ranks.h"
#include "vectors.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* b, x and the solver's four; and the host's offsets, b and two copies of x. */
enum { DEVICE_VECTORS = 6, HOST_VECTORS = 5 };

memory_need cg_memory_need(const cg_inputs *inputs, double rows, double entries,
                           const ferry_device *device)
{
    double number = inputs->is_single ? sizeof(float) : sizeof(double);
    double vector = rows * number, host_vector = rows * sizeof(double);
    double csr = entries * (sizeof(int32_t) + number) + host_vector;
    /* The check needs the values as they were read. */
    double originals = inputs->is_single ? entries * sizeof(double) : 0;
    bool copies_rows = !device->uses_host_memory || has_other_ranks();
    double plan = 1.25 * csr + 2 * vector, guesses = inputs->guess_path ? 1 : 0;
    return (memory_need){.device =
                             (copies_rows ? csr : 0) + plan + (DEVICE_VECTORS + guesses) * vector,
                         .largest_array = fmax(entries * number, host_vector),
                         .host = csr + originals + (HOST_VECTORS + guesses) * host_vector};
}

typedef struct {
    const harness *h;
    const cg_inputs *inputs;
} fit_context;

static ferry_status require_fit(const void *context, const ferry_matrix *own)
{
    const fit_context *to = context;
    const harness *h = to->h;
    for (const target *on = h->targets; on < h->targets + h->target_count; on++) {
        memory_need need =
            cg_memory_need(to->inputs, (double)own->rows, (double)own->entries, on->device);
        if (require_memory(&h->host, on, need) != FERRY_OK)
            return ferry_fail(FERRY_ERROR_MEMORY, "solving %" PRId64 " rows %s", own->rows,
                              ferry_error());
    }
    return FERRY_OK;
}

static ferry_status require_solvable(const harness *h, const cg_system *s)
{
    const ferry_matrix *own = &s->matrix;
    if (own->is_complex)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s is complex, and cg needs a real matrix",
                          s->source);
    if (s->matrix.all_rows != own->cols)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s is %" PRId64 " x %" PRId64 ", and cg needs a square matrix",
                          s->source, s->matrix.all_rows, own->cols);
    if (require_fit(&(fit_context){h, &s->inputs}, own) != FERRY_OK)
        return ferry_fail(FERRY_ERROR_MEMORY, "%s: %s", s->source, ferry_error());
    return FERRY_OK;
}

static ferry_status narrow_offsets(cg_system *s)
{
    const ferry_matrix *own = &s->matrix;
    if (own->entries > INT32_MAX)
        return FERRY_OK;
    s->narrow_offsets = calloc((size_t)own->rows + 1, sizeof *s->narrow_offsets);
    if (!s->narrow_offsets)
        return out_of_host_memory();
    for (ferry_index row = 0; row <= own->rows; row++)
        s->narrow_offsets[row] = (int32_t)own->row_offsets[row];
    return FERRY_OK;
}

static void find_columns(cg_system *s)
{
    const ferry_matrix *own = &s->matrix;
    ferry_index first = own->entries ? own->cols : 0, end = 0;
#pragma omp parallel for reduction(min : first) reduction(max : end)
    for (ferry_index k = 0; k < own->entries; k++) {
        ferry_index column = own->columns[k];
        first = column < first ? column : first;
        end = column >= end ? column + 1 : end;
    }
    s->first_column = first;
    s->end_column = end;
}

static ferry_status sum_rows(cg_system *s)
{
    const ferry_matrix *own = &s->matrix;
    s->b = calloc((size_t)own->rows + 1, sizeof *s->b);
    if (!s->b)
        return out_of_host_memory();
#pragma omp parallel for
    for (ferry_index row = 0; row < own->rows; row++) {
        double sum = 0;
        for (int64_t k = own->row_offsets[row]; k < own->row_offsets[row + 1]; k++)
            sum += own->values[k];
        s->b[row] = sum;
    }
    return FERRY_OK;
}

/* In magnitude, and of all ranks. */
static double largest_of(const double *numbers, ferry_index count)
{
    double largest = 0;
#pragma omp parallel for reduction(max : largest)
    for (ferry_index i = 0; i < count; i++)
        largest = fmax(largest, fabs(numbers[i]));
    return highest_of_ranks(largest);
}

/* What is not finite is left for the solver to report, as in doubles. */
static ferry_status require_float_range(const char *name, double largest, double least)
{
    FERRY_TRY(check_ranks());
    bool is_too_large = largest > FLT_MAX && isfinite(largest);
    if (!is_too_large && (largest == 0 || largest >= least))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "the largest magnitude in %s is %g, which is too %s for f32; use --type f64",
                      name, largest, is_too_large ? "large" : "small");
}

static ferry_status round_values(cg_system *s)
{
    const ferry_matrix *own = &s->matrix;
    const cg_inputs *inputs = &s->inputs;
    FERRY_TRY(require_float_range(s->source, largest_of(own->values, own->entries), FLT_MIN));
    FERRY_TRY(require_float_range(inputs->b_path ? inputs->b_path : "A 1", s->largest_b, FLT_MIN));
    if (s->guess)
        FERRY_TRY(require_float_range(inputs->guess_path, largest_of(s->guess, own->rows), 0));
    s->single_values = cg_round_to_floats(own->values, own->entries);
    return s->single_values ? FERRY_OK : out_of_host_memory();
}

static ferry_status read_vector(const harness *h, const cg_system *s, const char *path,
                                double **elements)
{
    clear_progress();
    return cg_read_vector(path, h->host.memory_bytes, &s->matrix, elements);
}

ferry_status cg_read_system(const harness *h, const char *source, const cg_inputs *inputs,
                            cg_system *s)
{
    *s = (cg_system){.source = source, .inputs = *inputs, .name = matrix_name(source)};
    const matrix_limit limit = {h->host.memory_bytes, require_fit, &(fit_context){h, inputs}};
    FERRY_TRY(load_matrix(source, inputs->format, own_rank(), rank_count(), limit, &s->matrix));
    FERRY_TRY(require_solvable(h, s));
    FERRY_TRY(narrow_offsets(s));
    find_columns(s);
    s->all_entries = (ferry_index)sum_over_ranks((double)s->matrix.entries);
    FERRY_TRY(inputs->b_path ? read_vector(h, s, inputs->b_path, &s->b) : sum_rows(s));
    if (inputs->guess_path)
        FERRY_TRY(read_vector(h, s, inputs->guess_path, &s->guess));
    s->largest_b = largest_of(s->b, s->matrix.rows);
    return inputs->is_single ? round_values(s) : check_ranks();
}

ferry_status cg_load_system(const harness *h, const char *source, const char *format, cg_system *s)
{
    return cg_read_system(h, source, &(cg_inputs){.format = format}, s);
}

void cg_free_system(cg_system *s)
{
    ferry_matrix_free(&s->matrix);
    free(s->narrow_offsets);
    free(s->single_values);
    free(s->b);
    free(s->guess);
    *s = (cg_system){0};
}

ferry_csr cg_own_rows(const cg_system *s)
{
    ferry_csr rows = ferry_matrix_csr(&s->matrix);
    if (s->narrow_offsets) {
        rows.offset_type = FERRY_I32;
        rows.offsets = s->narrow_offsets;
    }
    if (s->single_values) {
        rows.value_type = FERRY_F32;
        rows.values = s->single_values;
    }
    return rows;
}
