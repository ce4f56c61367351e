# A topic is TOPIC_test.c, with its kernels in kernels/TOPIC.c.
set(language_topics parameters c_subset plain_pointers ranges reductions teams collectives scratch
    groups atomics vectors tiles algorithms results scans row_scans views requirements reals aliasing
    slips rounding maths shapes constants graphs)
set(runtime_topics devices memory pool queues refusals view_copies native)

set(kernel_files ${language_topics} maths_fast reals_single requirements_off runtime)
list(TRANSFORM kernel_files REPLACE ".+" "kernels/\\0.c")
add_library(conformance-kernels OBJECT)
target_link_libraries(conformance-kernels PUBLIC ferry m)
ferry_add_kernels(conformance-kernels ${kernel_files})
set_source_files_properties(kernels/maths_fast.c PROPERTIES COMPILE_OPTIONS -ffast-math)

set(test_files ${runtime_topics} ${language_topics})
list(TRANSFORM test_files APPEND _test.c)
add_library(conformance-tests OBJECT main.c harness/mirror.c harness/sizes.c harness/suite.c
            ${test_files})
target_link_libraries(conformance-tests PUBLIC test-support Threads::Threads ${CMAKE_DL_LIBS})
# PoCL gets a sample, since Oclgrind runs all of the same lowering.
ferry_add_test(conformance MANY_KERNELS SLOW ARGUMENTS --sample
               SOURCES $<TARGET_OBJECTS:conformance-tests>
               LIBRARIES conformance-kernels Threads::Threads ${CMAKE_DL_LIBS})

# The same tests, with the kernels from the optimiser of the compiler that is not building this.
if(NOT FERRY_SANITIZE)
    string(REPLACE "Clang" gcc other_compiler "${CMAKE_C_COMPILER_ID}")
    string(REPLACE "GNU" clang other_compiler "${other_compiler}")
    add_test(NAME conformance-${other_compiler} COMMAND_EXPAND_LISTS
             COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/other_compiler.sh $<TARGET_FILE:ferry-cc>
                     ${other_compiler} ${CMAKE_C_COMPILER} $<TARGET_OBJECTS:conformance-tests>
                     $<TARGET_OBJECTS:conformance-kernels> $<TARGET_FILE:test-support>
                     $<TARGET_FILE:ferry> ${OpenMP_C_FLAGS} ${CMOCKA_LDFLAGS} -lm)
    ferry_test_environment(conformance-${other_compiler})
    set_tests_properties(conformance-${other_compiler} PROPERTIES COST 60)
    list(JOIN CMAKE_C_COMPILER_LAUNCHER " " launcher)
    set_property(TEST conformance-${other_compiler} APPEND PROPERTY ENVIRONMENT "LAUNCHER=${launcher}")

    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        add_test(NAME fast-math-vectors COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/vector_maths.sh
                 $<TARGET_FILE:ferry-cc> ${CMAKE_C_COMPILER} ${other_compiler})
        ferry_test_environment(fast-math-vectors)
    endif()

    ferry_add_test(fast-math-code SOURCES fast_math_code.c)
    add_dependencies(test-fast-math-code ferry-cc)
    target_include_directories(test-fast-math-code PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(test-fast-math-code PRIVATE FERRY_CC="$<TARGET_FILE:ferry-cc>"
                               COMPILER="${CMAKE_C_COMPILER}")
endif()

if(FERRY_INSTALL)
    install(PROGRAMS $<TARGET_FILE:test-conformance> TYPE BIN RENAME ferry-conformance
            COMPONENT suite OPTIONAL)
    add_dependencies(ferry-installed test-conformance)
endif()

# The sanitizers see only the host's side of the other devices, which tiny sizes cover.
if(FERRY_SANITIZE)
    add_test(NAME conformance-groups-of-64 COMMAND sh ${PROJECT_SOURCE_DIR}/tests/support/quick_pocl.sh
             $<TARGET_FILE:test-conformance> --tiny --sample)
else()
    add_test(NAME conformance-groups-of-64 COMMAND test-conformance --tiny check)
endif()
ferry_test_environment(conformance-groups-of-64)
set_property(TEST conformance-groups-of-64 APPEND PROPERTY ENVIRONMENT FERRY_CHECK_GROUP_WIDTH=64)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # The sanitizers see the same code at the larger sizes, with the processor's own instructions.
    if(FERRY_SANITIZE)
        set(sse2_sizes --tiny)
    endif()
    add_test(NAME conformance-sse2 COMMAND test-conformance ${sse2_sizes} serial openmp)
    ferry_test_environment(conformance-sse2)
    set_property(TEST conformance-sse2 APPEND PROPERTY ENVIRONMENT FERRY_ISA=sse2)
endif()

# Oclgrind and AddressSanitizer each need to be the first library in the program.
if(NOT FERRY_SANITIZE)
    add_executable(racy-kernel)
    target_link_libraries(racy-kernel PRIVATE ferry)
    ferry_add_kernels(racy-kernel racy.c)

    set(oclgrind sh ${CMAKE_CURRENT_SOURCE_DIR}/oclgrind.sh)
    add_test(NAME conformance-races
             COMMAND ${oclgrind} races.log $<TARGET_FILE:test-conformance> --tiny opencl)
    add_test(NAME conformance-races-are-seen
             COMMAND ${oclgrind} planted-race.log $<TARGET_FILE:racy-kernel>)
    ferry_test_environment(conformance-races)
    ferry_test_environment(conformance-races-are-seen)
    set_tests_properties(conformance-races-are-seen PROPERTIES
                         PASS_REGULAR_EXPRESSION "Oclgrind found errors.*data race")
endif()

add_test(NAME conformance-mistakes COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.sh
         ${CMAKE_C_COMPILER} -I${PROJECT_SOURCE_DIR}/include)
