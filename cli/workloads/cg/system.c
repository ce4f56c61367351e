#include "system.h"

#include "harness/files/matrix_source.h"
#include "harness/ranks/ranks.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* b, x and the solver's four; and the host's offsets, b and two copies of x. */
enum { DEVICE_VECTORS = 6, HOST_VECTORS = 5 };

memory_need cg_memory_need(double rows, double entries, const ferry_device *device)
{
    double vector = rows * sizeof(double);
    double csr = entries * (sizeof(int32_t) + sizeof(double)) + vector;
    bool copies_rows = !device->uses_host_memory || has_other_ranks();
    double plan = 1.25 * csr + 2 * vector;
    return (memory_need){.device = (copies_rows ? csr : 0) + plan + DEVICE_VECTORS * vector,
                         .largest_array = fmax(entries, rows) * sizeof(double),
                         .host = csr + HOST_VECTORS * vector};
}

static ferry_status require_fit(const void *context, const ferry_matrix *own)
{
    const harness *h = context;
    for (const target *on = h->targets; on < h->targets + h->target_count; on++) {
        memory_need need = cg_memory_need((double)own->rows, (double)own->entries, on->device);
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
    if (require_fit(h, own) != FERRY_OK)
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

static ferry_status sum_rows(cg_system *s)
{
    const ferry_matrix *own = &s->matrix;
    s->b = calloc((size_t)own->rows + 1, sizeof *s->b);
    if (!s->b)
        return out_of_host_memory();
    ferry_index first = own->entries ? own->cols : 0, end = 0;
    double largest = 0;
#pragma omp parallel for reduction(min : first) reduction(max : end, largest)
    for (ferry_index row = 0; row < own->rows; row++) {
        double sum = 0;
        for (int64_t k = own->row_offsets[row]; k < own->row_offsets[row + 1]; k++) {
            ferry_index column = own->columns[k];
            sum += own->values[k];
            first = column < first ? column : first;
            end = column >= end ? column + 1 : end;
        }
        s->b[row] = sum;
        largest = fmax(largest, fabs(sum));
    }
    s->first_column = first;
    s->end_column = end;
    s->largest_b = highest_of_ranks(largest);
    return check_ranks();
}

ferry_status cg_load_system(const harness *h, const char *source, const char *format, cg_system *s)
{
    *s = (cg_system){.source = source, .name = matrix_name(source)};
    const matrix_limit limit = {h->host.memory_bytes, require_fit, h};
    FERRY_TRY(load_matrix(source, format, own_rank(), rank_count(), limit, &s->matrix));
    FERRY_TRY(require_solvable(h, s));
    FERRY_TRY(narrow_offsets(s));
    s->all_entries = (ferry_index)sum_over_ranks((double)s->matrix.entries);
    return sum_rows(s);
}

void cg_free_system(cg_system *s)
{
    ferry_matrix_free(&s->matrix);
    free(s->narrow_offsets);
    free(s->b);
    *s = (cg_system){0};
}

ferry_csr cg_own_rows(const cg_system *s)
{
    ferry_csr rows = ferry_matrix_csr(&s->matrix);
    if (s->narrow_offsets) {
        rows.offset_type = FERRY_I32;
        rows.offsets = s->narrow_offsets;
    }
    return rows;
}
