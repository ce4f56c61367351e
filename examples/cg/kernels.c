#include "kernels.h"

FERRY_KERNEL(start, (FERRY_IN(double), b), (FERRY_OUT(double), x), (FERRY_OUT(double), r),
             (FERRY_OUT(double), p), (FERRY_RESULT(double), r_dot_r))
{
    FERRY_REDUCE(i, FERRY_SUM(double, r_dot_r)) {
        x[i] = 0;
        r[i] = p[i] = b[i];
        r_dot_r += b[i] * b[i];
    }
}

/* The rows are short, so each is one iteration. Long rows would call for FERRY_GROUPS. */
FERRY_KERNEL(multiply, (FERRY_IN(ferry_index), offsets), (FERRY_IN(int32_t), columns),
             (FERRY_IN(double), values), (FERRY_IN(double), p), (FERRY_OUT(double), q),
             (FERRY_RESULT(double), p_dot_q))
{
    FERRY_REDUCE(row, FERRY_SUM(double, p_dot_q)) {
        double sum = 0;
        for (ferry_index k = offsets[row]; k < offsets[row + 1]; k++)
            sum += values[k] * p[columns[k]];
        q[row] = sum;
        p_dot_q += p[row] * sum;
    }
}

FERRY_KERNEL(descend, (double, old_r_dot_r), (FERRY_IN(double), p_dot_q), (FERRY_IN(double), p),
             (FERRY_IN(double), q), (FERRY_INOUT(double), x), (FERRY_INOUT(double), r),
             (FERRY_RESULT(double), r_dot_r))
{
    double alpha = old_r_dot_r / *p_dot_q;
    FERRY_REDUCE(i, FERRY_SUM(double, r_dot_r)) {
        x[i] += alpha * p[i];
        r[i] -= alpha * q[i];
        r_dot_r += r[i] * r[i];
    }
}

FERRY_KERNEL(turn, (double, beta), (FERRY_IN(double), r), (FERRY_INOUT(double), p))
{
    FERRY_FOR(i)
        p[i] = r[i] + beta * p[i];
}
