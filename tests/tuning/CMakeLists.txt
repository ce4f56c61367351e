ferry_add_test(tuning SOURCES file.c main.c search.c shapes.c versions.c KERNELS kernels.c MANY_KERNELS)
target_include_directories(test-tuning PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-tuning PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples"
                           EXAMPLE="$<TARGET_FILE:tuning>" SHAPES_PROGRAM="$<TARGET_FILE:shapes-program>")
add_dependencies(test-tuning tuning shapes-program)

add_executable(shapes-program)
ferry_add_kernels(shapes-program shapes_program.c)
target_link_libraries(shapes-program PRIVATE ferry)
