#!/bin/sh
# other_compiler.sh FERRY_CC COMPILER LINKER INPUT... builds the suite's kernels with COMPILER at
# -O2, links them with the inputs, and runs the suite on the devices that use that code. The inputs
# include the build's own kernels, for the topics that are left out.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
ferry_cc=$1 compiler=$2 linker=$3
shift 3
command -v "$compiler" >/dev/null || { echo "skipped: there is no $compiler"; exit 77; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

for file in "$here"/kernels/*.c; do
    # The differential tests give this compiler's optimiser the plain forms of loop.
    case "${FERRY_TEST_FULL:-0} $(basename "$file" .c)" in
    1*) ;;
    *\ collectives | *\ groups | *\ parameters | *\ reductions | *\ results | *\ row_scans | \
        *\ runtime | *\ scans | *\ scratch | *\ shapes | *\ slips | *\ teams) continue ;;
    esac
    case $file in
    *_fast.c) maths=-ffast-math ;;
    *) maths= ;;
    esac
    # shellcheck disable=SC2086
    "$ferry_cc" ${LAUNCHER:-} "$compiler" -O2 $maths -DFERRY_NO_CHECK_DEVICE \
        -DFERRY_NO_OPENACC_DEVICE -I"$here/../../include" -c "$file"
done
for input; do
    shift
    case $input in
    */kernels/*.c.o) [ ! -e "$(basename "$input" .c.o).o" ] || continue ;;
    esac
    set -- "$@" "$input"
done
"$linker" ./*.o "$@" -o suite
# The largest sizes find faults of the runtime, which is not what differs here.
is_full=${FERRY_TEST_FULL:-0}
unset FERRY_TEST_FULL
./suite openmp
[ "$is_full" = 1 ] || exit 0
./suite serial
[ "$(uname -m)" = x86_64 ] || exit 0
for set in sse2 avx2; do
    FERRY_ISA=$set ./suite serial
done
