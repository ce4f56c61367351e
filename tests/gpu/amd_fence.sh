#!/bin/sh
# amd_fence.sh INCLUDE_FOLDER compiles a hand-over as AMD's OpenCL would, with clang. Between its two
# stores the lane must wait for the first, and drop the cache that only its own unit sees.
if ! clang --print-targets 2>/dev/null | grep -q amdgcn; then
    echo "skipped: it needs a clang that knows AMD's processors"
    exit 77
fi
for target in gfx90a gfx1030; do
    steps=$(clang -x cl -cl-std=CL1.2 -w -O2 -target amdgcn-amd-amdhsa -mcpu=$target -nogpulib \
        -DFERRY_VECTOR_BYTES=16 -DFERRY_EXCHANGE_BYTES_=4096 -I "$1" -S -o - - <<'KERNEL' |
#include <ferry/lowering/opencl.h>
__kernel void hand_over(__global int *data, __global int *flag)
{
    *data = 1;
    ferry_fence();
    *flag = 1;
}
KERNEL
        awk '/global_store/ { printf "store " }
             /s_waitcnt.*(vmcnt|vscnt)/ { printf "wait " }
             /buffer_(wbinvl1|gl1_inv)/ { printf "drop " }')
    case $steps in
    *store*wait*drop*store*) ;;
    *) echo "the hand-over on $target is: $steps" && exit 1 ;;
    esac
done
