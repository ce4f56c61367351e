#!/bin/sh
# Each installed example builds on its own, and the programs outlive their sources.
. "$(dirname "$0")/common.sh"
need readelf
enter_scratch
use_installation

# The programs are kept beside the installation, for opencl.sh.
programs=$prefix/programs
mkdir -p "$programs"
for example in $examples conduction; do
    cp -R "$docs/examples/$example" source
    cmake_build source build
    cp "build/$example" "$programs"
    rm -r source build
    expect_linkage "$programs/$example" static
    run_on "$programs/$example" serial openmp check
done

cp -R "$docs/examples/heat" source
cmake_build source build -DBUILD_SHARED_LIBS=ON
expect_linkage build/heat shared
run_on build/heat serial openmp check

cmake_build source build -DCMAKE_C_FLAGS=-DFERRY_NO_CHECK_DEVICE
run_on build/heat serial openmp
refused_on build/heat check FERRY_NO_CHECK_DEVICE
