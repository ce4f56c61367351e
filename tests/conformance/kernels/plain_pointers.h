#ifndef CONFORMANCE_PLAIN_POINTERS_H
#define CONFORMANCE_PLAIN_POINTERS_H

#include <ferry/kernel.h>

typedef struct {
    const double *mass;
    double *position;
    size_t stride;
    bool reversed;
} particles;

FERRY_DECLARE_KERNEL(move_particles, (particles, all), (size_t, width), (bool, twice),
                     (FERRY_IN(double), forces));
FERRY_DECLARE_KERNEL(sum_rows_by_address, (size_t, width), (FERRY_IN(particles), rows),
                     (FERRY_OUT(double), sums));
FERRY_DECLARE_KERNEL(read_after_moving, (particles, all), (FERRY_IN(double), x));

#endif
