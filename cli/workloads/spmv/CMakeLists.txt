target_sources(ferry-cli PRIVATE
               comparison.c flags.c problem.c product.c reference.c report.c shared_product.c
               spmv.c stage.c)
ferry_add_kernels(ferry-cli check_kernels.c)
target_link_libraries(ferry-cli PUBLIC ferry-io PRIVATE OpenMP::OpenMP_C)
