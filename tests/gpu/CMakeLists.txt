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

    ferry_add_test(amd-code SOURCES amd_code_test.c amd_assembly.c
                   LIBRARIES ferry-cli ${CMAKE_DL_LIBS} ARGUMENTS gfx90a)
    target_include_directories(test-amd-code PRIVATE ${PROJECT_SOURCE_DIR}/src)
    add_test(NAME amd-opencl-fence
             COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/amd_fence.sh ${PROJECT_SOURCE_DIR}/include)
    ferry_test_environment(amd-opencl-fence)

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
foreach(release 5 6 7)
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
    add_dependencies(test-gpu-${name} user-program fake-rocm5 fake-rocm6 fake-rocm7)
    target_compile_definitions(test-gpu-${name} PRIVATE USER_PROGRAM="$<TARGET_FILE:user-program>"
        USER_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/user_kernels.c"
        FAKE_ROCM="${CMAKE_CURRENT_BINARY_DIR}/rocm")
endforeach()

# Teams beyond their kernel's limit. The sanitizers' library would have to be preloaded first.
if(NOT FERRY_SANITIZE)
    add_library(kernel-limit MODULE kernel_limit.c)
    target_include_directories(kernel-limit PRIVATE
                               ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(kernel-limit PRIVATE ${CMAKE_DL_LIBS})
    set_target_properties(kernel-limit PROPERTIES C_VISIBILITY_PRESET default
                          LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    set(limited_to sh ${CMAKE_CURRENT_SOURCE_DIR}/kernel_limit.sh $<TARGET_FILE:kernel-limit>)

    # Oclgrind runs the folded code. Some teams do not divide evenly among its threads.
    foreach(only teams/ collectives/ ranges/any_axis)
        string(REGEX REPLACE "/.*" "" topic ${only})
        add_test(NAME kernel-limit-${topic}
                 COMMAND sh ${PROJECT_SOURCE_DIR}/tests/conformance/oclgrind.sh limit-${topic}.log
                         ${limited_to} 48 $<TARGET_FILE:test-conformance> --tiny --only ${only} opencl)
        ferry_test_environment(kernel-limit-${topic})
    endforeach()

    # These workloads ask a GPU for its largest team.
    set(on_stand_in env LD_LIBRARY_PATH=$<TARGET_FILE_DIR:stand-in> ${limited_to} 512
                    $<TARGET_FILE:ferry-command>)
    set(once --device opencl --runs 1 --no-ceiling)
    add_test(NAME kernel-limit-polybench COMMAND ${on_stand_in} polybench
             correlation covariance ludcmp trisolv --set M=8,N=70 ${once})
    add_test(NAME kernel-limit-spmv COMMAND ${on_stand_in} spmv
             gen:stencil27:4 --strategy thread-row ${once})
    ferry_test_environment(kernel-limit-polybench)
    ferry_test_environment(kernel-limit-spmv)
endif()

ferry_add_test(opencl-dialects SOURCES dialects_test.c)
target_include_directories(test-opencl-dialects PRIVATE ${PROJECT_SOURCE_DIR}/src)

ferry_add_test(gpu-beside-opencl SOURCES beside_opencl_test.c)
target_include_directories(test-gpu-beside-opencl PRIVATE ${PROJECT_SOURCE_DIR}/src)

add_subdirectory(hip_on_nvidia)
