#!/bin/sh
# assemble.sh PTXAS PROGRAM assembles all the PTX in a program for an H100, as its driver would.
set -eu
if [ ! -x "$1" ]; then
    echo "skipped: the CUDA toolkit's ptxas is not installed"
    exit 77
fi
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# Each text ends with a zero. Many files hold the same parts of the C library.
grep -az '// BEGIN PREAMBLE' "$2" | sed -z 's|^[^/]*// BEGIN PREAMBLE|// BEGIN PREAMBLE|' | sort -zu |
    split -t '\0' -l 1 -a 4 - "$folder/"
for text in "$folder"/*; do
    tr -d '\0' <"$text" >"$folder/text.ptx"
    "$1" -c -arch=sm_90 "$folder/text.ptx" -o "$folder/text.cubin"
done
kernels=$(cat "$folder"/???? | grep -ac '^\.entry .*[^;]$')
echo "assembled $kernels kernels"
