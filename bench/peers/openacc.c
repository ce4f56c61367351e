#include "openacc.h"

#ifdef _OPENACC
void openacc_triad(int queue, int64_t n, double *a, const double *b, const double *c, double s)
{
#pragma acc parallel loop deviceptr(a, b, c) async(queue) if (OFFLOADS)
    for (int64_t i = 0; i < n; i++)
        a[i] = b[i] + s * c[i];
}

void openacc_wide_triad(int queue, int64_t n, double *a, const double *b, const double *c, double s)
{
#pragma acc parallel loop gang worker vector num_gangs((n + 255) / 256) num_workers(8) \
    vector_length(32) deviceptr(a, b, c) async(queue) if (OFFLOADS)
    for (int64_t i = 0; i < n; i++)
        a[i] = b[i] + s * c[i];
}
#endif
