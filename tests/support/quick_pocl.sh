#!/bin/sh
# quick_pocl.sh PROGRAM runs it without PoCL's optimiser, which takes four fifths of the time to
# compile a kernel. The full tests keep it. Ferry's cache cannot tell the two kinds of code apart.
if [ "${FERRY_TEST_FULL:-}" != 1 ]; then
    export POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable FERRY_CACHE_DIR="$FERRY_CACHE_DIR/quick-pocl"
fi
exec "$@"
