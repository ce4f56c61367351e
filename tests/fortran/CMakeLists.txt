# This one needs no Fortran compiler, so the sanitizers watch ferry-cc in it.
add_test(NAME fortran-generator COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/generator.sh ${CMAKE_C_COMPILER})
ferry_test_environment(fortran-generator)
set_property(TEST fortran-generator APPEND PROPERTY ENVIRONMENT
             SOURCE=${PROJECT_SOURCE_DIR} FERRY_CC=$<TARGET_FILE:ferry-cc>)

# gfortran cannot link another compiler's sanitizers.
if(FERRY_SANITIZE)
    return()
endif()
find_program(CMAKE_Fortran_COMPILER gfortran)
if(NOT CMAKE_Fortran_COMPILER OR CMAKE_VERSION VERSION_LESS 3.20)
    add_test(NAME fortran COMMAND sh -c "echo 'skipped: Fortran needs gfortran and CMake 3.20'; exit 77")
    ferry_test_environment(fortran)
    return()
endif()

enable_language(Fortran)
# The full install-fortran has the optimised build. Exact answers are compared exactly.
set(CMAKE_Fortran_FLAGS_RELEASE -O0)
string(APPEND CMAKE_Fortran_FLAGS " -std=f2018 -Wall -Wextra -Wno-compare-reals -fcheck=bounds")
# One test passes an assumed size on purpose.
set_source_files_properties(memory.f90 PROPERTIES COMPILE_OPTIONS -Wno-surprising)
if(FERRY_WERROR)
    string(APPEND CMAKE_Fortran_FLAGS " -Werror")
endif()
ferry_define_fortran_(${PROJECT_SOURCE_DIR}/bindings/fortran)

add_executable(test-fortran checks.f90 dense.f90 graphs.f90 launches.f90 main.f90 memory.f90
               sorting.f90 sparse.f90)
ferry_add_fortran_kernels(test-fortran test_kernels kernels.c scan_kernels.c)
target_link_libraries(test-fortran PRIVATE ferry::fortran)
# Each changes a parameter's type, so the interfaces are right only if they get it too.
target_compile_definitions(test-fortran PRIVATE $<$<COMPILE_LANGUAGE:C>:FERRY_SINGLE_PRECISION=1>)
set_property(SOURCE scan_kernels.c APPEND PROPERTY COMPILE_DEFINITIONS SCANNED=int32_t)
set_target_properties(test-fortran PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_test(NAME fortran COMMAND test-fortran auto)
add_test(NAME fortran-check COMMAND test-fortran check)
add_test(NAME fortran-opencl
         COMMAND sh ${PROJECT_SOURCE_DIR}/tests/support/quick_pocl.sh $<TARGET_FILE:test-fortran> opencl)
ferry_test_environment(fortran)
ferry_test_environment(fortran-check)
ferry_test_environment(fortran-opencl)

foreach(name headers wrong_arguments)
    string(REPLACE _ - test fortran-${name})
    add_test(NAME ${test} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
    ferry_test_environment(${test})
    set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT SOURCE=${PROJECT_SOURCE_DIR}
                 MODULES=${CMAKE_CURRENT_BINARY_DIR} CC=${CMAKE_C_COMPILER} FC=${CMAKE_Fortran_COMPILER})
endforeach()
