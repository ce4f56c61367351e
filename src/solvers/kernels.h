/* The vector kernels of conjugate gradients. Each runs over the rows, and sums in doubles.
 * `inverse` is that of the diagonal, or NULL; z stands for r times it, and is never stored. */
#ifndef FERRY_SOLVERS_KERNELS_H
#define FERRY_SOLVERS_KERNELS_H

#include <ferry/kernel.h>

#include <float.h>

/* The sums of one iteration. r'r and r'z are those at its start. */
typedef struct {
    double rr, rz, pq;
} cg_sums;

/* What stays the same through a solve. Kernels read it from memory, so that one graph serves all.
 */
typedef struct {
    double goal;  /* for r'r */
    double scale; /* a power of two that keeps the squares of r and p in range */
} cg_aim;

/* The device and the host both decide by these two, so they agree on where a solve ended. */
FERRY_FUNCTION bool is_above(double sum, double least)
{
    return sum > least && sum <= DBL_MAX;
}

FERRY_FUNCTION bool takes_step(cg_sums sums, double goal)
{
    return is_above(sums.rr, goal) && is_above(sums.rz, 0) && is_above(sums.pq, 0);
}

#define DECLARE_REAL_KERNEL(name, parameters)            \
    FERRY_DECLARE_KERNEL(name##_f32, parameters(float)); \
    FERRY_DECLARE_KERNEL(name##_f64, parameters(double))

/* `fault` is the first row whose diagonal entry is not positive and finite: twice its number,
 * plus 1 unless the entry is finite. It is infinite if there is none. */
#define CG_INVERT(T)                                                                 \
    (ferry_index, first_row), (FERRY_IN(double), diagonal), (FERRY_OUT(T), inverse), \
        (FERRY_RESULT(double), fault)
DECLARE_REAL_KERNEL(ferry_cg_invert, CG_INVERT);

/* The sum of |b|, which unlike b'b neither underflows nor, far short of b itself, overflows. */
#define CG_MEASURE(T) (FERRY_IN(T), b), (FERRY_RESULT(double), size)
DECLARE_REAL_KERNEL(ferry_cg_measure, CG_MEASURE);

/* r = scale (b - ax) and p = z. `ax` is NULL for 0, and `bb` is scaled too. */
#define CG_START(T)                                                               \
    (double, scale), (FERRY_IN(T), b), (FERRY_IN(T), ax), (FERRY_IN(T), inverse), \
        (FERRY_OUT(T), r), (FERRY_OUT(T), p), (FERRY_RESULT(double), rr),         \
        (FERRY_RESULT(double), rz), (FERRY_RESULT(double), bb)
DECLARE_REAL_KERNEL(ferry_cg_start, CG_START);

#define CG_DOT(T) (FERRY_IN(T), p), (FERRY_IN(T), q), (FERRY_RESULT(double), pq)
DECLARE_REAL_KERNEL(ferry_cg_dot, CG_DOT);

/* The same over the parts that a product has left. */
FERRY_DECLARE_KERNEL(ferry_cg_add_parts, (FERRY_IN(double), parts), (FERRY_RESULT(double), pq));

/* r -= alpha q. Where no step is taken the results are 0, so that no later one is either. */
#define CG_DESCEND(T)                                                                            \
    (FERRY_IN(cg_aim), aim), (FERRY_IN(cg_sums), now), (FERRY_IN(T), q), (FERRY_IN(T), inverse), \
        (FERRY_INOUT(T), r), (FERRY_RESULT(double), rr), (FERRY_RESULT(double), rz)
DECLARE_REAL_KERNEL(ferry_cg_descend, CG_DESCEND);

/* x += alpha p / scale and p = z + beta p. Moving x here saves reading p once more. */
#define CG_TURN(T)                                                                \
    (FERRY_IN(cg_aim), aim), (FERRY_IN(cg_sums), now), (FERRY_IN(cg_sums), next), \
        (FERRY_IN(T), r), (FERRY_IN(T), inverse), (FERRY_INOUT(T), p), (FERRY_INOUT(T), x)
DECLARE_REAL_KERNEL(ferry_cg_turn, CG_TURN);

#endif
