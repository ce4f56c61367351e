# Built here too, so that the project's warnings and the linter reach them.
foreach(example cg heat lookup)
    add_subdirectory(${PROJECT_SOURCE_DIR}/examples/${example} ${example})
endforeach()
