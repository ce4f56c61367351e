include_directories(${PROJECT_SOURCE_DIR}/src)

ferry_add_test(openacc SOURCES openacc_test.c KERNELS left_out.c)
set_property(SOURCE left_out.c APPEND PROPERTY COMPILE_DEFINITIONS FERRY_NO_OPENACC_DEVICE)
target_compile_definitions(test-openacc PRIVATE FLAVOUR="${FERRY_OPENACC}")

if(NOT FERRY_HAS_NVPTX_COMPILER OR FERRY_SANITIZE)
    add_test(NAME openacc-offload COMMAND sh -c
             "echo 'skipped: this takes FERRY_OPENACC, gcc for nvptx, and no sanitizer'; exit 77")
    ferry_test_environment(openacc-offload)
    return()
endif()

add_library(fake-cuda SHARED fake_cuda.c)
set_target_properties(fake-cuda PROPERTIES C_VISIBILITY_PRESET default OUTPUT_NAME cuda SOVERSION 1)

# Whatever the library was built for, this program has the table and the kernels for nvptx.
ferry_add_driver_(ferry-cc-nvptx nvptx)
set(CMAKE_C_COMPILER_LAUNCHER "") # CI's turns off optimising, which the nvptx pass needs
get_property(usual_driver GLOBAL PROPERTY FERRY_CC)
set_property(GLOBAL PROPERTY FERRY_CC ${CMAKE_CURRENT_BINARY_DIR}/ferry-cc-nvptx)
ferry_add_test(openacc-offload KERNELS kernels.c LIBRARIES fake-cuda
               SOURCES offload_test.c ${PROJECT_SOURCE_DIR}/src/backends/openacc/nvptx.c)
set_property(GLOBAL PROPERTY FERRY_CC ${usual_driver})
add_dependencies(test-openacc-offload ferry-cc-nvptx)
# The stand-in must win over a real driver in LD_LIBRARY_PATH.
target_link_options(test-openacc-offload PRIVATE LINKER:--disable-new-dtags)
target_compile_definitions(test-openacc-offload PRIVATE FERRY_BUILT_IN_)

set(program test-openacc-offload)
if(FERRY_OPENACC STREQUAL nvptx)
    set(program test-every-kernel)
endif()
add_test(NAME openacc-ptx COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/assemble.sh ${CUDA_FOLDER}/bin/ptxas
         $<TARGET_FILE:${program}>)
ferry_test_environment(openacc-ptx)
