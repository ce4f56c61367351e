# The parts cg, cg-small, cg-ranks and cg-memory. The last two run the commands.
target_sources(ferry-bench PRIVATE cg.c cg_ranks.c)
if(TARGET nvidia-peers)
    target_sources(nvidia-peers PRIVATE peers/cublas_cg.cu)
endif()

add_executable(peak-memory peak_memory.c)
set(launcher "")
if(FERRY_MPI_KIND)
    add_dependencies(ferry-bench ferry-mpi-command-${FERRY_MPI_KIND} peak-memory)
    ferry_mpi_launcher(${FERRY_MPI_KIND} launcher)
    list(JOIN launcher "\",\"" launcher)
endif()
set_property(SOURCE cg_ranks.c PROPERTY COMPILE_DEFINITIONS "LAUNCHER=\"${launcher}\"")
