#!/bin/sh
# installed.sh MPICC LAUNCHER... builds the example against the installed libferry-mpi, statically
# with CMake and shared with pkg-config, and runs both.
. "$(dirname "$0")/../install/common.sh"
need pkg-config nm
enter_scratch
use_installation
mpicc=$1
shift

cmake_build "$docs/examples/ranks" built -DMPI_C_COMPILER="$mpicc"
expect_linkage built/ranks static
# pkg-config quotes the space in the prefix.
eval quietly '"$mpicc"' -std=c11 -Wall -Wextra -Werror '"$docs/examples/ranks/main.c"' -o shared \
    "$(pkg-config --cflags --libs ferry-mpi)"
for program in built/ranks ./shared; do
    quietly env FERRY_DEVICE=openmp "$@" 3 "$program"
    grep "on 3 ranks.*: correct$" "$scratch/log" || fail "$program did not find its result correct"
done

export LC_ALL=C
nm --dynamic --defined-only "$prefix/$LIBDIR/libferry-mpi.so" | awk '{ print $3 }' | sort >exported
sed -n 's/^FERRY_API .*\(ferry_mpi_[a-z0-9_]*\)(.*/\1/p' "$prefix/include/ferry/mpi.h" | sort >declared
diff declared exported || fail "names with < are not exported, and those with > are not declared"
