ferry_add_test(sparse SOURCES main.c blocks.c choices.c field_cases.c graphs.c large.c layouts.c patterns.c
               properties.c reference.c refusals.c trial.c MANY_KERNELS SLOW)
target_include_directories(test-sparse PRIVATE ${PROJECT_SOURCE_DIR}/src)

if(FERRY_SANITIZE)
    return()
endif()
add_test(NAME sparse-groups-of-64 COMMAND test-sparse --only random_products check)
ferry_test_environment(sparse-groups-of-64)
set_property(TEST sparse-groups-of-64 APPEND PROPERTY ENVIRONMENT FERRY_CHECK_GROUP_WIDTH=64)
