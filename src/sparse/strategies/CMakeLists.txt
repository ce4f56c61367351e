target_sources(ferry PRIVATE adaptive.c adaptive_plus.c block_row.c carries.c default.c flat.c
               layout.c light.c line.c line_enhance.c thread_row.c vector_row.c wavefront_row.c)
ferry_add_kernels(ferry kernels_f32.c kernels_f64.c kernels_c32.c kernels_c64.c tile_kernels.c)
