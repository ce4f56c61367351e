target_sources(ferry-cli PRIVATE launch.c)
ferry_add_kernels(ferry-cli kernels.c)
