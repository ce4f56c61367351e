# The openacc backend: its sources in src/backends/openacc, and what kernel objects then call.
set(FERRY_OPENACC OFF CACHE STRING "The openacc backend: OFF, host or nvptx (needs gcc 12 or later)")
set_property(CACHE FERRY_OPENACC PROPERTY STRINGS OFF host nvptx)

if(NOT FERRY_OPENACC)
    set(FERRY_OPENACC OFF)
    set(FERRY_OPENACC_SOURCES absent.c)
    return()
endif()
if(NOT FERRY_OPENACC MATCHES "^(host|nvptx)$")
    message(FATAL_ERROR "FERRY_OPENACC is \"${FERRY_OPENACC}\", not OFF, host or nvptx")
endif()
if(NOT CMAKE_C_COMPILER_ID STREQUAL GNU OR CMAKE_C_COMPILER_VERSION VERSION_LESS 12)
    message(FATAL_ERROR "FERRY_OPENACC needs gcc 12 or later, "
                        "not ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
endif()

execute_process(COMMAND ${CMAKE_C_COMPILER} -print-prog-name=accel/nvptx-none/mkoffload
                OUTPUT_VARIABLE mkoffload OUTPUT_STRIP_TRAILING_WHITESPACE)
set(FERRY_HAS_NVPTX_COMPILER OFF)
if(IS_ABSOLUTE "${mkoffload}")
    set(FERRY_HAS_NVPTX_COMPILER ON)
elseif(FERRY_OPENACC STREQUAL nvptx)
    string(REGEX MATCH "^[0-9]+" major ${CMAKE_C_COMPILER_VERSION})
    message(FATAL_ERROR "FERRY_OPENACC=nvptx needs gcc's offload compiler: "
                        "on Debian and Ubuntu, install gcc-${major}-offload-nvptx")
endif()

set(FERRY_OPENACC_SOURCES ${FERRY_OPENACC}.c region.c)
set(FERRY_KERNEL_LIBRARIES -lgomp)
