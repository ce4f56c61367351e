# AddressSanitizer has a heap of its own, and does not go together with ThreadSanitizer.
if(FERRY_SANITIZE)
    return()
endif()

include_directories(. ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
# These files do little work, and compiling them is most of the tests' cost.
add_compile_options(-O0)

add_library(faults SHARED injection/faults.c)
add_library(failing-heap SHARED injection/heap.c)
add_library(stand-in SHARED drivers/card.c drivers/gpu.c drivers/gpu_graphs.c drivers/opencl.c)
set(rocm ${CMAKE_CURRENT_BINARY_DIR}/rocm)
set_target_properties(stand-in PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${rocm}/lib)
set_target_properties(faults failing-heap stand-in PROPERTIES C_VISIBILITY_PRESET default)
foreach(library failing-heap stand-in)
    target_link_libraries(${library} PUBLIC faults PRIVATE ${CMAKE_DL_LIBS})
    target_compile_options(${library} PRIVATE -Wno-missing-prototypes)
endforeach()
file(MAKE_DIRECTORY ${rocm}/lib)
foreach(name cuda.so.1 nvrtc.so.13 amdhip64.so.6 hiprtc.so.6 amd_comgr.so.3 OpenCL.so.1)
    file(CREATE_LINK libstand-in.so ${rocm}/lib/lib${name} SYMBOLIC)
endforeach()

# The stand-ins hide the real drivers.
function(use_stand_ins test)
    set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT
                 LD_LIBRARY_PATH=${rocm}/lib ROCM_PATH=${rocm} CUDA_HOME=${rocm} ${ARGN})
endfunction()

add_library(faults-kernels OBJECT search.c)
ferry_add_kernels(faults-kernels kernels.c)
target_link_libraries(faults-kernels PUBLIC ferry stand-in)

# The shared libarchive goes first, since the heap spares a library by its addresses.
pkg_check_modules(SHARED_ARCHIVE REQUIRED libarchive)
ferry_add_test(faults-sweeps
    SOURCES sweeps_test.c fixture.c sweep.c injection/clock.c
            scenarios/algorithms.c scenarios/commands.c scenarios/files.c scenarios/graphs.c
            scenarios/runtime.c scenarios/sorting.c
    LIBRARIES failing-heap ${SHARED_ARCHIVE_LINK_LIBRARIES} faults-kernels ferry-cli)
target_link_options(test-faults-sweeps PRIVATE LINKER:--no-as-needed)
# A library with none of a tool's functions is a tool all the same.
target_compile_definitions(test-faults-sweeps PRIVATE SILENT_TOOL="$<TARGET_FILE:faults>")
add_dependencies(test-faults-sweeps threads)
set_tests_properties(faults-sweeps PROPERTIES COST 100) # the longest of the full tests
use_stand_ins(faults-sweeps OMP_NUM_THREADS=2 FERRY_PLUGINS=$<TARGET_FILE:threads>)

ferry_add_test(faults-sharing SOURCES sharing_test.c LIBRARIES faults-kernels)
target_link_options(test-faults-sharing PRIVATE LINKER:--wrap=writev)
use_stand_ins(faults-sharing)

ferry_add_test(faults-pool SOURCES pool_test.c LIBRARIES faults-kernels)
use_stand_ins(faults-pool)

ferry_add_test(faults-compiling SOURCES compiling_test.c KERNELS compiling_kernels.c
               LIBRARIES faults-kernels)
use_stand_ins(faults-compiling)

# Release 12 lies in two toolkits, and 11 on the library path. The stand-in hides any other 12 there.
set(toolkits ${CMAKE_CURRENT_BINARY_DIR}/toolkits)
file(MAKE_DIRECTORY ${toolkits}/path ${toolkits}/installer/lib64 ${toolkits}/wheel/lib)
foreach(major 11 12)
    add_library(nvrtc-${major} SHARED drivers/older_nvrtc.c)
    target_compile_definitions(nvrtc-${major} PRIVATE MAJOR=${major})
    target_compile_options(nvrtc-${major} PRIVATE -Wno-missing-prototypes -fvisibility=default)
    target_link_libraries(nvrtc-${major} PRIVATE stand-in)
    target_link_options(nvrtc-${major} PRIVATE LINKER:--no-as-needed)
endforeach()
foreach(folder installer/lib64 wheel/lib)
    file(CREATE_LINK ../../../libnvrtc-12.so ${toolkits}/${folder}/libnvrtc.so.12 SYMBOLIC)
endforeach()
file(CREATE_LINK ../../libnvrtc-11.so ${toolkits}/path/libnvrtc.so.11.2 SYMBOLIC)
file(CREATE_LINK ${rocm}/lib/libstand-in.so ${toolkits}/path/libnvrtc.so.12 SYMBOLIC)
ferry_add_test(faults-toolkits SOURCES toolkits_test.c LIBRARIES faults-kernels)
target_compile_definitions(test-faults-toolkits PRIVATE TOOLKITS="${toolkits}")
add_dependencies(test-faults-toolkits nvrtc-11 nvrtc-12)
use_stand_ins(faults-toolkits LD_LIBRARY_PATH=${rocm}/lib:${toolkits}/path)

ferry_add_test(faults-neighbours SOURCES neighbours_test.c)
set_target_properties(test-faults-neighbours PROPERTIES ENABLE_EXPORTS ON)
add_dependencies(test-faults-neighbours stand-in threads)
use_stand_ins(faults-neighbours FERRY_PLUGINS=$<TARGET_FILE:threads>)

# ThreadSanitizer fails to start, by chance, where Linux spreads addresses over more than 28 bits.
set(fixed_addresses setarch -R)
include(CheckCSourceCompiles)
set(CMAKE_REQUIRED_FLAGS -fsanitize=thread)
check_c_source_compiles("int main(void) { return 0; }" HAS_THREAD_SANITIZER)
execute_process(COMMAND ${fixed_addresses} true RESULT_VARIABLE refusal ERROR_QUIET)
if(NOT HAS_THREAD_SANITIZER OR refusal)
    add_test(NAME faults-threads COMMAND
             sh -c "echo 'skipped: it needs ThreadSanitizer and setarch -R'; exit 77")
    ferry_test_environment(faults-threads)
    return()
endif()

# The files that threads meet in are compiled again, and take the place of the library's.
set(watched
    runtime/address_tree runtime/forks runtime/pool runtime/request runtime/reduction
    runtime/workspace runtime/graphs/planning runtime/graphs/recording runtime/graphs/replay
    runtime/graphs/lifetime runtime/graphs/setting runtime/graphs/step runtime/buffer backends/gpu/graphs
    runtime/allocations runtime/device_list runtime/event runtime/launch runtime/memory
    runtime/plans runtime/jit/functions runtime/jit/modules runtime/tuning/shapes
    runtime/jit/batch runtime/jit/claims runtime/jit/code runtime/jit/workers runtime/rehearsal
    runtime/preparation runtime/stand_in
    runtime/copy runtime/open runtime/probe runtime/queue runtime/status runtime/profilers/profilers runtime/profilers/timings
    runtime/tuning/candidates runtime/tuning/search_space runtime/tuning/search runtime/tuning/store
    backends/cpu/host backends/cpu/stream backends/cuda/driver backends/cuda/nvrtc backends/gpu/calls
    backends/cuda/nvrtc_releases
    backends/hip/hip backends/hip/hiprtc backends/opencl/opencl)
list(TRANSFORM watched REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.c")
add_library(watched-runtime OBJECT ${watched})
target_link_libraries(watched-runtime PUBLIC ferry)
target_compile_definitions(watched-runtime PRIVATE FERRY_BUILT_IN_)
target_compile_options(watched-runtime PUBLIC
                       -fsanitize=thread -g1 $<$<C_COMPILER_ID:GNU>:-Wno-tsan>)
# The linter would read each of them twice.
set_target_properties(watched-runtime PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(test-faults-threads threads_test.c)
target_link_libraries(test-faults-threads PRIVATE watched-runtime test-support faults-kernels)
set_target_properties(test-faults-threads PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME faults-threads COMMAND ${fixed_addresses} $<TARGET_FILE:test-faults-threads>)
ferry_test_environment(faults-threads)
target_link_options(test-faults-threads PRIVATE -fsanitize=thread)
# OpenMP's runtime orders its threads in ways that ThreadSanitizer cannot see.
use_stand_ins(faults-threads OMP_NUM_THREADS=1 FERRY_POOL_MIB=1 FERRY_PLUGINS=$<TARGET_FILE:threads>)
add_dependencies(test-faults-threads threads)
