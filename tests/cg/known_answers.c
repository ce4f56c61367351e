#include "known_answers.h"

#include "support/support.h"

#include <math.h>

static void apply_stencil(const double *x, double *y)
{
    for (int i = 0; i < GRID_ROWS; i++) {
        y[i] = 6 * x[i];
        for (int stride = 1; stride < GRID_ROWS; stride *= GRID_SIDE) {
            int place = i / stride % GRID_SIDE;
            y[i] -= (place > 0 ? x[i - stride] : 0) + (place + 1 < GRID_SIDE ? x[i + stride] : 0);
        }
    }
}

static double dot(const double *x, const double *y)
{
    double sum = 0;
    for (int i = 0; i < GRID_ROWS; i++)
        sum += x[i] * y[i];
    return sum;
}

textbook_answer solve_grid(double tolerance)
{
    static double r[GRID_ROWS], p[GRID_ROWS], q[GRID_ROWS];
    for (int i = 0; i < GRID_ROWS; i++)
        q[i] = 1;
    apply_stencil(q, r);
    apply_stencil(q, p);
    double bb = dot(r, r), rr = bb;
    int iterations = 0;
    for (; sqrt(rr / bb) > tolerance; iterations++) {
        apply_stencil(p, q);
        double alpha = rr / dot(p, q), before = rr;
        for (int i = 0; i < GRID_ROWS; i++)
            r[i] -= alpha * q[i];
        rr = dot(r, r);
        for (int i = 0; i < GRID_ROWS; i++)
            p[i] = r[i] + rr / before * p[i];
    }
    return (textbook_answer){iterations, sqrt(rr / bb)};
}

const char *write_indefinite_matrix(void)
{
    return write_temporary_text("indefinite.mtx", REAL_SYMMETRIC "3 3 3\n1 1 1\n2 2 3\n3 3 -1\n");
}
