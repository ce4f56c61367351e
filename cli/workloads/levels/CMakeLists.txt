target_sources(ferry-cli PRIVATE caches.c levels.c sweep.c)
ferry_add_kernels(ferry-cli kernels.c)
