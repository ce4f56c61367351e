/* What a benchmark's file builds on. The kernel file first defines REAL, REAL_TYPE and TYPED(name).
 * The macros for tables describe the struct that DATA names. */
#ifndef POLYBENCH_TYPED_H
#define POLYBENCH_TYPED_H

#include <ferry/kernel.h>
#include <ferry/tune.h>

#include <math.h>

typedef REAL real;

#if FERRY_HOST_CODE
#include "workloads/polybench/benchmark.h"
#include "workloads/polybench/probes.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/* For code whose speed matters less than the time to compile it. */
#define UNTIMED __attribute__((cold, unused)) static

/* clang-format off */
#define IDENTITY(text) .name = text, .type = REAL_TYPE, .data_bytes = sizeof(DATA)
#define SIZE(name, ...) {#name, offsetof(DATA, name), {__VA_ARGS__}}
#define SCALAR(name, conditioned, stock) {#name, offsetof(DATA, name), INPUT, NULL, conditioned, stock}
#define ARRAY(name, role, shape) {#name, offsetof(DATA, name), role, shape, 0, 0}

#define MATRIX_SIZES {32, 128, 1024, 2000, 4000}
#define VECTOR_SIZES {32, 500, 4000, 8000, 100000}
#define GRID_SIZES {32, 500, 1000, 2000, 4000}
#define DOUBLING(n) {n, 2 * (n), 4 * (n), 8 * (n), 16 * (n)}
#define ALWAYS(n) {n, n, n, n, n}
/* clang-format on */

/* A kernel's name for ferry_tuned: the literal `text`, and the type. */
#define TUNED_AS(text) \
    (REAL_TYPE == FERRY_F32 ? text " f32" : REAL_TYPE == FERRY_F64 ? text " f64" : text " i32")

#define MATRIX(values, rows, cols) dense_matrix(REAL_TYPE, values, rows, cols)

static inline size_t bytes_of(ferry_index count)
{
    return (size_t)count * sizeof(real);
}

static inline ferry_status fill_with(ferry_queue *queue, real *array, ferry_index count, real value)
{
    return ferry_fill(queue, array, count, &value, sizeof value);
}

/* Element i, j becomes ((i + di)(j + dj) + offset) / divisor. */
UNTIMED void fill_bilinear(real *array, ferry_index rows, ferry_index cols, int di, int dj,
                           ferry_index offset, ferry_index divisor)
{
    for (ferry_index i = 0; i < rows; i++)
        for (ferry_index j = 0; j < cols; j++)
            array[i * cols + j] = (real)((double)((i + di) * (j + dj) + offset) / (double)divisor);
}

/* Element i becomes (slope i + offset) / divisor. */
UNTIMED void fill_linear(real *array, ferry_index count, double slope, double offset,
                         ferry_index divisor)
{
    for (ferry_index i = 0; i < count; i++)
        array[i] = (real)((slope * (double)i + offset) / (double)divisor);
}

/* Each x becomes (x + offset) / divisor + base. */
UNTIMED void rescale(real *array, ferry_index count, double offset, ferry_index divisor,
                     double base)
{
    for (ferry_index i = 0; i < count; i++)
        array[i] = (real)((array[i] + offset) / (double)divisor + base);
}

UNTIMED void strengthen_diagonal(real *array, ferry_index rows, ferry_index cols)
{
    for (ferry_index i = 0; i < cols; i++)
        array[i * cols + i] += (real)rows;
}
#endif

#endif
