#!/bin/sh
# newest.sh TOOLCHAINS gcc|clang builds Ferry in this folder with that compiler and the newest CMake,
# with warnings as errors, and tests it. gcc comes with gfortran and Open MPI 5.
set -eu
toolchains=$1 compiler=$2
sources=$(cd "$(dirname "$0")/../.." && pwd)
bin=$toolchains/compilers/bin

# The compilers bring an older C library, but Ferry's dependencies are the system's.
system="--sysroot=/ -B/usr/lib/x86_64-linux-gnu -isystem /usr/include/x86_64-linux-gnu"
targets="ferry-command test-conformance"
chosen="conformance-sse2"
if [ "$compiler" = gcc ]; then
    set -- -DCMAKE_Fortran_COMPILER="$bin/gfortran" -DCMAKE_Fortran_FLAGS="$system" \
        -DMPI_C_COMPILER="$toolchains/openmpi-5/bin/mpicc" -DFERRY_mpich_LAUNCHER=OFF
    export OMPI_CC="$bin/gcc"
    targets="$targets test-fortran test-mpi-openmpi plain-program-openmpi gathering-tool-openmpi"
    chosen="$chosen|fortran|mpi-openmpi-.|mpi-launched-openmpi"
else
    set -- -DFERRY_MPI=OFF
fi

"$bin/$compiler" --version | head -n 1
"$bin/cmake" --version | head -n 1
"$bin/cmake" -S "$sources" -B "$compiler" -G Ninja --log-level=WARNING -DFERRY_WERROR=ON \
    -DFERRY_TESTS=ON -DCMAKE_C_COMPILER="$bin/$compiler" -DCMAKE_C_FLAGS="$system" \
    -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath,$toolchains/compilers/lib" "$@"
# shellcheck disable=SC2086
ninja -C "$compiler" --quiet -k 0 $targets
cd "$compiler"
tests/test-conformance serial openmp check
"$bin/ctest" --output-on-failure --no-tests=error -R "^($chosen)\$"
./ferry survey --device openmp --seconds 1 --results survey.json >/dev/null
rm survey.json
