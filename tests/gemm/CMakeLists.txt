ferry_add_test(gemm SOURCES gemm_test.c gemv_test.c matrices.c MANY_KERNELS SLOW)
target_include_directories(test-gemm PRIVATE ${PROJECT_SOURCE_DIR}/src)

if(FERRY_SANITIZE)
    return()
endif()
add_test(NAME gemm-groups-of-64 COMMAND test-gemm check)
ferry_test_environment(gemm-groups-of-64)
set_property(TEST gemm-groups-of-64 APPEND PROPERTY ENVIRONMENT FERRY_CHECK_GROUP_WIDTH=64)
