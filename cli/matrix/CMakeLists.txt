target_sources(ferry-cli PRIVATE actions.c batch.c convert.c description.c info.c picture.c source.c statistics.c)
target_link_libraries(ferry-cli PUBLIC ferry-io)
