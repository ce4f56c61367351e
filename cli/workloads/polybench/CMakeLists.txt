target_sources(ferry-cli PRIVATE
               block_file.c check.c dump.c flags.c list.c polybench.c probes.c problem.c
               selection.c stage.c)
target_link_libraries(ferry-cli PUBLIC ferry-io PRIVATE OpenMP::OpenMP_C)

# A family is a kernel file for each type. The lines of its header make the list of benchmarks.
set(polybench_entries "")
function(add_polybench_family family single double)
    ferry_add_kernels(ferry-cli families/${family}_${single}.c)
    if(NOT single STREQUAL double)
        ferry_add_kernels(ferry-cli families/${family}_${double}.c)
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS families/${family}.h)
    file(STRINGS families/${family}.h lines REGEX "^#include .*/benchmarks/")
    foreach(line IN LISTS lines)
        string(REGEX REPLACE ".*/(.*)\\.h.*" "polybench_\\1" name "${line}")
        string(APPEND polybench_entries " X(${name}_${single}, ${name}_${double})")
    endforeach()
    set(polybench_entries "${polybench_entries}" PARENT_SCOPE)
endfunction()

add_polybench_family(products f32 f64)
add_polybench_family(vectors f32 f64)
add_polybench_family(solvers f32 f64)
add_polybench_family(stencils f32 f64)
add_polybench_family(integers i32 i32)

file(CONFIGURE OUTPUT benchmark_list.h CONTENT "#define EACH_BENCHMARK(X)${polybench_entries}\n")
target_include_directories(ferry-cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
