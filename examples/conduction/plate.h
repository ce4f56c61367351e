/* Heat conduction in a square plate with insulated walls. Each time step is implicit, and is solved
 * by conjugate gradients without a matrix. */
#ifndef PLATE_H
#define PLATE_H

#include <ferry/ferry.h>

/* A step ends when its residual has shrunk by this factor. */
#define PLATE_TOLERANCE 1e-10

/* The pointers are to device memory. */
typedef struct {
    ferry_queue *queue;
    ferry_index width; /* the side, and two ghost cells */
    int test_interval; /* iterations between tests for convergence; even */
    double *u;         /* the temperatures */
    double *north, *west, *r, *p, *q;
    double *r_dot_r[2], *p_dot_q; /* iterations take turns with the first two */
} plate;

static inline size_t field_bytes(ferry_index width)
{
    return (size_t)(width * width) * sizeof(double);
}

/* The fields are on the host, and their ghost cells do not matter. `rate` is dt / dx^2. Call
 * plate_destroy even if this fails. */
ferry_status plate_create(ferry_queue *queue, ferry_index width, double rate,
                          const double *conductivity, const double *temperature, plate *made);

/* Takes so many time steps, and adds their iterations to the count. */
ferry_status plate_advance(const plate *on, long steps, long *iterations);

void plate_destroy(const plate *on);

#endif
