# `ferry compile` reads a kernel file with the same code, so that both arrive at one text.
add_library(ferry-embed STATIC command.c directives.c embed.c text.c)
target_include_directories(ferry-embed INTERFACE ..)
target_compile_definitions(ferry-embed PUBLIC FERRY_CC_VERSION="${PROJECT_VERSION}")

add_executable(ferry-cc main.c)
target_link_libraries(ferry-cc PRIVATE ferry-embed)
set_target_properties(ferry-cc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}$<0:>)
set_property(GLOBAL PROPERTY FERRY_CC ${PROJECT_BINARY_DIR}/ferry-cc)
