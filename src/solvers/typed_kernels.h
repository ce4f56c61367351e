/* The kernels of kernels.h, for the files that define REAL and TYPED(name). */
#include "solvers/kernels.h"

#include <math.h>

typedef REAL real;

#define PRECONDITIONED(value, i) (inverse ? (value)*inverse[i] : (value))

FERRY_KERNEL(TYPED(ferry_cg_invert), CG_INVERT(real))
{
    FERRY_REDUCE(i, FERRY_MIN(double, fault)) {
        double entry = diagonal[i];
        double code = (double)(2 * (first_row + i) + (fabs(entry) <= DBL_MAX ? 0 : 1));
        inverse[i] = is_above(entry, 0) ? (real)(1 / entry) : 0;
        fault = !is_above(entry, 0) && code < fault ? code : fault;
    }
}

FERRY_KERNEL(TYPED(ferry_cg_measure), CG_MEASURE(real))
{
    FERRY_REDUCE(i, FERRY_SUM(double, size))
        size += fabs((double)b[i]);
}

FERRY_KERNEL(TYPED(ferry_cg_start), CG_START(real))
{
    FERRY_REDUCE(i, FERRY_SUM(double, rr), FERRY_SUM(double, rz), FERRY_SUM(double, bb)) {
        double wanted = scale * (double)b[i];
        real residual = (real)(ax ? wanted - scale * (double)ax[i] : wanted);
        real z = PRECONDITIONED(residual, i);
        r[i] = residual;
        p[i] = z;
        rr += (double)residual * (double)residual;
        rz += (double)residual * (double)z;
        bb += wanted * wanted;
    }
}

FERRY_KERNEL(TYPED(ferry_cg_dot), CG_DOT(real))
{
    FERRY_REDUCE(i, FERRY_SUM(double, pq))
        pq += (double)p[i] * (double)q[i];
}

FERRY_KERNEL(TYPED(ferry_cg_descend), CG_DESCEND(real))
{
    const bool goes = takes_step(*now, aim->goal);
    const real alpha = goes ? (real)(now->rz / now->pq) : 0;
    FERRY_REDUCE(i, FERRY_SUM(double, rr), FERRY_SUM(double, rz)) {
        if (goes) {
            real residual = r[i] - alpha * q[i];
            real z = PRECONDITIONED(residual, i);
            r[i] = residual;
            rr += (double)residual * (double)residual;
            rz += (double)residual * (double)z;
        }
    }
}

FERRY_KERNEL(TYPED(ferry_cg_turn), CG_TURN(real))
{
    const bool goes = takes_step(*now, aim->goal);
    const double step = goes ? now->rz / now->pq / aim->scale : 0;
    const real beta = goes ? (real)(next->rz / now->rz) : 0;
    FERRY_FOR(i) {
        if (goes) {
            real direction = p[i];
            x[i] = (real)((double)x[i] + step * (double)direction);
            p[i] = PRECONDITIONED(r[i], i) + beta * direction;
        }
    }
}
