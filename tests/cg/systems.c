#include "cg/systems.h"

#include "support/support.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    int32_t row, column;
    double value;
} triplet;

static void *zeros(ferry_index count, size_t bytes)
{
    void *array = calloc((size_t)count + 1, bytes);
    if (!array)
        abort();
    return array;
}

/* Frees the triplets. */
static test_matrix compress(int32_t rows, triplet *all, ferry_index count)
{
    test_matrix a = {rows, zeros(rows + 2, sizeof(int64_t)), zeros(count, sizeof(int32_t)),
                     zeros(count, sizeof(double))};
    for (ferry_index k = 0; k < count; k++)
        a.offsets[all[k].row + 2]++;
    for (int32_t row = 0; row < rows; row++)
        a.offsets[row + 2] += a.offsets[row + 1];
    for (ferry_index k = 0; k < count; k++) {
        int64_t at = a.offsets[all[k].row + 1]++;
        a.columns[at] = all[k].column;
        a.values[at] = all[k].value;
    }
    free(all);
    return a;
}

test_matrix grid_matrix(int32_t side)
{
    int32_t rows = side * side;
    triplet *all = zeros(5 * rows, sizeof *all), *end = all;
    for (int32_t row = 0; row < rows; row++) {
        int32_t left = row % side > 0 ? row - 1 : -1, right = (row + 1) % side > 0 ? row + 1 : -1;
        int32_t columns[] = {row - side, left, row, right, row + side};
        for (int k = 0; k < 5; k++) {
            if (columns[k] >= 0 && columns[k] < rows)
                *end++ = (triplet){row, columns[k], columns[k] == row ? 4 : -1};
        }
    }
    return compress(rows, all, end - all);
}

test_matrix random_matrix(uint64_t seed, int32_t rows, int links, bool has_hub)
{
    triplet *all = zeros((ferry_index)rows * (2 * links + 4), sizeof *all), *end = all;
    double *sums = zeros(rows, sizeof *sums);
    for (int32_t row = 0; row < rows; row++) {
        *end++ = (triplet){row, row, (double)(1 + random_below(&seed, 16)) / 4};
        for (int link = 0; link < links + has_hub; link++) {
            int32_t other = link == links ? rows / 2 : (int32_t)random_below(&seed, rows);
            double value = (double)(random_below(&seed, 33) - 16) / (link == links ? 1024 : 16);
            if (other == row)
                continue;
            *end++ = (triplet){row, other, value};
            *end++ = (triplet){other, row, value};
            sums[row] += fabs(value);
            sums[other] += fabs(value);
        }
    }
    for (int32_t row = 0; row < rows; row++)
        *end++ = (triplet){row, row, sums[row]};
    free(sums);
    return compress(rows, all, end - all);
}

void free_test_matrix(test_matrix *a)
{
    free(a->offsets);
    free(a->columns);
    free(a->values);
}

double *random_vector(uint64_t seed, ferry_index count)
{
    double *x = zeros(count, sizeof *x);
    for (ferry_index i = 0; i < count; i++)
        x[i] = ((double)random_below(&seed, 2048) - 1023.5) / 1024;
    return x;
}

void multiply_on_host(const test_matrix *a, const double *x, double *y)
{
    for (int32_t row = 0; row < a->rows; row++) {
        long double sum = 0;
        for (int64_t k = a->offsets[row]; k < a->offsets[row + 1]; k++)
            sum += (long double)a->values[k] * x[a->columns[k]];
        y[row] = (double)sum;
    }
}

static double dot(int32_t count, const double *x, const double *y)
{
    long double sum = 0;
    for (int32_t i = 0; i < count; i++)
        sum += (long double)x[i] * y[i];
    return (double)sum;
}

double residual_on_host(const test_matrix *a, const double *b, const double *x)
{
    double *r = zeros(a->rows, sizeof *r);
    multiply_on_host(a, x, r);
    for (int32_t i = 0; i < a->rows; i++)
        r[i] -= b[i];
    double residual = sqrt(dot(a->rows, r, r) / dot(a->rows, b, b));
    free(r);
    return residual;
}

ferry_index solve_on_host(const test_matrix *a, bool jacobi, const double *b, double *x,
                          double tolerance, ferry_index max_iterations)
{
    int32_t n = a->rows;
    double *r = zeros(5 * n, sizeof *r), *z = r + n, *p = z + n, *q = p + n, *diagonal = q + n;
    for (int32_t i = 0; i < n; i++) {
        for (int64_t k = a->offsets[i]; k < a->offsets[i + 1]; k++)
            diagonal[i] += a->columns[k] == i ? a->values[k] : 0;
        x[i] = 0;
        r[i] = b[i];
    }
    ferry_index done = 0;
    double goal = tolerance * sqrt(dot(n, b, b)), old_rz = 1;
    for (; done < max_iterations && sqrt(dot(n, r, r)) > goal; done++) {
        for (int32_t i = 0; i < n; i++)
            z[i] = jacobi ? r[i] / diagonal[i] : r[i];
        double rz = dot(n, r, z);
        for (int32_t i = 0; i < n; i++)
            p[i] = z[i] + rz / old_rz * p[i];
        multiply_on_host(a, p, q);
        double alpha = rz / dot(n, p, q);
        for (int32_t i = 0; i < n; i++) {
            x[i] += alpha * p[i];
            r[i] -= alpha * q[i];
        }
        old_rz = rz;
    }
    free(r);
    return done;
}
