#!/bin/sh
# The Makefile in installing.md builds each example, with either library.
. "$(dirname "$0")/common.sh"
need make pkg-config readelf
enter_scratch
use_installation

# Other tests build the rest with CMake.
[ "${FERRY_TEST_FULL:-}" = 1 ] || examples=heat
for example in $examples; do
    cp -R "$docs/examples/$example" .
    cd "$example"
    extract_listings "$docs/docs/installing.md"
    quietly make
    expect_linkage app shared
    run_on ./app serial openmp

    rm app
    quietly make LDLIBS="$(pkg-config --variable=static_libs ferry)"
    expect_linkage app static
    run_on ./app serial openmp
    cd ..
done
