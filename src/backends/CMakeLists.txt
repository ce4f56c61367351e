# Every C file in a folder here is part of the library. list.h registers the backends.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
target_sources(ferry PRIVATE ${sources})

# A backend that compiles at run time gets its lowering header as the string ferry_NAME_lowering.
file(GLOB_RECURSE lowering_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/ferry/lowering/*.h)
add_library(ferry-lowerings OBJECT)
foreach(name cuda opencl)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}_lowering.c)
    add_custom_command(OUTPUT ${output}
        COMMAND ferry-cc --embed ferry_${name}_lowering -I. ferry/lowering/${name}.h -o ${output}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/include
        DEPENDS ferry-cc ${lowering_headers}
        VERBATIM)
    target_sources(ferry-lowerings PRIVATE ${output})
endforeach()
target_sources(ferry PRIVATE $<TARGET_OBJECTS:ferry-lowerings>)
