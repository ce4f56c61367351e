ferry_add_test(gemm SOURCES gemm_test.c gemv_test.c matrices.c MANY_KERNELS SLOW)
target_include_directories(test-gemm PRIVATE ${PROJECT_SOURCE_DIR}/src)
