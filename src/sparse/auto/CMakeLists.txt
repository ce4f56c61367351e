target_sources(ferry PRIVATE auto.c locality.c panel.c)
ferry_add_kernels(ferry planning_kernels.c kernels_f32.c kernels_f64.c kernels_c32.c kernels_c64.c)
