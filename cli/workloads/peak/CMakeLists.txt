target_sources(ferry-cli PRIVATE peak.c)
ferry_add_kernels(ferry-cli kernels.c)
