target_sources(ferry PRIVATE auto.c choice.c locality.c panel.c products.c reordering.c
               slices/slices.c tiles/tiles.c windows/windows.c)
ferry_add_kernels(ferry choice_kernels.c kernels_f32.c kernels_f64.c kernels_c32.c kernels_c64.c
                  slices/planning_kernels.c tiles/planning_kernels.c windows/planning_kernels.c
                  windows/kernels_f32.c windows/kernels_f64.c windows/kernels_c32.c
                  windows/kernels_c64.c reordering_kernels.c)
