#include "chain.h"

void IN_THIS_PASS(openmp_chain)(const chain *work)
{
#pragma omp parallel
    {
        const int length = work->length, links = work->links;
        const double a = work->a, *restrict x = work->x;
        double *restrict y = work->y;
        for (int link = 0; link < links; link++) {
#pragma omp for simd schedule(simd : static)
            for (int i = 0; i < length; i++)
                y[i] = a * y[i] + x[i];
        }
    }
}
