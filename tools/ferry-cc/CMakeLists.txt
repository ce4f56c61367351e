# What reads a kernel file. The fuzzer and a second driver for the tests link it too.
add_library(ferry-embed STATIC branches.c command.c directives.c embed.c has_include.c headers.c
            host_macros.c host_view.c job.c long_double.c text.c)
target_include_directories(ferry-embed INTERFACE ..)
target_compile_definitions(ferry-embed PUBLIC FERRY_CC_VERSION="${PROJECT_VERSION}")

# `openacc` is a value of FERRY_OPENACC.
function(ferry_add_driver_ name openacc)
    set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    set(sources dependencies.c explain.c fast_math.c forms.c host_dialect.c listed.c loop_marks.c
        loop_report.c main.c narrow.c openacc.c optimisation.c passes.c precompiled.c
        remarks.c response_files.c rules.c slips.c tokens.c
        c_constants.c c_types.c fortran.c fortran_launches.c fortran_names.c fortran_types.c)
    list(TRANSFORM sources PREPEND ${folder}/)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE ferry-embed)
    target_compile_definitions(${name} PRIVATE HAS_OPENACC=$<BOOL:${openacc}>
                               OFFLOADS=$<STREQUAL:${openacc},nvptx>)
endfunction()

ferry_add_driver_(ferry-cc ${FERRY_OPENACC})
set_target_properties(ferry-cc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}$<0:>)
set_property(GLOBAL PROPERTY FERRY_CC ${PROJECT_BINARY_DIR}/ferry-cc)

# That one is installed. A cross build runs another, which this machine's own compiler makes.
if(CMAKE_CROSSCOMPILING)
    find_program(FERRY_NATIVE_COMPILER NAMES cc gcc clang NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    set(native ${PROJECT_BINARY_DIR}/native/ferry-cc)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/native)
    file(GLOB inputs *.c *.h)
    add_custom_command(OUTPUT ${native}
        COMMAND ${FERRY_NATIVE_COMPILER} -std=c11 -D_GNU_SOURCE -O1 -o ${native}
                "-D$<JOIN:$<TARGET_PROPERTY:ferry-cc,COMPILE_DEFINITIONS>,;-D>"
                "$<TARGET_PROPERTY:ferry-cc,SOURCES>" "$<TARGET_PROPERTY:ferry-embed,SOURCES>"
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        DEPENDS ${inputs}
        COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(ferry-cc-native DEPENDS ${native})
    add_dependencies(ferry-cc ferry-cc-native)
    set_property(GLOBAL PROPERTY FERRY_CC ${native})
endif()
