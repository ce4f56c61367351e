add_executable(ferry-cc main.c command.c directives.c embed.c text.c)
set_target_properties(ferry-cc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}$<0:>)
set_property(GLOBAL PROPERTY FERRY_CC ${PROJECT_BINARY_DIR}/ferry-cc)
