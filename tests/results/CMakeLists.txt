add_library(test-sample STATIC sample.c)
target_link_libraries(test-sample PUBLIC test-invoke)
target_compile_definitions(test-sample PUBLIC RESULTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

foreach(topic format report compare fleet export)
    ferry_add_test(results-${topic} SOURCES ${topic}.c LIBRARIES test-sample)
endforeach()

# The sanitizers cannot see into the browser.
if(NOT FERRY_SANITIZE)
    ferry_add_test(results-browser SOURCES browser.c LIBRARIES test-sample)
endif()
