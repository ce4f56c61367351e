set(CMAKE_CUDA_ARCHITECTURES 80 90 CACHE STRING "The cards that the CUDA peers are built for")

add_executable(ferry-bench compare.c main.c compile.c launch.c scan.c stream.c views.c peers/openmp.c)
target_sources(ferry-bench PRIVATE spatter.c spatter_race.c peers/spatter_loop.c)
target_sources(ferry-bench PRIVATE spmv.c spmv_race.c spmv_sets.c peers/csr_loop.c peers/mkl.c)
target_sources(ferry-bench PRIVATE reading.c gemm.c polybench.c)
ferry_add_kernels(ferry-bench compile_kernels.c compile_sample.c launch_kernels.c view_kernels.c)
target_link_libraries(ferry-bench PRIVATE ferry-cli OpenMP::OpenMP_C)
# Only for the loader, which opens MKL and OpenBLAS.
target_include_directories(ferry-bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
set_target_properties(ferry-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_sources(ferry-bench PRIVATE opencl.c program.c results.c)
add_dependencies(ferry-bench ferry-command)
# Without built-ins, a copy loop stays a loop.
set_source_files_properties(peers/csr_loop.c peers/openmp.c PROPERTIES COMPILE_OPTIONS "-ffp-contract=fast;-fno-builtin")
set_source_files_properties(compile.c PROPERTIES COMPILE_DEFINITIONS
    "FERRY_CC=\"$<TARGET_FILE:ferry-cc>\";COMPILER=\"${CMAKE_C_COMPILER}\";SOURCES=\"${PROJECT_SOURCE_DIR}\"")

# Built as a program's own OpenACC code is, without ferry-cc.
if(FERRY_OPENACC)
    set(flags -fopenacc -foffload=disable)
    if(FERRY_OPENACC STREQUAL nvptx)
        set(flags -fopenacc -foffload=nvptx-none -foffload-options=nvptx-none=-misa=sm_75)
        target_link_options(ferry-bench PRIVATE -no-pie)
    endif()
    add_library(openacc-peers OBJECT peers/openacc.c)
    # clang's tools refuse these flags.
    set_target_properties(openacc-peers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    # gcc 12 takes what only `async` names for unused.
    target_compile_options(openacc-peers PRIVATE ${flags} -ffp-contract=fast
                           -Wno-unused-but-set-parameter)
    target_compile_definitions(openacc-peers PRIVATE OFFLOADS=$<STREQUAL:${FERRY_OPENACC},nvptx>)
    target_link_options(openacc-peers INTERFACE ${flags})
    target_link_libraries(ferry-bench PRIVATE openacc-peers)
endif()
target_compile_definitions(ferry-bench PRIVATE HAS_OPENACC_PEERS=$<BOOL:${FERRY_OPENACC}>)

include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
    enable_language(CXX CUDA)
    find_package(CUDAToolkit REQUIRED)
    add_library(nvidia-peers STATIC peers/cusparse.cu peers/nvidia.cu)
    target_compile_features(nvidia-peers PRIVATE cuda_std_17)
    target_link_libraries(nvidia-peers PRIVATE ferry CUDA::cublas CUDA::cusparse)
    target_link_libraries(ferry-bench PRIVATE nvidia-peers)
endif()
target_compile_definitions(ferry-bench PRIVATE HAS_CUDA_PEERS=$<TARGET_EXISTS:nvidia-peers>)
include(peers/passes.cmake)
include(cg.cmake)
add_subdirectory(conduction)
add_subdirectory(short)
add_subdirectory(everyday)
include(pairwise.cmake)
