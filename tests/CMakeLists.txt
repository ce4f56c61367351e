pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# ferry_add_test(NAME SOURCES file... [KERNELS file...] [LIBRARIES target...] [ARGUMENTS word...]
#                [MANY_KERNELS] [SLOW])
# makes the cmocka program tests/test-NAME and registers it. With MANY_KERNELS, PoCL optimises its
# kernels only in the full tests. A SLOW program takes devices as arguments. It starts early, and
# under the sanitizers it gets only openmp: serial runs the same code, and they see no other kernels.
function(ferry_add_test name)
    cmake_parse_arguments(ARG "MANY_KERNELS;SLOW" "" "SOURCES;KERNELS;LIBRARIES;ARGUMENTS" ${ARGN})
    add_executable(test-${name} ${ARG_SOURCES})
    target_link_libraries(test-${name} PRIVATE test-support ${ARG_LIBRARIES})
    set_target_properties(test-${name} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    if(ARG_KERNELS)
        ferry_add_kernels(test-${name} ${ARG_KERNELS})
    endif()
    set(launcher "")
    if(ARG_MANY_KERNELS)
        set(launcher sh ${PROJECT_SOURCE_DIR}/tests/support/quick_pocl.sh)
    endif()
    set(devices "")
    if(ARG_SLOW AND FERRY_SANITIZE)
        set(devices openmp)
    endif()
    add_test(NAME ${name} COMMAND ${launcher} $<TARGET_FILE:test-${name}> ${ARG_ARGUMENTS} ${devices})
    if(ARG_SLOW)
        set_tests_properties(${name} PROPERTIES COST 60)
    endif()
    ferry_test_environment(${name})
endfunction()

# Keeps away from the user's caches and tuning file, and lets a whole program report itself skipped.
# PoCL would compile each kernel again for each team size, and LeakSanitizer can crash on the
# thread-local data of a library that was loaded late. Spinning threads would hold up other tests.
function(ferry_test_environment name)
    set(environment
        FERRY_CACHE_DIR=${PROJECT_BINARY_DIR}/tests/kernel-cache
        FERRY_TUNING=off
        POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/tests/pocl-cache
        POCL_WORK_GROUP_SPECIALIZATION=0
        OMP_WAIT_POLICY=passive
        ASAN_OPTIONS=intercept_tls_get_addr=0
        LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/support/leaks.supp:print_suppressions=0)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
endfunction()

add_library(test-support STATIC support/cases.c support/each_value.c support/support.c)
target_include_directories(test-support PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-support PUBLIC IS_SANITIZED=$<BOOL:${FERRY_SANITIZE}>)
target_link_libraries(test-support PUBLIC ferry PkgConfig::CMOCKA)

add_subdirectory(conformance)
add_subdirectory(differential)
add_subdirectory(check)
add_subdirectory(runtime)
add_subdirectory(libraries)
add_subdirectory(driver)
add_subdirectory(narrow)
add_subdirectory(listed)
add_subdirectory(tuning)
add_subdirectory(gather)
add_subdirectory(sorting)
add_subdirectory(gemm)
add_subdirectory(sparse)
add_subdirectory(matrices)
add_subdirectory(cli)
add_subdirectory(gpu)
add_subdirectory(polybench)
add_subdirectory(plugins)
add_subdirectory(cg)
add_subdirectory(fortran)
add_subdirectory(mpi)
add_subdirectory(ranks)
add_subdirectory(results)
add_subdirectory(faults)
add_subdirectory(fuzz)
add_subdirectory(limits)
add_subdirectory(openacc)
add_subdirectory(surface)
add_subdirectory(install)
