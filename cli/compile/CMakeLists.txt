target_sources(ferry-cli PRIVATE compile.c kernel_files.c listing.c machine_code.c workers.c)
target_link_libraries(ferry-cli PUBLIC ferry-embed)
target_include_directories(ferry-cli PRIVATE ${PROJECT_SOURCE_DIR}/src)

file(RELATIVE_PATH installed ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set_property(SOURCE kernel_files.c TARGET_DIRECTORY ferry-cli PROPERTY COMPILE_DEFINITIONS
    HEADERS_FROM_PROGRAM="${installed}" HEADERS_IN_CHECKOUT="${PROJECT_SOURCE_DIR}/include")
