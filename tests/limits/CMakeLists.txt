ferry_add_test(limits SOURCES limits.c LIBRARIES ferry-matrix)
ferry_add_test(broken-writes SOURCES writes.c LIBRARIES ferry-matrix)
target_link_options(test-broken-writes PRIVATE LINKER:--wrap=open)

foreach(test test-limits test-broken-writes)
    target_compile_definitions(${test} PRIVATE PROGRAM_FOLDER="${PROJECT_BINARY_DIR}")
    add_dependencies(${test} ferry-command)
endforeach()
