#!/bin/sh
# A copy of the headers and a plain compiler build the examples, for the serial device alone.
. "$(dirname "$0")/common.sh"
enter_scratch
use_installation

mkdir third_party
cp -R "$prefix/include/ferry" third_party
for example in $examples; do
    [ "$example" != lookup ] || continue # it sorts, which takes the library
    quietly "$CC" -O2 -Wall -Wextra -Werror -DFERRY_HEADER_ONLY -Ithird_party \
        "$docs/examples/$example"/*.c -lm -o "$example"
    run_on "./$example" serial
    refused_on "./$example" openmp "only serial"
done
