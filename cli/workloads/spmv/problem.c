#include "problem.h"

#include "io/matrix_file.h"
#include "io/vector_file.h"
#include "matrix/generate.h"
#include "measure.h"
#include "random.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SEED_X = 4 };

bool spmv_is_source(const char *name)
{
    for (const char *const *ending = ferry_matrix_endings; *ending; ending++)
        if (has_ending(name, *ending))
            return true;
    return ferry_is_generator(name) || !strcmp(name, "-");
}

size_t spmv_problem_bytes(const spmv_problem *problem)
{
    const ferry_matrix *a = &problem->matrix;
    return (size_t)a->entries * (sizeof *a->columns + sizeof *a->values) +
           (size_t)a->rows * sizeof *a->row_offsets +
           (size_t)(a->cols + 3 * a->rows) * sizeof(double);
}

/* A row of k entries, summed in any order, rounds at most k + 2 times on any path, each time by
 * half an epsilon or by an underflow. So does this loop, and one more covers second-order terms. */
static void solve_serially(spmv_problem *p)
{
    const ferry_matrix *a = &p->matrix;
    for (ferry_index row = 0; row < a->rows; row++) {
        double sum = 0, rounding = 0;
        for (int64_t k = a->row_offsets[row]; k < a->row_offsets[row + 1]; k++) {
            double term = a->values[k] * p->x[a->columns[k]];
            sum += term;
            rounding += DBL_EPSILON * fabs(term);
        }
        double kept = p->beta == 0 ? 0 : p->beta * p->y[row];
        double steps = (double)(a->row_offsets[row + 1] - a->row_offsets[row] + 3);
        double underflow = fmax(1, fabs(p->alpha)) * DBL_MIN;
        p->expected[row] = p->alpha * sum + kept;
        p->tolerance[row] =
            steps * (fabs(p->alpha) * rounding + DBL_EPSILON * fabs(kept) + underflow);
    }
}

static ferry_status make_vectors(spmv_problem *p, const spmv_inputs *inputs)
{
    ferry_index rows = p->matrix.rows, cols = p->matrix.cols;
    p->x = calloc((size_t)cols + 1, sizeof(double));
    p->y = calloc((size_t)rows + 1, sizeof(double));
    p->expected = calloc((size_t)rows + 1, sizeof(double));
    p->tolerance = calloc((size_t)rows + 1, sizeof(double));
    if (!p->x || !p->y || !p->expected || !p->tolerance)
        return out_of_host_memory();
    for (ferry_index j = 0; j < cols; j++)
        p->x[j] = inputs->random_x ? random_real_at(SEED_X, j) : 1 + (double)(j % 7) / 8;
    if (inputs->x_path)
        FERRY_TRY(ferry_read_vector(inputs->x_path, cols, p->x));
    if (inputs->y_path)
        FERRY_TRY(ferry_read_vector(inputs->y_path, rows, p->y));
    solve_serially(p);
    return FERRY_OK;
}

ferry_status spmv_load_problem(const char *source, const spmv_inputs *inputs, size_t memory_limit,
                               spmv_problem *problem)
{
    *problem = (spmv_problem){.alpha = inputs->alpha, .beta = inputs->beta};
    if (ferry_is_generator(source)) {
        problem->name = format_text("%s", source);
        show_progress("generating %s", source);
        FERRY_TRY(ferry_matrix_generate(source, memory_limit, &problem->matrix));
    } else {
        bool piped = !strcmp(source, "-");
        problem->name = file_stem(piped ? "stdin" : source, ferry_matrix_endings);
        if (piped)
            clear_progress();
        else
            show_progress("reading %s", source);
        FERRY_TRY(ferry_read_matrix(source, NULL, memory_limit, &problem->matrix, NULL));
        if (problem->matrix.is_complex)
            return ferry_fail(FERRY_ERROR_FILE, "%s: complex values are not supported", source);
    }
    if (spmv_problem_bytes(problem) > memory_limit) {
        short_text needed = format_bytes((double)spmv_problem_bytes(problem));
        short_text room = format_bytes((double)memory_limit);
        return ferry_fail(FERRY_ERROR_MEMORY,
                          "%s: needs %s of memory with its vectors, but the host can spare %s",
                          source, needed.text, room.text);
    }
    return make_vectors(problem, inputs);
}

void spmv_free_problem(spmv_problem *problem)
{
    ferry_matrix_free(&problem->matrix);
    free(problem->x);
    free(problem->y);
    free(problem->expected);
    free(problem->tolerance);
    *problem = (spmv_problem){0};
}

static bool row_is_right(double got, double expected, double tolerance)
{
    if (isnan(expected))
        return isnan(got);
    if (isinf(expected))
        return got == expected;
    return isfinite(got) && is_within(got, expected, tolerance);
}

ferry_status spmv_check_rows(const spmv_problem *problem, const double *got)
{
    for (ferry_index row = 0; row < problem->matrix.rows; row++)
        if (!row_is_right(got[row], problem->expected[row], problem->tolerance[row]))
            return WRONG_RESULT("y[%" PRId64 "] is %.17g, not %.17g", row, got[row],
                                problem->expected[row]);
    return FERRY_OK;
}
