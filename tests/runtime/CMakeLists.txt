ferry_add_test(nvrtc SOURCES nvrtc_test.c LIBRARIES conformance-kernels)
target_include_directories(test-nvrtc PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-nvrtc PRIVATE KERNEL_FILES_AT_LEAST=1)
