#include "kernels.h"

FERRY_KERNEL(reflect, (ferry_index, width), (FERRY_INOUT(double), field))
{
    FERRY_FOR(k) {
        ferry_index last = width - 1;
        double top = field[width + k], bottom = field[(last - 1) * width + k];
        double left = field[k * width + 1], right = field[k * width + last - 1];
        field[k] = top;
        field[last * width + k] = bottom;
        field[k * width] = left;
        field[k * width + last] = right;
    }
}

FERRY_FUNCTION double harmonic_mean(double a, double b)
{
    return 2 * a * b / (a + b);
}

FERRY_KERNEL(set_faces, (ferry_index, width), (double, rate), (FERRY_IN(double), conductivity),
             (FERRY_OUT(double), north), (FERRY_OUT(double), west))
{
    FERRY_FOR(i, j) {
        ferry_index at = i * width + j;
        north[at] = rate * harmonic_mean(conductivity[at], conductivity[at - width]);
        west[at] = rate * harmonic_mean(conductivity[at], conductivity[at - 1]);
    }
}

FERRY_FORCE_INLINE double outflow(ferry_index width, FERRY_GLOBAL const double *north,
                                  FERRY_GLOBAL const double *west, FERRY_GLOBAL const double *u,
                                  ferry_index at)
{
    return north[at] * (u[at] - u[at - width]) + north[at + width] * (u[at] - u[at + width]) +
           west[at] * (u[at] - u[at - 1]) + west[at + 1] * (u[at] - u[at + 1]);
}

FERRY_KERNEL(start, (ferry_index, width), (FERRY_IN(double), north), (FERRY_IN(double), west),
             (FERRY_IN(double), u), (FERRY_OUT(double), r), (FERRY_OUT(double), p),
             (FERRY_RESULT(double), r_dot_r))
{
    FERRY_REDUCE((i, j), FERRY_SUM(double, r_dot_r)) {
        ferry_index at = i * width + j;
        double residual = -outflow(width, north, west, u, at);
        r[at] = p[at] = residual;
        r_dot_r += residual * residual;
    }
}

FERRY_KERNEL(multiply, (ferry_index, width), (FERRY_IN(double), north), (FERRY_IN(double), west),
             (FERRY_IN(double), p), (FERRY_OUT(double), q), (FERRY_RESULT(double), p_dot_q))
{
    FERRY_REDUCE((i, j), FERRY_SUM(double, p_dot_q)) {
        ferry_index at = i * width + j;
        double product = p[at] + outflow(width, north, west, p, at);
        q[at] = product;
        p_dot_q += p[at] * product;
    }
}

/* Iterations go on until the next test, even if the residual has reached 0. */
FERRY_FUNCTION double quotient(double above, double below)
{
    return below == 0 ? 0 : above / below;
}

FERRY_KERNEL(descend, (FERRY_IN(double), old_r_dot_r), (FERRY_IN(double), p_dot_q),
             (FERRY_IN(double), p), (FERRY_IN(double), q), (FERRY_INOUT(double), u),
             (FERRY_INOUT(double), r), (FERRY_RESULT(double), r_dot_r))
{
    double alpha = quotient(*old_r_dot_r, *p_dot_q);
    FERRY_REDUCE(at, FERRY_SUM(double, r_dot_r)) {
        double residual = r[at] - alpha * q[at];
        u[at] += alpha * p[at];
        r[at] = residual;
        r_dot_r += residual * residual;
    }
}

FERRY_KERNEL(turn, (FERRY_IN(double), old_r_dot_r), (FERRY_IN(double), r_dot_r),
             (FERRY_IN(double), r), (FERRY_INOUT(double), p))
{
    double beta = quotient(*r_dot_r, *old_r_dot_r);
    FERRY_FOR(at)
        p[at] = r[at] + beta * p[at];
}
