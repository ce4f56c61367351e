if(NOT FERRY_MPI_KINDS)
    add_test(NAME mpi COMMAND sh -c "echo 'skipped: this build has no MPI'; exit 77")
    ferry_test_environment(mpi)
    return()
endif()

ferry_add_test(mpi-cpu-shares SOURCES cpu_shares_test.c LIBRARIES ferry-mpi)
target_include_directories(test-mpi-cpu-shares PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-every-kernel PRIVATE ferry-mpi-kernels)

ferry_add_mpi_program(test-mpi SOURCES faults.c halos.c main.c placement.c products.c solves.c
    spies.c system.c LIBRARIES test-systems)
ferry_add_plugin(mock-gpus mock_gpus.c)

foreach(kind IN LISTS FERRY_MPI_KINDS)
    target_link_options(test-mpi-${kind} PRIVATE LINKER:--wrap=ferry_spmv_run)
    # So that the library's dlsym finds this program's stand-in for a GPU-aware MPI.
    set_target_properties(test-mpi-${kind} PROPERTIES ENABLE_EXPORTS ON)
    target_include_directories(test-mpi-${kind} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    add_dependencies(test-mpi-${kind} mock-gpus)
    # MPICH's ranks spin while they wait, so more of them than cores are slow.
    set(counts 1 2 3 5)
    if(NOT kind STREQUAL FERRY_MPI_KIND)
        set(counts 2 3)
    endif()
    foreach(ranks IN LISTS counts)
        ferry_add_mpi_test(mpi ${kind} ${ranks} test-mpi openmp)
        set_property(TEST mpi-${kind}-${ranks} APPEND PROPERTY ENVIRONMENT
                     FERRY_PLUGINS=$<TARGET_FILE:mock-gpus>)
    endforeach()
    set_property(TEST mpi-${kind}-2 APPEND PROPERTY ENVIRONMENT OMP_NUM_THREADS=3)
endforeach()

# The sanitizers cannot see the kernels of other devices.
if(FERRY_SANITIZE)
    return()
endif()
ferry_add_mpi_program(plain-program SOURCES plain_program.c)
foreach(kind IN LISTS FERRY_MPI_KINDS)
    add_library(gathering-tool-${kind} MODULE gathering_tool.c)
    target_compile_options(gathering-tool-${kind} PRIVATE -Wno-missing-prototypes -fvisibility=default)
    if(kind STREQUAL FERRY_MPI_KIND)
        target_link_libraries(gathering-tool-${kind} PRIVATE MPI::MPI_C)
    else()
        target_link_libraries(gathering-tool-${kind} PRIVATE PkgConfig::FERRY_${kind})
    endif()
    ferry_mpi_launcher(${kind} launcher)
    add_test(NAME mpi-launched-${kind} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/launched.sh ${kind}
             $<TARGET_FILE:plain-program-${kind}> $<TARGET_FILE:gathering-tool-${kind}> ${launcher})
    ferry_mpi_test_environment(mpi-launched-${kind})
endforeach()

ferry_add_mpi_test(mpi-check ${FERRY_MPI_KIND} 2 test-mpi check)
ferry_mpi_launcher(${FERRY_MPI_KIND} launcher)
add_test(NAME mpi-opencl COMMAND sh ${PROJECT_SOURCE_DIR}/tests/support/quick_pocl.sh ${launcher} 2
         $<TARGET_FILE:test-mpi-${FERRY_MPI_KIND}> opencl)
ferry_mpi_test_environment(mpi-opencl)
# It finds most of its kernels compiled then.
set_property(TEST mpi-opencl PROPERTY DEPENDS cg)

# Built here too, so that the project's warnings and the linter reach it.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/ranks example)
if(FERRY_INSTALL)
    add_test(NAME install-mpi COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${MPI_C_COMPILER}
             ${launcher})
    ferry_mpi_test_environment(install-mpi)
    set_property(TEST install-mpi APPEND PROPERTY ENVIRONMENT
                 INSTALLED=${PROJECT_BINARY_DIR}/tests/install/installed
                 LIBDIR=${CMAKE_INSTALL_LIBDIR} CC=${CMAKE_C_COMPILER}
                 CMAKE_GENERATOR=${CMAKE_GENERATOR})
    set_property(TEST install-mpi PROPERTY FIXTURES_REQUIRED installation)
endif()
