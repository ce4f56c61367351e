/* Chooses a solution, works out its right-hand side, and sees whether the solver finds it again. */
#include "poisson.h"
#include "solver.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_SIDE = 30, MAX_SIDE = 20000 };
static const double TOLERANCE = 1e-12;

static void *allocate(ferry_index count, size_t element_bytes)
{
    void *memory = calloc((size_t)count, element_bytes);
    if (!memory) {
        fputs("cg: out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

static double relative_error(ferry_index count, const double *found, const double *exact)
{
    double error = 0, size = 0;
    for (ferry_index i = 0; i < count; i++) {
        error += (found[i] - exact[i]) * (found[i] - exact[i]);
        size += exact[i] * exact[i];
    }
    return sqrt(error / size);
}

static ferry_status run(ferry_queue *queue, int side, bool *correct)
{
    ferry_index rows = (ferry_index)side * side, iterations;
    matrix a = {rows, allocate(rows + 1, sizeof *a.offsets),
                allocate(MAX_ROW_LENGTH * rows, sizeof *a.columns),
                allocate(MAX_ROW_LENGTH * rows, sizeof *a.values)};
    double *exact = allocate(rows, sizeof *exact), *b = allocate(rows, sizeof *b);
    double *x = allocate(rows, sizeof *x);

    assemble_poisson(side, &a);
    for (ferry_index i = 0; i < rows; i++)
        exact[i] = 1 + sin((double)i);
    apply_poisson(side, exact, b);

    ferry_status status = solve(queue, &a, b, TOLERANCE, x, &iterations);
    if (status == FERRY_OK) {
        /* The error is at most the residual times the condition number, which is below this. */
        double condition = (side + 1.0) * (side + 1.0), error = relative_error(rows, x, exact);
        *correct = error <= condition * TOLERANCE;
        printf("cg on %s: %" PRId64 " unknowns, %" PRId64 " iterations, error %.1e: %s\n",
               ferry_queue_device(queue)->name, rows, iterations, error,
               *correct ? "correct" : "WRONG");
    }
    free(a.offsets);
    free(a.columns);
    free(a.values);
    free(exact);
    free(b);
    free(x);
    return status;
}

int main(int argc, char **argv)
{
    char *rest = NULL;
    long side = argc > 1 ? strtol(argv[1], &rest, 10) : DEFAULT_SIDE;
    if (argc > 2 || (rest && *rest) || side < 1 || side > MAX_SIDE) {
        fprintf(stderr, "Usage: cg [SIDE], with SIDE from 1 to %d\n", MAX_SIDE);
        return 2;
    }

    ferry_queue *queue = NULL;
    bool correct = false;
    ferry_status status = ferry_open("auto", &queue);
    if (status == FERRY_OK)
        status = run(queue, (int)side, &correct);
    if (status != FERRY_OK)
        fprintf(stderr, "cg: %s\n", ferry_error());
    ferry_close(queue);
    return correct ? 0 : 1;
}
