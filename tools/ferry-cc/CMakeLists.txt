# `ferry compile` reads a kernel file with the same code, so that both arrive at one text.
add_library(ferry-embed STATIC command.c directives.c embed.c text.c)
target_include_directories(ferry-embed INTERFACE ..)
target_compile_definitions(ferry-embed PUBLIC FERRY_CC_VERSION="${PROJECT_VERSION}")

# `openacc` is a value of FERRY_OPENACC.
function(ferry_add_driver_ name openacc)
    set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    add_executable(${name} ${folder}/job.c ${folder}/main.c ${folder}/openacc.c)
    target_link_libraries(${name} PRIVATE ferry-embed)
    target_compile_definitions(${name} PRIVATE HAS_OPENACC=$<BOOL:${openacc}>
                               OFFLOADS=$<STREQUAL:${openacc},nvptx>)
endfunction()

ferry_add_driver_(ferry-cc ${FERRY_OPENACC})
set_target_properties(ferry-cc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}$<0:>)
set_property(GLOBAL PROPERTY FERRY_CC ${PROJECT_BINARY_DIR}/ferry-cc)
