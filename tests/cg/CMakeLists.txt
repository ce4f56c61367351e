add_library(test-systems STATIC systems.c)
target_link_libraries(test-systems PUBLIC test-support)

ferry_add_test(cg SOURCES cg_test.c LIBRARIES test-systems MANY_KERNELS SLOW)
# PoCL has compiled the products by then.
set_property(TEST cg PROPERTY DEPENDS sparse)

ferry_add_test(cg-command SOURCES command_test.c known_answers.c LIBRARIES test-invoke MANY_KERNELS)
set_property(TEST cg-command PROPERTY DEPENDS cg)
# The sanitizers cannot see the kernels of other devices.
set(devices serial,openmp)
if(NOT FERRY_SANITIZE)
    string(APPEND devices ,check)
endif()
target_compile_definitions(test-cg-command PRIVATE DEVICES="${devices}")

if(NOT FERRY_MPI_KINDS)
    return()
endif()
add_executable(test-cg-ranks ranks_test.c known_answers.c)
target_link_libraries(test-cg-ranks PRIVATE test-invoke)
foreach(kind IN LISTS FERRY_MPI_KINDS)
    add_dependencies(test-cg-ranks ferry-mpi-command-${kind})
    ferry_mpi_launcher(${kind} launcher)
    # tests/mpi solves under the second MPI too.
    set(sampling "")
    if(NOT kind STREQUAL FERRY_MPI_KIND)
        set(sampling sh ${PROJECT_SOURCE_DIR}/tests/support/full_only.sh)
    endif()
    add_test(NAME cg-ranks-${kind} COMMAND ${sampling} $<TARGET_FILE:test-cg-ranks>
             $<TARGET_FILE:ferry-mpi-command-${kind}> ${launcher})
    ferry_mpi_test_environment(cg-ranks-${kind})
endforeach()
