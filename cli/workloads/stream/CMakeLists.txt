target_sources(ferry-cli PRIVATE cases.c ceiling.c launch.c stream.c)
ferry_add_kernels(ferry-cli kernels.c)
