#!/bin/sh
# Precompiled headers: by hand, and from CMake with response files.
. "$(dirname "$0")/common.sh"

put common.h '#include <string.h>' '#include <ferry/kernel.h>' 'enum { PRECOMPILED = 1 };'
put gpus.h 'enum { FOR_GPUS = 1 };'
put k.c '#ifndef __GNUC__' '#include "gpus.h"' '#endif' \
    'FERRY_KERNEL(k, (FERRY_OUT(int), x)) { FERRY_FOR(i) x[i] = PRECOMPILED; }'

precompile() {
    quietly "$compiler" -I"$SOURCE/include" -c -xc-header common.h -o "$1"
}

expect_whole_object() {
    expect_in_text "$1" 'enum { PRECOMPILED = 1 };'
    nm "$1" >symbols
    grep -q ' T k$' symbols && grep -q ' [Tt] k_check_$' symbols || fail "$1 lacks a pass"
}

precompile common.h.gch
quietly compile -Werror -Winvalid-pch -include common.h
expect_whole_object k.o
rm common.h.gch
if "$compiler" --version | grep -q clang; then
    precompile another-name.pch
    quietly compile -Werror -include-pch another-name.pch
    expect_whole_object k.o
fi

put other.c 'int other(void) { return PRECOMPILED; }'
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.18)
project(app C)
set_property(GLOBAL PROPERTY FERRY_CC "$FERRY_CC")
include("$SOURCE/cmake/FerryKernels.cmake")
add_library(app OBJECT other.c)
ferry_add_kernels(app k.c)
target_include_directories(app PRIVATE "$SOURCE/include")
target_compile_options(app PRIVATE -Werror)
target_precompile_headers(app PRIVATE <errno.h> common.h)
END

# build_and_edit GENERATOR [OPTION...]
build_and_edit() {
    rm -rf build
    put gpus.h 'enum { FOR_GPUS = 1 };'
    cmake_build . build -DCMAKE_C_COMPILER="$compiler" -DCMAKE_C_COMPILER_WORKS=ON -G "$@"
    object=build/CMakeFiles/app.dir/k.c.o
    expect_whole_object $object
    put gpus.h 'enum { FOR_GPUS = 2 };'
    until [ gpus.h -nt $object ]; do touch gpus.h; done
    quietly cmake --build build
    expect_in_text $object 'enum { FOR_GPUS = 2 };'
}

need ninja
build_and_edit Ninja -DCMAKE_NINJA_FORCE_RESPONSE_FILE=ON
[ "${FERRY_TEST_FULL:-}" != 1 ] || build_and_edit "Unix Makefiles"
