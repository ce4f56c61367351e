target_sources(ferry-cli PRIVATE problem.c product.c spmv.c)
target_link_libraries(ferry-cli PUBLIC ferry-io)
