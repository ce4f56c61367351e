target_sources(ferry PRIVATE diagonal.c upload.c plan_create.c plan_arrays.c product.c transpose.c
               from_coo.c block_product.c)
ferry_add_kernels(ferry diagonal_kernels.c upload_kernels.c scaling_kernels.c packing_kernels.c)
add_subdirectory(auto)
add_subdirectory(strategies)
