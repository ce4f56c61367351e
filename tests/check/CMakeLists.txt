ferry_add_test(check SOURCES check_test.c KERNELS faulty_kernels.c)
target_compile_definitions(test-check PRIVATE KERNEL_FILE="${CMAKE_CURRENT_SOURCE_DIR}/faulty_kernels.c")
