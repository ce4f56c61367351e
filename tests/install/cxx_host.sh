#!/bin/sh
# A C++ program uses views, a scan and the heat example's kernels, with either library.
. "$(dirname "$0")/common.sh"
need "${CXX:-c++}" readelf
enter_scratch
use_installation

cp "$SOURCE"/tests/install/cxx_host/* "$docs"/examples/heat/kernels.[ch] .
cmake_build . build
for library in static shared; do
    expect_linkage "build/host-$library" $library
    run_on "build/host-$library" serial openmp check
done
