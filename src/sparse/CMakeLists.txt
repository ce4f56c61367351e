add_library(ferry-sparse STATIC entry_tiles.c row_runs.c spmv.c)
target_link_libraries(ferry-sparse PUBLIC ferry-matrix)
ferry_add_kernels(ferry-sparse spmv_kernels.c)
