target_sources(ferry-bench PRIVATE problem.c races.c)
ferry_add_kernels(ferry-bench data_kernels.c marked_kernels.c plain_kernels.c)
# All loops have the same parameters, and no body uses them all. None runs on the other devices.
set_property(SOURCE marked_kernels.c plain_kernels.c TARGET_DIRECTORY ferry-bench APPEND PROPERTY
             COMPILE_OPTIONS -Wno-unused-parameter -DFERRY_NO_CHECK_DEVICE -DFERRY_NO_OPENACC_DEVICE)

# The peer gets the options that ferry-cc gives each pass.
set(flags_baseline "")
set(flags_avx2 -mavx2 -mfma -mbmi -mbmi2)
set(flags_avx512 ${flags_avx2} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl
                 -mprefer-vector-width=512)
set(passes baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND passes avx2 avx512)
endif()
foreach(pass IN LISTS passes)
    add_library(everyday-${pass} OBJECT as_openmp.c)
    target_compile_definitions(everyday-${pass} PRIVATE TABLE=openmp_loops_${pass})
    target_compile_options(everyday-${pass} PRIVATE ${flags_${pass}} -ffp-contract=fast
                           -fno-math-errno -fno-trapping-math -Wno-unused-variable
                           $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
    target_link_libraries(everyday-${pass} PRIVATE ferry OpenMP::OpenMP_C)
    target_link_libraries(ferry-bench PRIVATE everyday-${pass})
endforeach()

if(TARGET nvidia-peers)
    target_sources(nvidia-peers PRIVATE as_cuda.cu)
    set_property(SOURCE as_cuda.cu TARGET_DIRECTORY nvidia-peers PROPERTY COMPILE_OPTIONS
                 -diag-suppress=177)
endif()
