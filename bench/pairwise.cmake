# The part pairwise. The kernel and its peers have fast maths, and the check has not.
target_sources(ferry-bench PRIVATE pairwise.c peers/pairwise_openmp.c)
ferry_add_kernels(ferry-bench pairwise_kernels.c)
set_property(SOURCE pairwise_kernels.c peers/pairwise_openmp.c
             APPEND PROPERTY COMPILE_OPTIONS -ffast-math -ffp-contract=fast)
if(TARGET nvidia-peers)
    target_sources(nvidia-peers PRIVATE peers/pairwise_cuda.cu)
    set_property(SOURCE peers/pairwise_cuda.cu APPEND PROPERTY COMPILE_OPTIONS --use_fast_math)
endif()
