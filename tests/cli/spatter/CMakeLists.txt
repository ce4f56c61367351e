foreach(topic input older output public)
    ferry_add_test(spatter-${topic} SOURCES ${topic}.c running.c LIBRARIES test-invoke)
endforeach()
target_compile_definitions(test-spatter-output PRIVATE
                           SPATTER_PROGRAM="$<TARGET_FILE:ferry-spatter>")
add_dependencies(test-spatter-output ferry-spatter)

foreach(topic kernels patterns)
    ferry_add_test(spatter-${topic} SOURCES ${topic}.c LIBRARIES ferry-cli)
endforeach()
