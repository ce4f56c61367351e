target_sources(ferry-bench PRIVATE problem.c races.c)
ferry_add_kernels(ferry-bench data_kernels.c marked_kernels.c plain_kernels.c)
# All loops have the same parameters, and no body uses them all. None runs on the other devices.
set_property(SOURCE marked_kernels.c plain_kernels.c TARGET_DIRECTORY ferry-bench APPEND PROPERTY
             COMPILE_OPTIONS -Wno-unused-parameter -DFERRY_NO_CHECK_DEVICE -DFERRY_NO_OPENACC_DEVICE)

add_openmp_peer(everyday as_openmp.c -Wno-unused-variable)

if(TARGET nvidia-peers)
    target_sources(nvidia-peers PRIVATE as_cuda.cu)
    set_property(SOURCE as_cuda.cu TARGET_DIRECTORY nvidia-peers PROPERTY COMPILE_OPTIONS
                 -diag-suppress=177)
endif()
