target_sources(ferry-cli PRIVATE problem.c scan.c)
ferry_add_kernels(ferry-cli kernels.c)
target_link_libraries(ferry-cli PUBLIC ferry-io)
