#!/bin/sh
# The Fortran example builds on its own, with CMake and with the Makefile in fortran.md.
. "$(dirname "$0")/common.sh"
need gfortran make pkg-config readelf
enter_scratch
use_installation
export FC=gfortran

cp "$docs"/examples/fortran/* .
# Optimising takes several times as long.
[ "${FERRY_TEST_FULL:-}" = 1 ] || set -- -DCMAKE_BUILD_TYPE=Debug
cmake_build . build "$@"
expect_linkage build/fortran static
run_on build/fortran serial openmp check
refused_on build/fortran no-such-device no-such-device

extract_listings "$docs/docs/fortran.md"
quietly make FFLAGS=-O0 CFLAGS="$(pkg-config --cflags ferry) -DFERRY_NO_CHECK_DEVICE"
expect_linkage app shared
run_on ./app openmp

# The interfaces follow the kernel file.
sed -i 's/(double, rate)/(float, rate)/' kernels.c
! LC_ALL=C make FFLAGS=-O0 simulation.o >log 2>&1 || fail "a wrong argument compiled"
grep -q "Type mismatch in argument 'rate'" log || fail "$(cat log)"
