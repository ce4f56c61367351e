# The parts cg, cg-ranks and cg-memory. The last two run the commands.
target_sources(ferry-bench PRIVATE cg.c cg_ranks.c)
if(TARGET nvidia-peers)
    target_sources(nvidia-peers PRIVATE peers/cublas_cg.cu)
endif()

add_executable(peak-memory peak_memory.c)
set(mpi_program "")
set(launcher "")
if(FERRY_MPI_KIND)
    add_dependencies(ferry-bench ferry-command ferry-mpi-command-${FERRY_MPI_KIND} peak-memory)
    set(mpi_program ${PROJECT_BINARY_DIR}/ferry-mpi)
    ferry_mpi_launcher(${FERRY_MPI_KIND} launcher)
    list(JOIN launcher "\",\"" launcher)
endif()
set_property(SOURCE cg_ranks.c PROPERTY COMPILE_DEFINITIONS
             "LAUNCHER=\"${launcher}\"" "MPI_PROGRAM=\"${mpi_program}\""
             "PROGRAM=\"${PROJECT_BINARY_DIR}/ferry\""
             "PEAK_MEMORY=\"${CMAKE_CURRENT_BINARY_DIR}/peak-memory\"")
