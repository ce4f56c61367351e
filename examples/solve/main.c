/* solve [MATRIX] solves A x = 1 for a symmetric positive definite A, such as bcsstk01.mtx.gz. */
#include <ferry/cg.h>
#include <ferry/matrix.h>

#include <stdio.h>

static ferry_matrix a;
static ferry_queue *queue;
static ferry_spmv_plan *plan;
static ferry_cg *solver;
static double *b, *x;

static ferry_status solve(const char *source, const ferry_cg_report **report)
{
    FERRY_TRY(ferry_matrix_read(source, NULL, &a));
    FERRY_TRY(ferry_open("auto", &queue));
    const ferry_csr csr = ferry_matrix_csr(&a);
    FERRY_TRY(ferry_spmv_plan_create(queue, &csr, NULL, &plan));
    FERRY_TRY(
        ferry_cg_create(plan, &(ferry_cg_options){.preconditioner = FERRY_CG_JACOBI}, &solver));
    FERRY_TRY(FERRY_NEW(queue, &b, a.rows));
    FERRY_TRY(FERRY_NEW(queue, &x, a.rows));
    FERRY_TRY(ferry_fill(queue, b, a.rows, &(double){1}, sizeof *b));
    return ferry_cg_solve_f64(solver, b, x, 1e-8, 10 * a.rows, report);
}

int main(int argc, char **argv)
{
    const char *source = argc > 1 ? argv[1] : "gen:stencil7:6:spd";
    const ferry_cg_report *report = NULL;
    ferry_status status = solve(source, &report);
    bool correct = status == FERRY_OK && report->solved; /* by the true residual of the final x */
    if (status == FERRY_OK)
        printf("%s on %s: %s: %s\n", source, ferry_queue_device(queue)->name, report->description,
               correct ? "correct" : "WRONG");
    else
        fprintf(stderr, "solve: %s\n", ferry_error());
    ferry_cg_destroy(solver);
    ferry_spmv_plan_destroy(plan);
    ferry_free(queue, b);
    ferry_free(queue, x);
    ferry_close(queue);
    ferry_matrix_free(&a);
    return correct ? 0 : 1;
}
