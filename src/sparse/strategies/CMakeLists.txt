target_sources(ferry PRIVATE default.c)
ferry_add_kernels(ferry kernels_f32.c kernels_f64.c kernels_c32.c kernels_c64.c)
