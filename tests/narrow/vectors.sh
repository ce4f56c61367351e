#!/bin/sh
# gcc vectorises accesses through an `int` index, and only kernels that need narrow passes get them.
. "$SOURCE/tests/driver/common.sh"
need objdump

arrays='(FERRY_OUT(double), w), (FERRY_IN(double), u)'
put k.c '#include <ferry/kernel.h>' \
    "FERRY_KERNEL(stencil, (int, n), (int, halo), $arrays) { FERRY_FOR(i, j) {" \
    '    const int row = n + 2 * halo, at = j + i * row; w[at] = u[at + 1] + u[at - row]; } }' \
    "FERRY_KERNEL(alone, $arrays) { FERRY_FOR(i) { int k = i; w[k] = u[k] + 1; } }" \
    "FERRY_KERNEL(branch, (int, n), $arrays) { FERRY_FOR(i) w[i] = u[i] > 0 ? u[i] + n : 1; }"
compile -O2 -DFERRY_NO_CHECK_DEVICE -DFERRY_NO_OPENACC_DEVICE || fail "it did not compile"
objdump -d k.o >code

# has FUNCTION INSTRUCTION
has() {
    sed -n "/^[0-9a-f]* <$1[.>]/,/^\$/p" code | grep -q "$2"
}

for function in stencil_avx2_narrow_ stencil_avx2_unaliased_narrow_ alone_avx2_narrow_ branch_avx2_; do
    has $function 'vaddpd.*ymm' || fail "$function is not vectorised"
    ! has $function 'gather\|vmovhpd' || fail "$function loads or stores element by element"
done
! has branch_avx2_narrow_ 'vadd[ps]d' || fail "a kernel without such an index was compiled again"
