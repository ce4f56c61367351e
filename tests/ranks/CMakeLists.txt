if(NOT FERRY_MPI_KINDS)
    add_test(NAME ranks COMMAND sh -c "echo 'skipped: this build has no MPI'; exit 77")
    ferry_test_environment(ranks)
    return()
endif()

add_executable(test-ranks failures.c launching.c products.c spatter.c totals.c)
target_link_libraries(test-ranks PRIVATE test-invoke)

add_library(test-rank-faults OBJECT faults.c)
target_link_libraries(test-rank-faults PRIVATE ferry-cli)

# A sanitized rank is slow to start, so that build runs one case of one MPI. The second MPI gets the
# cases where launchers differ.
set(kinds ${FERRY_MPI_KINDS})
if(FERRY_SANITIZE)
    set(kinds ${FERRY_MPI_KIND})
endif()

foreach(kind IN LISTS kinds)
    set(cases "*")
    if(FERRY_SANITIZE)
        set(cases "more_ranks_than_rows*")
    elseif(NOT kind STREQUAL FERRY_MPI_KIND)
        set(cases "*ends_all")
    endif()
    add_executable(faulty-ferry-${kind})
    target_link_libraries(faulty-ferry-${kind} PRIVATE
                          test-rank-faults ferry-transport-${kind} ferry-cli)
    foreach(function stream_triad ferry_spmv_run ferry_event_seconds)
        target_link_options(faulty-ferry-${kind} PRIVATE LINKER:--wrap=${function})
    endforeach()
    add_dependencies(test-ranks ferry-mpi-command-${kind} faulty-ferry-${kind})

    ferry_mpi_launcher(${kind} launcher)
    add_test(NAME ranks-${kind}
             COMMAND test-ranks ${cases} $<TARGET_FILE:ferry-mpi-command-${kind}>
                     $<TARGET_FILE:faulty-ferry-${kind}> ${launcher})
    ferry_mpi_test_environment(ranks-${kind})
    set_tests_properties(ranks-${kind} PROPERTIES TIMEOUT 900 COST 60)
endforeach()
