/* Conjugate gradients for A x = b, where A is real, symmetric and positive definite: see
 * docs/cg.md. Make a solver once, and solve many times. */
#ifndef FERRY_CG_H
#define FERRY_CG_H

#include <ferry/sparse.h>

#ifndef FERRY_DEVICE_COMPILER_
FERRY_BEGIN_C_

typedef enum ferry_cg_preconditioner {
    FERRY_CG_PLAIN,
    FERRY_CG_JACOBI /* divides by the diagonal */
} ferry_cg_preconditioner;

/* Zero is each field's default. Later releases may append fields. */
typedef struct ferry_cg_options {
    ferry_cg_preconditioner preconditioner;
    bool starts_from_x; /* otherwise a solve starts from 0, and never reads x */
} ferry_cg_options;

typedef enum ferry_cg_outcome {
    FERRY_CG_CONVERGED,             /* the true residual meets the tolerance */
    FERRY_CG_ZERO_B,                /* b is 0, and so x is */
    FERRY_CG_OUT_OF_ITERATIONS,     /* x is the last iterate */
    FERRY_CG_STALLED,               /* rounding keeps the true residual above the tolerance */
    FERRY_CG_NOT_POSITIVE_DEFINITE, /* p'Ap <= 0, or with Jacobi a diagonal entry is */
    FERRY_CG_NOT_FINITE             /* the input holds a NaN or an infinity, or a sum overflowed */
} ferry_cg_outcome;

/* Owned by the solver, and valid until its next solve. Later releases may append fields. */
typedef struct ferry_cg_report {
    bool solved; /* the outcome is FERRY_CG_CONVERGED or FERRY_CG_ZERO_B */
    ferry_cg_outcome outcome;
    const char *description; /* the outcome in words, with its figures */
    ferry_index iterations;  /* that changed x */
    double residual;         /* |b - A x| / |b| in the 2-norm, computed from the final x */
} ferry_cg_report;

typedef struct ferry_cg ferry_cg;

/* Makes a solver for a square plan of f32 or f64, which must outlive it. The solver follows
 * ferry_spmv_refresh. `options` may be NULL. */
FERRY_API ferry_status ferry_cg_create(ferry_spmv_plan *plan, const ferry_cg_options *options,
                                       ferry_cg **solver);

/* NULL is ignored. */
FERRY_API void ferry_cg_destroy(ferry_cg *solver);

/* Iterates until |b - A x| <= tolerance |b|, and waits for x. b and x are in device memory, and
 * are refused if they overlap. FERRY_OK means that `*report` tells how it ended, which may be
 * without a solution.
 */
FERRY_API ferry_status ferry_cg_solve_f32(ferry_cg *solver, const float *b, float *x,
                                          double tolerance, ferry_index max_iterations,
                                          const ferry_cg_report **report);
FERRY_API ferry_status ferry_cg_solve_f64(ferry_cg *solver, const double *b, double *x,
                                          double tolerance, ferry_index max_iterations,
                                          const ferry_cg_report **report);

FERRY_END_C_
#endif

#endif
