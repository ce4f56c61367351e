/* The library's kernels. They know nothing of MPI, so one object serves every MPI. */
#ifndef FERRY_MPI_KERNELS_H
#define FERRY_MPI_KERNELS_H

#include <ferry/kernel.h>

/* These run over the numbers that stand together. An element has 1 << part_bits of them: two if
 * it is complex. */
#define BY_INDEX(T) \
    (int32_t, part_bits), (FERRY_IN(int32_t), indices), (FERRY_IN(T), from), (FERRY_INOUT(T), to)

/* to[k] = from[indices[k]]. */
FERRY_DECLARE_KERNEL(ferry_mpi_pack_floats, BY_INDEX(float));
FERRY_DECLARE_KERNEL(ferry_mpi_pack_doubles, BY_INDEX(double));

/* to[indices[k]] += from[k]. No index repeats. */
FERRY_DECLARE_KERNEL(ferry_mpi_add_floats, BY_INDEX(float));
FERRY_DECLARE_KERNEL(ferry_mpi_add_doubles, BY_INDEX(double));

#define OWN_DOT(T) (FERRY_IN(T), x), (FERRY_IN(T), y), (FERRY_RESULT(double), sum)
FERRY_DECLARE_KERNEL(ferry_mpi_dot_floats, OWN_DOT(float));
FERRY_DECLARE_KERNEL(ferry_mpi_dot_doubles, OWN_DOT(double));

#endif
