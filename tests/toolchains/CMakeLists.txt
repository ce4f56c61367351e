# The tests of `make test-toolchains`. It is a project of its own, so that ctest runs them side by
# side. BUILD is a finished build with tests, and TOOLCHAINS the folder that install.sh fills.
cmake_minimum_required(VERSION 3.18)
project(ferry-toolchains NONE)
enable_testing()

set(tests ${BUILD}/tests)
get_filename_component(sources ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)

# with(TOOLCHAINS TEST COMMAND...) runs the command once they are installed. A skip is a failure.
function(with toolchains test)
    foreach(name IN LISTS toolchains)
        if(NOT TEST install-${name})
            add_test(NAME install-${name} COMMAND ${PROJECT_SOURCE_DIR}/install.sh ${TOOLCHAINS} ${name})
            set_tests_properties(install-${name} PROPERTIES FIXTURES_SETUP ${name} RESOURCE_LOCK download)
        endif()
    endforeach()
    add_test(NAME ${test} COMMAND env FERRY_TUNING=off OMP_WAIT_POLICY=passive
             FERRY_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache ${ARGN})
    set_tests_properties(${test} PROPERTIES FIXTURES_REQUIRED "${toolchains}" TIMEOUT 3600)
endfunction()

# The oldest and newest cards of each release, and those with tensor cores for doubles.
foreach(pair 11.8:70 11.8:80 11.8:90 12.0:80 12.0:89 12.9:70 12.9:120 13:75 13:100 13:120)
    string(REPLACE : ";" pair ${pair})
    list(GET pair 0 release)
    list(GET pair 1 card)
    with(nvrtc-${release} nvrtc-${release}-sm_${card} CUDA_HOME=${TOOLCHAINS}/nvrtc-${release}
         ${tests}/test-every-kernel sm_${card} "NVRTC ${release}")
endforeach()

set(rocm6 ROCM_PATH=${TOOLCHAINS}/rocm-6)
with(rocm-6 rocm-6-gfx942 ${rocm6} ${tests}/test-every-kernel gfx942)
with(rocm-6 rocm-6-code FERRY_TEST_FULL=1 ${rocm6} ${tests}/test-amd-code gfx90a gfx942 gfx1100)

# It needs the C library that came with it.
set(rocm7 ROCM_PATH=${TOOLCHAINS}/rocm-7 ${TOOLCHAINS}/rocm-7/lib/ld-linux-x86-64.so.2
    --library-path ${TOOLCHAINS}/rocm-7/lib)
with(rocm-7 rocm-7-gfx942 ${rocm7} ${tests}/test-every-kernel gfx942)
with(rocm-7 rocm-7-gfx950 FERRY_TEST_FULL=1 ${rocm7} ${tests}/test-every-kernel gfx950)
with(rocm-7 rocm-7-code FERRY_TEST_FULL=1 ${rocm7} ${tests}/test-amd-code
     gfx90a gfx942 gfx950 gfx1100 gfx1201)

set(intel ${TOOLCHAINS}/intel-opencl)
set(intel OCL_ICD_VENDORS=${intel}/etc/OpenCL/vendors
    "LD_PRELOAD=${intel}/lib/libstdc++.so.6 libOpenCL.so.1")
with(intel-opencl intel-opencl ${intel} ${tests}/test-conformance opencl)
with(intel-opencl intel-opencl-kernel-limit ${intel} sh ${sources}/tests/gpu/kernel_limit.sh
     ${tests}/libkernel-limit.so 48 ${tests}/test-conformance --sample opencl)

with("compilers;openmpi-5" newest-gcc-and-openmpi-5 sh ${PROJECT_SOURCE_DIR}/newest.sh ${TOOLCHAINS} gcc)
with(compilers newest-clang sh ${PROJECT_SOURCE_DIR}/newest.sh ${TOOLCHAINS} clang)
with(arm-libraries arm sh ${PROJECT_SOURCE_DIR}/arm.sh ${TOOLCHAINS}/arm-libraries/root)
set_tests_properties(newest-gcc-and-openmpi-5 newest-clang arm PROPERTIES COST 1000)
