#include "mpi/kernels.h"

#define INDEXED(k) ((ferry_index)indices[(k) >> part_bits] << part_bits | ((k)&part_bits))

#define DEFINE_KERNELS(T, name)                      \
    FERRY_KERNEL(ferry_mpi_pack_##name, BY_INDEX(T)) \
    {                                                \
        FERRY_FOR(k)                                 \
            to[k] = from[INDEXED(k)];                \
    }                                                \
    FERRY_KERNEL(ferry_mpi_add_##name, BY_INDEX(T))  \
    {                                                \
        FERRY_FOR(k)                                 \
            to[INDEXED(k)] += from[k];               \
    }                                                \
    FERRY_KERNEL(ferry_mpi_dot_##name, OWN_DOT(T))   \
    {                                                \
        FERRY_REDUCE(i, FERRY_SUM(double, sum))      \
            sum += (double)x[i] * (double)y[i];      \
    }

DEFINE_KERNELS(float, floats)
DEFINE_KERNELS(double, doubles)
