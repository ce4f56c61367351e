#!/bin/sh
# arm.sh ROOT cross-compiles Ferry for aarch64 in this folder, against the libraries under ROOT, and
# runs it under qemu.
set -eu
root=$1
sources=$(cd "$(dirname "$0")/../.." && pwd)
libraries=$root/usr/lib/aarch64-linux-gnu

fail() {
    echo "FAILED: $1"
    exit 1
}

export PKG_CONFIG_SYSROOT_DIR="$root" PKG_CONFIG_LIBDIR="$libraries/pkgconfig"
cmake -S "$sources" -B arm -G Ninja --log-level=WARNING -DFERRY_WERROR=ON -DFERRY_TESTS=ON \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DFERRY_MPI=OFF \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_SYSROOT="$root" \
    -DFERRY_STATIC_LIBARCHIVE=OFF
ninja -C arm --quiet -k 0 ferry-command test-conformance
cd arm

export QEMU_LD_PREFIX="$root"
qemu-aarch64 tests/test-conformance serial openmp check
qemu-aarch64 ./ferry stream --device openmp --size 1M
qemu-aarch64 ./ferry devices --json | grep -q '"cache_bytes": *[1-9]' || fail "no cache was found"

cat >axpy.c <<'END'
#include <ferry/kernel.h>
FERRY_KERNEL(axpy, (double, a), (FERRY_IN(double), x), (FERRY_INOUT(double), y))
{
    FERRY_FOR(i)
        y[i] += a * x[i];
}
END
# This ferry-cc is an x86 program.
native/ferry-cc aarch64-linux-gnu-gcc -O2 -I"$sources/include" -c axpy.c -o axpy.o
aarch64-linux-gnu-objdump -d axpy.o | grep -Eq 'fm(la|ul)[[:space:]]+v[0-9]+\.2d' ||
    fail "axpy has no NEON instructions"
