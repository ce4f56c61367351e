add_library(ferry-sparse STATIC
    csr.c
    entry_tiles.c
    generate.c
    generate_grid.c
    generate_pattern.c
    generate_random.c
    generate_rmat.c
    row_runs.c
    spmv.c
    triplets.c)
target_include_directories(ferry-sparse PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(ferry-sparse PUBLIC ferry PRIVATE OpenMP::OpenMP_C)
ferry_add_kernels(ferry-sparse spmv_kernels.c)
