find_path(HIP_INCLUDE_FOLDER hip/hiprtc.h HINTS ENV ROCM_PATH PATHS /opt/rocm PATH_SUFFIXES include)
find_path(CUDA_FOLDER include/nvrtc.h HINTS ENV CUDA_HOME PATHS /usr/local/cuda)

# Each kernel file that is linked in registers itself, and is compiled.
add_executable(test-every-kernel every_kernel_test.c)
target_link_libraries(test-every-kernel PRIVATE test-support conformance-kernels ferry-cli)
target_include_directories(test-every-kernel PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_options(test-every-kernel PRIVATE
    "LINKER:--whole-archive,$<TARGET_FILE:ferry>,--no-whole-archive")
set_target_properties(test-every-kernel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# The sanitizers see neither a vendor's compiler nor its headers.
if(NOT FERRY_SANITIZE)
    foreach(target sm_90 gfx90a gfx1030)
        add_test(NAME every-kernel-${target} COMMAND test-every-kernel ${target})
        ferry_test_environment(every-kernel-${target})
        set_tests_properties(every-kernel-${target} PROPERTIES COST 60)
    endforeach()

    ferry_add_test(gpu-versions SOURCES versions_test.c KERNELS versions_test.c)
    target_include_directories(test-gpu-versions PRIVATE ${PROJECT_SOURCE_DIR}/src)

    set(check sh ${CMAKE_CURRENT_SOURCE_DIR}/declarations/check.sh)
    add_test(NAME declarations-cuda COMMAND ${check} cuda nvrtc.h -I${CUDA_FOLDER}/include)
    add_test(NAME declarations-hip COMMAND ${check} hip hip/hiprtc.h -I${HIP_INCLUDE_FOLDER})
    add_test(NAME declarations-opencl COMMAND ${check} opencl CL/cl.h)
    foreach(name cuda hip opencl)
        ferry_test_environment(declarations-${name})
    endforeach()
endif()

add_executable(user-program)
ferry_add_kernels(user-program user_kernels.c)
target_compile_definitions(user-program PRIVATE SETTING=7)
target_link_libraries(user-program PRIVATE ferry ${CMAKE_DL_LIBS})

# hipRTC's name leads to a library without it, so that an installed one is not found.
foreach(release 5 6)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/rocm${release}/lib)
    add_library(fake-rocm${release} SHARED fake_rocm.c)
    target_compile_definitions(fake-rocm${release} PRIVATE RELEASE=${release})
    target_compile_options(fake-rocm${release} PRIVATE -Wno-missing-prototypes)
    target_include_directories(fake-rocm${release} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    set_target_properties(fake-rocm${release} PROPERTIES C_VISIBILITY_PRESET default
        OUTPUT_NAME amdhip64 SOVERSION ${release} LIBRARY_OUTPUT_DIRECTORY ${folder})
    file(MAKE_DIRECTORY ${folder})
    file(CREATE_LINK libamdhip64.so.${release} ${folder}/libhiprtc.so.${release} SYMBOLIC)
endforeach()

foreach(name hip compile)
    ferry_add_test(gpu-${name} SOURCES ${name}_test.c LIBRARIES test-invoke)
    add_dependencies(test-gpu-${name} user-program fake-rocm5 fake-rocm6)
    target_compile_definitions(test-gpu-${name} PRIVATE USER_PROGRAM="$<TARGET_FILE:user-program>"
        USER_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/user_kernels.c"
        FAKE_ROCM="${CMAKE_CURRENT_BINARY_DIR}/rocm")
endforeach()

ferry_add_test(opencl-dialects SOURCES dialects_test.c)
target_include_directories(test-opencl-dialects PRIVATE ${PROJECT_SOURCE_DIR}/src)

ferry_add_test(gpu-beside-opencl SOURCES beside_opencl_test.c)
target_include_directories(test-gpu-beside-opencl PRIVATE ${PROJECT_SOURCE_DIR}/src)

add_subdirectory(hip_on_nvidia)
