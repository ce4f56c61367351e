# Each test compiles its own kernels, with the flags that a user would give.
if(FERRY_SANITIZE)
    return()
endif()

add_executable(generate-kernels body.c forms.c generate.c)
target_link_libraries(generate-kernels PRIVATE test-support)
add_library(compare-with-plain STATIC census.c compare.c shapes.c)
target_include_directories(compare-with-plain PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(compare-with-plain PRIVATE test-support)

list(JOIN CMOCKA_LDFLAGS " " libraries)
configure_file(run.sh.in run.sh.in @ONLY)
set(script ${PROJECT_BINARY_DIR}/tests/differential.sh)
file(GENERATE OUTPUT ${script} INPUT ${CMAKE_CURRENT_BINARY_DIR}/run.sh.in)

# 24 seeds go through every loop form. The instruction sets are those of the default tests.
function(ferry_add_differential_test compiler level first devices sets)
    set(name differential-${compiler}-${level})
    add_test(NAME ${name} COMMAND sh ${PROJECT_SOURCE_DIR}/tests/support/quick_pocl.sh
             sh ${script} ${first} 24 "${devices}" ${compiler} -${level})
    ferry_test_environment(${name})
    set_tests_properties(${name} PROPERTIES COST 20)
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT "SETS=${sets}")
endfunction()

ferry_add_differential_test(gcc O2 0 "serial openmp check" avx512)
ferry_add_differential_test(gcc O3 24 "serial openmp" avx2)
ferry_add_differential_test(clang O2 48 "serial openmp check opencl" avx2)
# Two of these need ferry-cc's care with clang before 19.
ferry_add_differential_test(clang O3 2400 "serial openmp" "sse2 avx2 avx512")

# The short bodies, which a card gives its default versions.
add_test(NAME differential-short COMMAND sh ${script} 1000000 6 check ${CMAKE_C_COMPILER} -O0)
add_test(NAME differential-cuda COMMAND sh -c
         "[ -e /dev/nvidiactl ] || { echo 'skipped: there is no NVIDIA card'; exit 77; }
          exec sh \"$0\" 1000000 30 cuda ${CMAKE_C_COMPILER} -O0" ${script})
ferry_test_environment(differential-short)
ferry_test_environment(differential-cuda)
# No launch got a kind of version.
set_tests_properties(differential-cuda PROPERTIES FAIL_REGULAR_EXPRESSION ": +0 +0 +0, and")
