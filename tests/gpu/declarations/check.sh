#!/bin/sh
# check.sh NAME HEADER [OPTION...] compiles NAME.cpp, which compares what backend NAME declares for
# itself with its vendor's headers. HEADER is one of those.
set -eu
here=$(dirname "$0")
backends=$here/../../../src/backends
name=$1 header=$2
shift 2
compile="${CXX:-c++} -std=c++17 -fsyntax-only -Wno-deprecated-declarations"

printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$header" | $compile "$@" -xc++ - 2>/dev/null ||
    { echo "skipped: this takes a C++ compiler and <$header>"; exit 77; }

# The list comes from the text, so that no constant can be left out.
shared=$backends/gpu/api.h
[ "$name" != opencl ] || shared=
# shellcheck disable=SC2086
constants=$(sed -n 's/^\(enum {\)\{0,1\} *\([A-Za-z0-9_]*\) = .*/C(\2)/p' $shared "$backends/$name/api.h" |
    tr '\n' ' ')
$compile "$@" -I"$backends/.." -I"$here/../../../include" "-DEACH_CONSTANT(C)=$constants" \
    "$here/$name.cpp"
echo "$(echo "$constants" | wc -w) constants agree, and so do the functions"
