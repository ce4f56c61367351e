#!/bin/sh
# The example `solve` reads a compressed file with either libferry-matrix, through CMake and through
# pkg-config. libferry does not need what that library needs.
. "$(dirname "$0")/common.sh"
need make pkg-config readelf
enter_scratch
use_installation
quietly "$prefix/bin/ferry" matrix generate stencil27:5:rspd a.mtx.gz

# solves PROGRAM static|shared
solves() {
    expect_linkage "$1" "$2"
    run_on "$1" serial check
    quietly env FERRY_DEVICE=openmp "$1" a.mtx.gz
    grep "^a.mtx.gz on openmp.*: correct$" "$scratch/log" || fail "$1 did not solve a.mtx.gz"
}

cp "$docs"/examples/solve/* .
cmake_build . build
solves build/solve static
cmake_build . build -DBUILD_SHARED_LIBS=ON
solves build/solve shared

extract_listings "$docs/docs/installing.md"
quietly make LDLIBS="$(pkg-config --libs ferry-matrix)"
solves ./app shared
rm app
quietly make LDLIBS="$(pkg-config --variable=static_libs ferry-matrix ferry)"
solves ./app static

{
    readelf --dynamic "$prefix/$LIBDIR/libferry.so" | grep NEEDED
    pkg-config --libs-only-l --static ferry
} >needs
! grep 'archive\|libz\|-lz' needs || fail "libferry needs a library of libferry-matrix"
