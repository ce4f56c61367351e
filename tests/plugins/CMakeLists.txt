# The example, which tests/install builds, with the fault that PLUGIN_FAULT names.
ferry_add_plugin(faulty faulty_plugin.c)
target_link_libraries(faulty PRIVATE Threads::Threads)

ferry_add_test(plugins SOURCES plugins_test.c LIBRARIES test-invoke ${CMAKE_DL_LIBS})
add_dependencies(test-plugins faulty threads printing-tool)
target_compile_definitions(test-plugins PRIVATE EXAMPLE="$<TARGET_FILE:threads>"
    FAULTY="$<TARGET_FILE:faulty>" OTHER_LIBRARY="$<TARGET_FILE:printing-tool>")

# The installed suite does this too, but never beside the sanitizers.
if(FERRY_SANITIZE)
    add_test(NAME plugins-conformance COMMAND test-conformance --tiny threads)
    ferry_test_environment(plugins-conformance)
    set_property(TEST plugins-conformance APPEND PROPERTY ENVIRONMENT
                 FERRY_PLUGINS=$<TARGET_FILE:threads>)
endif()
