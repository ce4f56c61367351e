foreach(topic input legacy output public)
    ferry_add_test(spatter-${topic} SOURCES ${topic}.c running.c LIBRARIES test-invoke MANY_KERNELS)
endforeach()
target_compile_definitions(test-spatter-output PRIVATE
                           SPATTER_PROGRAM="$<TARGET_FILE:ferry-spatter>"
                           JUMPING_CLOCK_PROGRAM="$<TARGET_FILE:jumping-clock-spatter>")
target_link_libraries(test-spatter-output PRIVATE ferry-cli)
add_dependencies(test-spatter-output ferry-spatter jumping-clock-spatter)

foreach(topic kernels patterns)
    ferry_add_test(spatter-${topic} SOURCES ${topic}.c LIBRARIES ferry-cli MANY_KERNELS)
endforeach()

ferry_add_test(spatter-first-touch SOURCES first_touch.c LIBRARIES ferry-cli OpenMP::OpenMP_C)
target_link_options(test-spatter-first-touch PRIVATE LINKER:--wrap=posix_memalign)

add_executable(jumping-clock-spatter
               jumping_clock.c ${PROJECT_SOURCE_DIR}/cli/spatter_main.c)
target_link_libraries(jumping-clock-spatter PRIVATE ferry-cli)
target_link_options(jumping-clock-spatter PRIVATE LINKER:--wrap=clock_gettime)
