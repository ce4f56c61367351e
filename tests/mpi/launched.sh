#!/bin/sh
# launched.sh KIND PROGRAM TOOL LAUNCHER... checks what a launcher and a Kokkos tool do to a program.
set -eu
kind=$1 program=$2 tool=$3
shift 3

expect() {
    wanted=$1
    shift
    said=$("$@")
    echo "$said" | grep -qxF "$wanted" || { echo "FAILED: $* said: $said"; exit 1; }
}

report="report of 2 ranks, all of which launched"
expect "$report" env KOKKOS_TOOLS_LIBS="$tool" "$@" 2 "$program"
expect "$report" env KOKKOS_TOOLS_LIBS="$tool" "$@" 2 "$program" early

[ "$kind" = openmpi ] || exit 0
# Open MPI 5 binds no rank of a job that may oversubscribe.
for word; do
    shift
    [ "$word" = --oversubscribe ] || set -- "$@" "$word"
done
unset OMP_NUM_THREADS OMP_PROC_BIND OMP_PLACES
expect "$(nproc) threads" "$@" 1 "$program"
expect "1 threads" "$@" 1 --bind-to hwthread "$program"
