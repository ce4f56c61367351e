#include "known_answers.h"

#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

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

/* Spring i joins the nodes i and i + 1. */
static double force_at(const spring_chain *chain, const double *x, int i)
{
    return (i > 0 ? chain->stiffness[i - 1] * (x[i] - x[i - 1]) : 0) +
           (i + 1 < CHAIN_ROWS ? chain->stiffness[i] * (x[i] - x[i + 1]) : 0);
}

static const char *write_chain_vector(const char *name, const double *values)
{
    const char *path = temporary_path(name);
    FILE *file = fopen(path, "w");
    for (int i = 0; i < CHAIN_ROWS; i++)
        fprintf(file, "%.17g\n", values[i]);
    fclose(file);
    return path;
}

static const char *write_chain_matrix(const double *stiffness)
{
    const char *path = temporary_path("chain.rsa");
    FILE *file = fopen(path, "w");
    fprintf(file, "Chain\n14 1 1 12\nrsa %d %d %d 0\n(13I3) (23I3) (2E25.17)\n", CHAIN_ROWS,
            CHAIN_ROWS, 2 * CHAIN_ROWS - 1);
    for (int i = 0; i < CHAIN_ROWS; i++)
        fprintf(file, "%3d", 2 * i + 1);
    fprintf(file, "%3d\n", 2 * CHAIN_ROWS);
    for (int k = 1; k < 2 * CHAIN_ROWS; k++)
        fprintf(file, "%3d", k / 2 + 1);
    for (int i = 0; i < CHAIN_ROWS; i++) {
        fprintf(file, "\n%25.17E", stiffness[i] + (i > 0 ? stiffness[i - 1] : 0));
        if (i + 1 < CHAIN_ROWS)
            fprintf(file, "%25.17E", -stiffness[i]);
    }
    fclose(file);
    return path;
}

spring_chain write_chain(uint64_t seed)
{
    spring_chain chain = {0};
    for (int i = 0; i < CHAIN_ROWS; i++) {
        chain.stiffness[i] = i + 1 < CHAIN_ROWS ? 1 + random_real(&seed) : 0;
        chain.shape[i] = random_real(&seed);
    }
    for (int i = 0; i < CHAIN_ROWS; i++)
        chain.b[i] = force_at(&chain, chain.shape, i);
    chain.matrix_path = write_chain_matrix(chain.stiffness);
    chain.b_path = write_chain_vector("b.txt", chain.b);
    chain.shape_path = write_chain_vector("shape.txt", chain.shape);
    return chain;
}

double assert_chain_solved(const spring_chain *chain, const char *x_path, bool is_single,
                           double tolerance)
{
    char *text = read_whole_file(x_path, NULL), *at = text;
    double x[CHAIN_ROWS], rr = 0, bb = 0;
    for (int i = 0; i < CHAIN_ROWS; i++)
        x[i] = is_single ? strtof(at, &at) : strtod(at, &at);
    assert_string_equal(at, "\n");
    free(text);
    for (int i = 0; i < CHAIN_ROWS; i++) {
        assert_true(fabs((x[i] - x[0]) - (chain->shape[i] - chain->shape[0])) < tolerance);
        rr += pow(chain->b[i] - force_at(chain, x, i), 2);
        bb += chain->b[i] * chain->b[i];
    }
    return sqrt(rr / bb);
}
