#include "conduction.h"

#include <math.h>

static void reflect(ferry_index width, double *field)
{
    const ferry_index last = width - 1;
#pragma omp parallel for simd
    for (ferry_index k = 1; k < last; k++) {
        field[k] = field[width + k];
        field[last * width + k] = field[(last - 1) * width + k];
        field[k * width] = field[k * width + 1];
        field[k * width + last] = field[k * width + last - 1];
    }
}

static inline double outflow(ferry_index width, const double *north, const double *west,
                             const double *u, ferry_index at)
{
    return north[at] * (u[at] - u[at - width]) + north[at + width] * (u[at] - u[at + width]) +
           west[at] * (u[at] - u[at - 1]) + west[at + 1] * (u[at] - u[at + 1]);
}

static double start(ferry_index width, const double *restrict north, const double *restrict west,
                    const double *restrict u, double *restrict r, double *restrict p)
{
    double r_dot_r = 0;
#pragma omp parallel for reduction(+ : r_dot_r)
    for (ferry_index i = 1; i < width - 1; i++) {
#pragma omp simd reduction(+ : r_dot_r)
        for (ferry_index at = i * width + 1; at < (i + 1) * width - 1; at++) {
            double residual = -outflow(width, north, west, u, at);
            r[at] = p[at] = residual;
            r_dot_r += residual * residual;
        }
    }
    return r_dot_r;
}

static double multiply(ferry_index width, const double *restrict north, const double *restrict west,
                       const double *restrict p, double *restrict q)
{
    double p_dot_q = 0;
#pragma omp parallel for reduction(+ : p_dot_q)
    for (ferry_index i = 1; i < width - 1; i++) {
#pragma omp simd reduction(+ : p_dot_q)
        for (ferry_index at = i * width + 1; at < (i + 1) * width - 1; at++) {
            double product = p[at] + outflow(width, north, west, p, at);
            q[at] = product;
            p_dot_q += p[at] * product;
        }
    }
    return p_dot_q;
}

static double descend(ferry_index cells, double alpha, const double *restrict p,
                      const double *restrict q, double *restrict u, double *restrict r)
{
    double r_dot_r = 0;
#pragma omp parallel for simd schedule(simd : static) reduction(+ : r_dot_r)
    for (ferry_index at = 0; at < cells; at++) {
        double residual = r[at] - alpha * q[at];
        u[at] += alpha * p[at];
        r[at] = residual;
        r_dot_r += residual * residual;
    }
    return r_dot_r;
}

static void turn(ferry_index cells, double beta, const double *restrict r, double *restrict p)
{
#pragma omp parallel for simd schedule(simd : static)
    for (ferry_index at = 0; at < cells; at++)
        p[at] = r[at] + beta * p[at];
}

ferry_status IN_THIS_PASS(openmp_advance)(const plate *on, long steps, long *iterations)
{
    const ferry_index width = on->width, cells = width * width;
    for (long step = 0; step < steps; step++) {
        reflect(width, on->u);
        double r_dot_r = start(width, on->north, on->west, on->u, on->r, on->p);
        const double goal = PLATE_TOLERANCE * PLATE_TOLERANCE * r_dot_r;
        for (ferry_index done = 0; !(r_dot_r <= goal); done++, ++*iterations) {
            if (!isfinite(r_dot_r) || done > cells)
                return ferry_fail(FERRY_ERROR_KERNEL, "a step does not converge");
            const double old_r_dot_r = r_dot_r;
            reflect(width, on->p);
            const double p_dot_q = multiply(width, on->north, on->west, on->p, on->q);
            r_dot_r = descend(cells, old_r_dot_r / p_dot_q, on->p, on->q, on->u, on->r);
            turn(cells, r_dot_r / old_r_dot_r, on->r, on->p);
        }
    }
    return FERRY_OK;
}
