#!/bin/sh
# A plug-in with a compiler, buffers and events of its own: the opencl backend under another name.
. "$(dirname "$0")/common.sh"
enter_scratch
use_installation
"$prefix/bin/ferry" devices --json >devices.json
grep -q '"name": *"opencl' devices.json || skip "there is no OpenCL device"

mkdir backends runtime
cp -R "$SOURCE/src/backends/opencl" "$SOURCE/src/backends/loader" backends
cp "$SOURCE/src/runtime/backend.h" runtime
sed -i 's/ferry_opencl_/ferry_twin_/g; s/name = "opencl"/name = "twin"/' backends/opencl/*
printf '#include <ferry/plugin.h>\nFERRY_PLUGIN(ferry_twin_backend);\n' >>backends/opencl/opencl.c
echo '#include <ferry/lowering/opencl.h>' >lowering.h
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(twin C)
find_package(ferry REQUIRED)
file(GLOB sources backends/*/*.c)
ferry_add_plugin(twin ${sources} lowering.h)
target_include_directories(twin PRIVATE .)
target_link_libraries(twin PRIVATE ${CMAKE_DL_LIBS})
END
cmake_build . build

# The others would each compile a further kernel file.
topics="native/ plain_pointers/ queues/"
[ "${FERRY_TEST_FULL:-}" != 1 ] || topics=/
for topic in $topics; do
    quietly env -u FERRY_TEST_FULL FERRY_PLUGINS=build/twin.so \
        sh "$SOURCE/tests/support/quick_pocl.sh" "$prefix/bin/ferry-conformance" --only "$topic" twin
done
