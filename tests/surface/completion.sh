#!/bin/bash
# completion.sh SCRIPT FERRY: what bash offers at the end of a line, and that ferry takes it.
set -eu
# shellcheck disable=SC1090
. "$1"
ferry=$2

offers() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _ferry || true
    echo "${COMPREPLY[*]}"
}

expect() {
    local got
    got=$(offers "${@:2}")
    [ "$got" = "$1" ] || { echo "FAILED: after '${*:2}' came '$got', not '$1'"; exit 1; }
}

expect "spmv spatter" "$ferry" sp
expect --version "$ferry" --v
expect "info convert generate" "$ferry" matrix ""
expect "tetrahedra triangles tiled" "$ferry" matrix generate t
expect "" "$ferry" matrix generate web:9 t
expect --big-endian "$ferry" matrix convert a.mtx --b
expect "--strategy" "$ferry-mpi" spmv --stra
expect "--pattern-gather --pattern-size --pattern --pattern-scatter" "$ferry-spatter" --pat
expect "--budget" "$ferry" tune polybench --bu
expect "gemm gemver" "$ferry" tune polybench gem
expect "trisolv trmm" "$ferry" polybench tr
expect serial "$ferry" stream -b se
expect serial "$ferry" survey --device = se
expect "cpu gpu" "$ferry" polybench --sizes =
# Here bash goes on to file names.
expect "" "$ferry" spmv ""
expect "" "$ferry" spmv --json ""
expect "" "$ferry" polybench --load ""

# all_are_taken FLAG COMMAND [ARGUMENT...]
all_are_taken() {
    local values
    values=$(offers "$ferry" "$2" "$1" "")
    [ -n "$values" ] || { echo "FAILED: $2 $1 has no values"; exit 1; }
    for value in $values; do
        "$ferry" "${@:2}" "$1" "$value" -b serial -r 1 --no-ceiling >/dev/null
    done
}

for flag in --strategy --type --verify --format; do all_are_taken $flag spmv gen:stencil7:2; done
all_are_taken --order spmv gen:stencil7:2 --vectors 2
for flag in --dataset --sizes --variant --type --input --check; do
    all_are_taken $flag polybench mvt --set N=8
done
all_are_taken --type scan --size 9
all_are_taken --kernel spatter -p0,1 -g0 -u0 -l2
