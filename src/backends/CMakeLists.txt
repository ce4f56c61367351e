# Every C file in a folder here is part of the library. list.h registers the backends.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
# openacc has a table for each value of FERRY_OPENACC.
list(FILTER sources EXCLUDE REGEX "/openacc/[^/]+$")
list(TRANSFORM FERRY_OPENACC_SOURCES PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/openacc/)
list(APPEND sources ${FERRY_OPENACC_SOURCES})
target_sources(ferry PRIVATE ${sources})
set_property(SOURCE ${sources} TARGET_DIRECTORY ferry
             APPEND PROPERTY COMPILE_DEFINITIONS FERRY_BUILT_IN_)

# A backend that compiles at run time gets its lowering header as the string ferry_NAME_lowering.
file(GLOB_RECURSE lowering_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/ferry/lowering/*.h)
add_library(ferry-lowerings OBJECT)
get_property(ferry_cc GLOBAL PROPERTY FERRY_CC)
foreach(name cuda hip opencl)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}_lowering.c)
    add_custom_command(OUTPUT ${output}
        COMMAND ${ferry_cc} --embed ferry_${name}_lowering -I. ferry/lowering/${name}.h -o ${output}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/include
        DEPENDS ferry-cc ${ferry_cc} ${lowering_headers}
        VERBATIM)
    target_sources(ferry-lowerings PRIVATE ${output})
endforeach()

# A folder that began as a plug-in keeps its lowering with it.
file(GLOB own_lowerings CONFIGURE_DEPENDS */lowering.h)
foreach(header IN LISTS own_lowerings)
    string(REGEX REPLACE ".*/([^/]+)/lowering.h" "\\1" name "${header}")
    ferry_add_lowering_(ferry-lowerings ${name} "${header}" ${lowering_headers})
endforeach()
target_sources(ferry PRIVATE $<TARGET_OBJECTS:ferry-lowerings>)
