target_sources(ferry PRIVATE iteration.c outcome.c solver.c)
ferry_add_kernels(ferry kernels_f32.c kernels_f64.c)
