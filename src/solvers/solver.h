/* The inside of a solver. */
#ifndef FERRY_SOLVERS_SOLVER_H
#define FERRY_SOLVERS_SOLVER_H

#include "mpi_hooks.h"
#include "solvers/kernels.h"
#include "sparse/plan.h"

#include <ferry/graph.h>

/* The most iterations that are queued before the host looks at their sums. */
enum { MAX_BATCH = 16, RING_LENGTH = MAX_BATCH + 1 };

struct ferry_cg {
    ferry_spmv_plan *plan;
    ferry_queue *queue;
    ferry_cg_ranks_ ranks; /* zeros for a solver that has the whole matrix */
    ferry_cg_options options;
    void *r, *p, *q, *inverse;
    double *pq_parts; /* which the product leaves, or NULL if it cannot */
    cg_aim *aim;
    cg_sums *ring;             /* an element for each of the latest iterations */
    cg_sums seen[RING_LENGTH]; /* the host's copy */
    ferry_index inverted_at;   /* the plan's refreshes when `inverse` was made, or -1 */
    double diagonal_fault;     /* as ferry_cg_invert gives it */
    ferry_graph *batch;        /* of iterations from the ring's start, or NULL */
    ferry_index recorded_at;   /* the plan's refreshes when that was recorded */
    const void *recorded_x;
    bool is_solving;
    ferry_cg_report report;
    char description[200];
};

typedef struct {
    const void *b;
    void *x;
    double tolerance;
    ferry_index max_iterations;
} cg_problem;

/* Solves, and fills the report. `checked` is what this rank found of its own arguments. */
ferry_status ferry_cg_iterate(ferry_cg *solver, cg_problem problem, ferry_status checked);

/* Completes a report that has its iterations and residual. `cause` may be NULL for the outcomes
 * that need none. */
void ferry_cg_conclude(ferry_cg *solver, ferry_cg_outcome outcome, const char *cause);

#endif
