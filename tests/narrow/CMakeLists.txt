ferry_add_test(narrow SOURCES narrow.c KERNELS kernels.c)

# This reads gcc's code for x86.
if(NOT CMAKE_C_COMPILER_ID STREQUAL GNU OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    return()
endif()
add_test(NAME narrow-vectors COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/vectors.sh ${CMAKE_C_COMPILER})
ferry_test_environment(narrow-vectors)
set_property(TEST narrow-vectors APPEND PROPERTY ENVIRONMENT
             SOURCE=${PROJECT_SOURCE_DIR} FERRY_CC=$<TARGET_FILE:ferry-cc>)
