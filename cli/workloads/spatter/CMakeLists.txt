target_sources(ferry-cli PRIVATE
               admit.c buffers.c built_in.c check.c config.c details.c execute.c flags.c
               footprint.c launch.c listing.c modifiers.c older.c outline.c output.c
               pattern.c plan.c reader.c settings.c sizing.c spatter.c strong_scale.c suite.c
               suite_file.c)
ferry_add_kernels(ferry-cli
                  data_kernels.c lanes_kernels.c loop_kernels.c streams_kernels.c)
target_link_libraries(ferry-cli PUBLIC ferry-io)

add_executable(ferry-spatter main.c)
target_link_libraries(ferry-spatter PRIVATE ferry-cli)
set_target_properties(ferry-spatter PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
