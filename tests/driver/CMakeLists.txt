# These need ferry-cc, and no library.
foreach(name dependencies dialect macros precompiled rules slips)
    add_test(NAME driver-${name}
             COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${CMAKE_C_COMPILER})
    ferry_test_environment(driver-${name})
    set_property(TEST driver-${name} APPEND PROPERTY ENVIRONMENT
                 SOURCE=${PROJECT_SOURCE_DIR} FERRY_CC=$<TARGET_FILE:ferry-cc>)
endforeach()
