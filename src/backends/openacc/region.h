/* What openacc shares on the host and on a GPU: a launch as a compute region. */
#ifndef FERRY_BACKENDS_OPENACC_REGION_H
#define FERRY_BACKENDS_OPENACC_REGION_H

#include "runtime/backend.h"

#include <ferry/lowering/host/openacc_region.h>

#define OPENACC_DRIVER "OpenACC of gcc " __VERSION__

/* Any device of cuda's or openmp's is faster, so "auto" takes none of these. */
enum { OPENACC_PREFERENCE = -1 };

/* Fails unless ferry-cc made that pass of the kernel's file. */
ferry_status ferry_openacc_entry(const ferry_kernel_ *kernel, int pass, ferry_entry_ **entry);

/* A multiple of FERRY_PACKET_ALIGNMENT_. */
size_t ferry_openacc_packet_bytes(const ferry_kernel_ *kernel);

/* Writes the launch into `packet`, and gives a region with a gang for each block. */
ferry_region_ ferry_openacc_pack(const ferry_launch *launch, ferry_failure *failure,
                                 ferry_packet_ *packet);

#endif
