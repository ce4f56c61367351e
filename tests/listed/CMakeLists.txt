ferry_add_test(listed SOURCES listed.c KERNELS kernels.c)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    foreach(isa sse2 avx2)
        add_test(NAME listed-${isa} COMMAND test-listed)
        ferry_test_environment(listed-${isa})
        set_property(TEST listed-${isa} APPEND PROPERTY ENVIRONMENT FERRY_ISA=${isa})
    endforeach()
endif()

add_test(NAME listed-builds COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/builds.sh ${CMAKE_C_COMPILER})
ferry_test_environment(listed-builds)
set_property(TEST listed-builds APPEND PROPERTY ENVIRONMENT
             SOURCE=${PROJECT_SOURCE_DIR} FERRY_CC=$<TARGET_FILE:ferry-cc>)
