#!/bin/sh
# kernel_limit.sh LIBRARY LANES PROGRAM [ARGUMENT...] runs a program whose OpenCL kernels take no
# more than LANES lanes. LIBRARY is made from kernel_limit.c. It goes ahead of Oclgrind's, if any.
export LD_PRELOAD="$1 ${LD_PRELOAD:-libOpenCL.so.1}" KERNEL_LIMIT="$2"
shift 2
exec "$@"
