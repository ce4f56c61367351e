# Ferry for a project that has enabled Fortran: see docs/fortran.md.

# Makes ferry::fortran from the module's source in `folder`. It is built only if something links it.
function(ferry_define_fortran_ folder)
    if(NOT CMAKE_Fortran_COMPILER_LOADED OR TARGET ferry::fortran)
        return()
    endif()
    set(modules "${CMAKE_CURRENT_BINARY_DIR}/ferry-modules")
    add_library(ferry-fortran STATIC EXCLUDE_FROM_ALL "${folder}/ferry.F90")
    add_library(ferry::fortran ALIAS ferry-fortran)
    set_target_properties(ferry-fortran PROPERTIES Fortran_MODULE_DIRECTORY "${modules}"
                          POSITION_INDEPENDENT_CODE ON)
    target_include_directories(ferry-fortran PUBLIC "$<$<COMPILE_LANGUAGE:Fortran>:${modules}>"
                               "$<$<COMPILE_LANGUAGE:Fortran>:${folder}>")
    target_link_libraries(ferry-fortran PUBLIC ferry::ferry)
endfunction()

# Writes what the C compiler gets for a kernel file, since a macro can change a parameter's type.
function(ferry_write_options_ target file output)
    foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FLAGS)
        get_property(own SOURCE "${file}" TARGET_DIRECTORY ${target} PROPERTY ${property})
        set(${property} "$<TARGET_PROPERTY:${target},${property}>;${own}")
    endforeach()
    string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
    set(content "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}} $<JOIN:${COMPILE_FLAGS}, >\n")
    set(start_of_INCLUDE_DIRECTORIES -I)
    set(start_of_COMPILE_DEFINITIONS -D)
    set(start_of_COMPILE_OPTIONS "")
    # A SHELL: group is several words, and so is left unquoted. ferry-cc drops that prefix.
    set(groups "$<FILTER:${COMPILE_OPTIONS},INCLUDE,^SHELL:>")
    set(COMPILE_OPTIONS "$<FILTER:${COMPILE_OPTIONS},EXCLUDE,^SHELL:>")
    foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
        set(words "$<FILTER:${${property}},INCLUDE,.>")
        set(quote "'${start_of_${property}}")
        string(APPEND content "$<$<BOOL:${words}>:${quote}$<JOIN:${words},' ${quote}>'>\n")
    endforeach()
    file(GENERATE OUTPUT "${output}" CONTENT "${content}$<JOIN:${groups}, >\n"
         CONDITION $<COMPILE_LANGUAGE:C> TARGET ${target})
endfunction()

# ferry_add_fortran_kernels(TARGET MODULE FILE...) adds kernel files to a target, with a Fortran
# module of their launch functions.
cmake_policy(PUSH)
if(POLICY CMP0116)
    cmake_policy(SET CMP0116 NEW)
endif()
function(ferry_add_fortran_kernels target module)
    if(CMAKE_VERSION VERSION_LESS 3.20)
        message(FATAL_ERROR "ferry_add_fortran_kernels needs CMake 3.20")
    elseif(NOT TARGET ferry::fortran)
        message(FATAL_ERROR "ferry_add_fortran_kernels needs Fortran enabled ahead of Ferry, as by "
                            "project(NAME C Fortran)")
    elseif(NOT ARGN OR NOT module MATCHES "^[A-Za-z][A-Za-z0-9_]*$")
        message(FATAL_ERROR "ferry_add_fortran_kernels takes a target, a module's name, and files")
    endif()
    ferry_add_kernels(${target} ${ARGN})
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}-interfaces")
    set(source "${folder}/${module}.F90")
    separate_arguments(compiler UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1}")
    list(PREPEND compiler "${CMAKE_C_COMPILER}")
    if(CMAKE_SYSROOT)
        list(APPEND compiler "--sysroot=${CMAKE_SYSROOT}")
    endif()
    if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID STREQUAL Clang)
        list(APPEND compiler "--target=${CMAKE_C_COMPILER_TARGET}")
    endif()

    set(commands "")
    set(inputs "")
    foreach(file IN LISTS ARGN)
        get_filename_component(file "${file}" ABSOLUTE)
        string(MD5 key "${file}")
        set(options "${folder}/${module}-${key}-$<CONFIG>.rsp")
        # At the folder's end, when all of the file's properties have been set.
        cmake_language(EVAL CODE
            "cmake_language(DEFER CALL ferry_write_options_ ${target} [[${file}]] [[${options}]])")
        list(APPEND commands -- ${compiler} "@${options}" -MD "${file}")
        list(APPEND inputs "${file}" "${options}")
    endforeach()
    list(POP_FRONT commands)
    get_property(ferry_cc GLOBAL PROPERTY FERRY_CC)
    add_custom_command(OUTPUT "${source}"
        COMMAND "${ferry_cc}" --fortran "${source}" ${commands}
        DEPENDS "${ferry_cc}" ${inputs}
        DEPFILE "${folder}/${module}.d"
        VERBATIM)
    target_sources(${target} PRIVATE "${source}")
endfunction()
cmake_policy(POP)
