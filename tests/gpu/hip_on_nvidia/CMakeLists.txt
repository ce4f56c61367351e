# The library is built where CUDA's toolkit and HIP 5's headers are installed, and runs where there is
# also an NVIDIA card.
if(HIP_INCLUDE_FOLDER)
    file(STRINGS ${HIP_INCLUDE_FOLDER}/hip/hip_version.h is_hip_5 REGEX "HIP_VERSION_MAJOR 5")
endif()

set(folder ${PROJECT_BINARY_DIR}/tests/hip-on-nvidia)
if(NOT FERRY_SANITIZE)
    add_test(NAME conformance-hip-on-nvidia
             COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${folder} $<TARGET_FILE:test-conformance>)
    ferry_test_environment(conformance-hip-on-nvidia)
endif()
if(FERRY_SANITIZE OR NOT is_hip_5 OR NOT EXISTS ${CUDA_FOLDER}/lib64/stubs/libcuda.so)
    return()
endif()

# A copy of the platform's header, without the device properties that CUDA 13 has dropped.
set(header hip/nvidia_detail/nvidia_hip_runtime_api.h)
file(READ ${HIP_INCLUDE_FOLDER}/${header} text)
set(dropped "clockRate|memoryClockRate|computeMode|kernelExecTimeoutEnabled|maxTexture1DLinear")
string(REGEX REPLACE "[^\n]*cdprop\\.(${dropped}|cooperativeMultiDevice)[^\n]*" "" text "${text}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/edited.h "${text}")
configure_file(${CMAKE_CURRENT_BINARY_DIR}/edited.h ${header} COPYONLY)

add_library(hip-on-nvidia MODULE exports.c platform.c $<TARGET_OBJECTS:ferry-lowerings>)
target_include_directories(hip-on-nvidia SYSTEM PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR} ${CUDA_FOLDER}/include ${HIP_INCLUDE_FOLDER})
target_compile_definitions(hip-on-nvidia PRIVATE HAS_BOTH_PLATFORMS)
set_property(SOURCE exports.c PROPERTY COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__)
set_property(SOURCE platform.c PROPERTY COMPILE_DEFINITIONS __HIP_PLATFORM_NVIDIA__)
target_link_libraries(hip-on-nvidia PRIVATE ${CUDA_FOLDER}/lib64/libcudart.so
    ${CUDA_FOLDER}/lib64/libnvrtc.so -L${CUDA_FOLDER}/lib64/stubs -lcuda)
target_link_options(hip-on-nvidia PRIVATE LINKER:-soname,libamdhip64.so.5)
set_target_properties(hip-on-nvidia PROPERTIES OUTPUT_NAME amdhip64 SUFFIX .so.5
                      LIBRARY_OUTPUT_DIRECTORY ${folder})
file(MAKE_DIRECTORY ${folder})
foreach(alias hiprtc.so.5 amd_comgr.so.2)
    file(CREATE_LINK libamdhip64.so.5 ${folder}/lib${alias} SYMBOLIC)
endforeach()
