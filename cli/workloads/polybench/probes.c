#include "probes.h"

#include "harness/measure.h"
#include "harness/random.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PROBES = 16, SAMPLES_IN_A_ROW = 64, SEED = 6, SERIAL_ELEMENTS = 1 << 14 };

probed_matrix dense_matrix(ferry_type type, const void *values, ferry_index rows, ferry_index cols)
{
    return (probed_matrix){type, values, rows, cols, cols, 1, -rows, cols, NULL, false};
}

probed_matrix transposed(probed_matrix m)
{
    return (probed_matrix){m.type,       m.values,   m.cols,    m.rows,     m.col_stride,
                           m.row_stride, -m.highest, -m.lowest, m.diagonal, m.adds_identity};
}

probed_matrix on_and_below(probed_matrix m, ferry_index diagonal)
{
    m.highest = diagonal;
    return m;
}

probed_matrix on_and_above(probed_matrix m, ferry_index diagonal)
{
    m.lowest = diagonal;
    return m;
}

probed_matrix plus_identity(probed_matrix m)
{
    m.adds_identity = true;
    return m;
}

probed_matrix plus_diagonal(probed_matrix m, const double *diagonal)
{
    m.diagonal = diagonal;
    return m;
}

probed_matrix zero_matrix(ferry_index order)
{
    return on_and_above(dense_matrix(FERRY_F64, NULL, order, order), order);
}

ferry_index sample_below(ferry_index limit, ferry_index key)
{
    return (ferry_index)((random_word_at(SEED, key) >> 16) % (uint64_t)limit);
}

ferry_status allocate_zeros(void *pointer_address, ferry_index count, size_t element_bytes)
{
    void *memory = calloc((size_t)count, element_bytes);
    memcpy(pointer_address, &memory, sizeof memory);
    return memory ? FERRY_OK : out_of_host_memory();
}

ferry_status expect_near(const char *array, ferry_index i, ferry_index j, double got,
                         double expected, double allowed)
{
    if (is_within(got, expected, allowed) && isfinite(expected))
        return FERRY_OK;
    return WRONG_RESULT("%s[%" PRId64 "][%" PRId64 "] is %.17g, not %.17g", array, i, j, got,
                        expected);
}

static bool is_balanced(balance b, double tolerance)
{
    return isfinite(b.squares) && is_within(b.sum, 0, tolerance * sqrt(b.squares));
}

/* One element of each probe, as a balance. */
typedef struct {
    double sum[PROBES], squares[PROBES];
} probe_row;

static inline void add_multiple(probe_row *restrict to, double factor,
                                const probe_row *restrict from)
{
    for (int p = 0; p < PROBES; p++) {
        to->sum[p] += factor * from->sum[p];
        to->squares[p] += factor * factor * from->squares[p];
    }
}

/* Each pair of probes splits the columns between them. So a large element, such as a dominant
 * diagonal, leaves the rest of its row a tight tolerance in half of the probes. */
static void draw_probes(probe_row *x, ferry_index count)
{
    for (ferry_index j = 0; j < count; j++) {
        x[j] = (probe_row){0};
        for (int pair = 0; pair < PROBES; pair += 2) {
            ferry_index key = j * PROBES + pair, choice = sample_below(4, key);
            double weight = random_real_at(SEED, key + 1);
            x[j].sum[pair + choice % 2] = choice / 2 ? weight : -weight;
            x[j].squares[pair + choice % 2] = weight * weight;
        }
    }
}

static void multiply(const probed_matrix *m, const probe_row *x, probe_row *y)
{
#pragma omp parallel for schedule(dynamic, 16) if (m->rows * m->cols > SERIAL_ELEMENTS)
    for (ferry_index i = 0; i < m->rows; i++) {
        probe_row row = {0};
        ferry_index end = i + m->highest < m->cols ? i + m->highest + 1 : m->cols;
        for (ferry_index j = i + m->lowest > 0 ? i + m->lowest : 0; j < end; j++)
            add_multiple(&row, value_at(m->type, m->values, i * m->row_stride + j * m->col_stride),
                         &x[j]);
        if (m->diagonal || m->adds_identity)
            add_multiple(&row, m->diagonal ? m->diagonal[i] : 1, &x[i]);
        y[i] = row;
    }
}

static void add_product(const probed_term *term, probe_row *x, probe_row *y, probe_row *total)
{
    int count = 1;
    while (count < MAX_FACTORS && term->factors[count].rows)
        count++;
    draw_probes(x, term->factors[count - 1].cols);
    while (count--) {
        multiply(&term->factors[count], x, y);
        probe_row *product = y;
        y = x;
        x = product;
    }
    for (ferry_index i = 0; i < term->factors->rows; i++)
        add_multiple(&total[i], term->scale, &x[i]);
}

ferry_status probe_identity(const matrix_identity *claim, double tolerance)
{
    ferry_index rows = claim->terms->factors->rows, longest = rows;
    for (int t = 0; t < MAX_TERMS; t++)
        for (int f = 0; f < MAX_FACTORS; f++)
            if (claim->terms[t].factors[f].cols > longest)
                longest = claim->terms[t].factors[f].cols;
    probe_row *total;
    FERRY_TRY(allocate_zeros(&total, 3 * longest, sizeof *total));
    for (int t = 0; t < MAX_TERMS && claim->terms[t].factors->rows; t++)
        add_product(&claim->terms[t], total + longest, total + 2 * longest, total);

    ferry_status status = FERRY_OK;
    for (ferry_index i = 0; i < rows && status == FERRY_OK; i++) {
        for (int p = 0; p < PROBES && status == FERRY_OK; p++) {
            balance b = {total[i].sum[p], total[i].squares[p]};
            if (!is_balanced(b, tolerance))
                status = WRONG_RESULT("row %" PRId64 " of %s is off by %.3g, where %.3g may be", i,
                                      claim->text, fabs(b.sum), tolerance * sqrt(b.squares));
        }
    }
    free(total);
    return status;
}

ferry_status check_parts(ferry_index count, check_part *part, const void *before, const void *after,
                         double tolerance)
{
    ferry_index failed = count;
    ferry_status status = FERRY_OK;
    short_text message = {""};
#pragma omp parallel for schedule(dynamic)
    for (ferry_index k = 0; k < count; k++) {
        ferry_status outcome = part(before, after, tolerance, k);
        if (outcome == FERRY_OK)
            continue;
#pragma omp critical
        if (k < failed) {
            failed = k;
            status = outcome;
            message = format_text("%s", ferry_error());
        }
    }
    return status == FERRY_OK ? status : ferry_fail(status, "%s", message.text);
}

typedef struct {
    const char *array;
    ferry_index cols;
    element_equation *equation;
    const void *before;
} sampling;

static ferry_status sample_row(const void *plan, const void *after, double tolerance, ferry_index i)
{
    const sampling *s = plan;
    ferry_index stride = s->cols > SAMPLES_IN_A_ROW ? s->cols / SAMPLES_IN_A_ROW : 1;
    for (ferry_index j = sample_below(stride, i); j < s->cols; j += stride) {
        balance b = s->equation(s->before, after, i, j);
        if (!is_balanced(b, tolerance))
            return WRONG_RESULT("the equation of %s[%" PRId64 "][%" PRId64
                                "] is off by %.3g, where %.3g may be",
                                s->array, i, j, fabs(b.sum), tolerance * sqrt(b.squares));
    }
    return FERRY_OK;
}

ferry_status sample_equations(const char *array, ferry_index rows, ferry_index cols,
                              element_equation *equation, const void *before, const void *after,
                              double tolerance)
{
    return check_parts(rows, sample_row, &(sampling){array, cols, equation, before}, after,
                       tolerance);
}
