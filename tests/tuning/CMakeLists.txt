ferry_add_test(tuning SOURCES file.c main.c search.c versions.c KERNELS kernels.c MANY_KERNELS)
target_include_directories(test-tuning PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-tuning PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples"
                           EXAMPLE="$<TARGET_FILE:tuning>")
add_dependencies(test-tuning tuning)
