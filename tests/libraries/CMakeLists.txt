# The sanitizers would count the compiled kernels of an unloaded library as leaks.
if(FERRY_SANITIZE)
    return()
endif()

# One source makes three libraries, as a user's plug-ins might be.
function(add_users_library name step visibility ferry)
    add_library(${name}-library MODULE library.c)
    ferry_add_kernels(${name}-library kernels.c)
    target_compile_definitions(${name}-library PRIVATE STEP=${step})
    target_link_libraries(${name}-library PRIVATE ${ferry})
    set_target_properties(${name}-library PROPERTIES C_VISIBILITY_PRESET ${visibility})
    string(TOUPPER ${name} macro)
    target_compile_definitions(test-libraries PRIVATE
                               ${macro}_LIBRARY="$<TARGET_FILE:${name}-library>")
    add_dependencies(test-libraries ${name}-library)
endfunction()

ferry_add_test(libraries SOURCES libraries_test.c LIBRARIES ${CMAKE_DL_LIBS} MANY_KERNELS)
add_users_library(first 1 default ferry::shared)
add_users_library(second 2 default ferry::shared)
add_users_library(sealed 2 hidden ferry::static)
