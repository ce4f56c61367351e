#!/bin/sh
# vector_maths.sh FERRY_CC COMPILER... checks that -ffast-math brings glibc's vector functions into
# the AVX2 and AVX-512 code of a kernel, that -lm has them, and that no start-up code comes along.
# Only the full tests go on to the second compiler.
set -eu
include=$(cd "$(dirname "$0")/../../include" && pwd)
ferry_cc=$1
shift
getconf GNU_LIBC_VERSION >/dev/null 2>&1 || { echo "skipped: the C library is not glibc"; exit 77; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cat >k.c <<'END'
#include <ferry/kernel.h>
FERRY_KERNEL(floats, (FERRY_INOUT(float), x))
{
    FERRY_FOR(i) x[i] = expf(x[i]) + logf(x[i]) + sinf(x[i]) * cosf(x[i]);
}
FERRY_KERNEL(doubles, (FERRY_INOUT(double), x))
{
    FERRY_FOR(i) x[i] = exp(x[i]) + log(x[i]) + sin(x[i]) * cos(x[i]);
}
END

for compiler in "$@"; do
    command -v "$compiler" >/dev/null || { echo "skipped: there is no $compiler"; exit 77; }
    "$ferry_cc" "$compiler" -O2 -ffast-math -fPIC -DFERRY_NO_CHECK_DEVICE \
        -DFERRY_NO_OPENACC_DEVICE -I"$include" -c k.c
    objdump -dr k.o | awk '/^[0-9a-f]+ </ { name = $2 } /_ZGV/ { print name, $NF }' >calls
    for set in avx2 avx512; do
        for function in exp log sin cos expf logf sinf cosf; do
            grep -q "_$set.*_ZGV[de].*v_$function\\b" calls ||
                { echo "$compiler: the $set code calls no vector $function"; exit 1; }
        done
    done
    ! grep '_baseline.*_ZGV[^b]\|_avx2.*_ZGVe' calls ||
        { echo "$compiler: that function needs a wider instruction set"; exit 1; }
    ! nm k.o | grep set_fast_math || { echo "$compiler: k.o flushes subnormal numbers"; exit 1; }
    ! "$compiler" -shared k.o -lm -Wl,--no-undefined 2>&1 | grep _ZGV ||
        { echo "$compiler: -lm lacks a vector function"; exit 1; }
    [ "${FERRY_TEST_FULL:-0}" = 1 ] || break
done
