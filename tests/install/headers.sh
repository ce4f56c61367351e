#!/bin/sh
# headers.sh C_COMPILER CXX_COMPILER compiles each public header alone, in both languages.
. "$(dirname "$0")/common.sh"
need "$1" "$2"
enter_scratch
use_installation

for header in "$prefix"/include/ferry/*.h; do
    name=$(basename "$header" .h)
    # Twice, for its guard. C forbids a file with no declaration.
    printf '#include <ferry/%s.h>\n#include <ferry/%s.h>\nextern int unused;\n' "$name" "$name" |
        tee "$name.c" >"$name.cpp"
done
# <ferry/mpi.h> needs MPI's header, and has no form without the library.
mkdir mpi
mv mpi.c mpi.cpp mpi
includes=$(grep -h include ./*.c)
printf '#define FERRY_HEADER_ONLY\n%s\n' "$includes" | tee header_only.c >header_only.cpp
printf '#include <ferry/plugin.h>\nextern const ferry_backend mine;\nFERRY_PLUGIN(mine);\n' |
    tee a_plugin.c >a_plugin.cpp

strict="-fsyntax-only -Werror -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef"
# shellcheck disable=SC2086
{
    quietly "$1" -std=c11 $strict -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings \
        -I"$prefix/include" ./*.c
    quietly "$2" -std=c++17 $strict -I"$prefix/include" ./*.cpp
    if pkg-config --exists mpi-c; then
        mpi="-DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX $(pkg-config --cflags-only-I mpi-c | sed 's/-I/-isystem /g')"
        quietly "$1" -std=c11 $strict $mpi -I"$prefix/include" mpi/mpi.c
        quietly "$2" -std=c++17 $strict $mpi -I"$prefix/include" mpi/mpi.cpp
    else
        echo "skipped: <ferry/mpi.h>, since pkg-config does not know mpi-c"
    fi
}
