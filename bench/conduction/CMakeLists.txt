# Ferry's side is the example's own source.
set(example ${PROJECT_SOURCE_DIR}/examples/conduction)
target_sources(ferry-bench PRIVATE race.c ${example}/plate.c ${example}/problem.c)
ferry_add_kernels(ferry-bench ${example}/kernels.c)
add_openmp_peer(conduction-twin ../peers/conduction_openmp.c)
if(TARGET nvidia-peers)
    target_sources(nvidia-peers PRIVATE ../peers/conduction_cuda.cu)
endif()
