target_sources(ferry-cli PRIVATE ranks.c spread.c together.c)

# ferry-mpi-command-KIND is the command for each kind of MPI. The first is the one to use.
foreach(kind IN LISTS FERRY_MPI_KINDS)
    add_library(ferry-transport-${kind} OBJECT mpi_main.c mpi_matrices.c mpi_messages.c)
    target_link_libraries(ferry-transport-${kind} PUBLIC ferry-cli ferry-mpi-${kind})
    add_executable(ferry-mpi-command-${kind})
    target_link_libraries(ferry-mpi-command-${kind} PRIVATE ferry-transport-${kind} ferry-cli)
    target_link_options(ferry-mpi-command-${kind} PRIVATE ${whole_library})
endforeach()
if(FERRY_MPI_KIND)
    set_target_properties(ferry-mpi-command-${FERRY_MPI_KIND} PROPERTIES
                          OUTPUT_NAME ferry-mpi RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                          INSTALL_RPATH_USE_LINK_PATH ON)
    add_dependencies(ferry-programs ferry-mpi-command-${FERRY_MPI_KIND})
    if(FERRY_INSTALL)
        install(TARGETS ferry-mpi-command-${FERRY_MPI_KIND} COMPONENT mpi)
    endif()
endif()
