# ferry_add_kernels(TARGET FILE...) adds kernel files to a target.
#
# The files are compiled with the target's own flags, through ferry-cc as the compiler's launcher.
# Other files of the target pass through ferry-cc untouched.
function(ferry_add_kernels target)
    if(NOT CMAKE_GENERATOR MATCHES "Makefiles|Ninja")
        message(FATAL_ERROR "ferry_add_kernels needs a Makefile or Ninja generator")
    endif()
    get_property(ferry_cc GLOBAL PROPERTY FERRY_CC)
    get_target_property(launcher ${target} C_COMPILER_LAUNCHER)
    if(NOT launcher)
        set(launcher "")
    endif()
    if(NOT ferry_cc IN_LIST launcher)
        list(PREPEND launcher "${ferry_cc}" --only-marked)
        set_target_properties(${target} PROPERTIES C_COMPILER_LAUNCHER "${launcher}")
    endif()
    if(TARGET ferry-cc)
        add_dependencies(${target} ferry-cc)
    endif()
    foreach(file IN LISTS ARGN)
        get_filename_component(file "${file}" ABSOLUTE)
        target_sources(${target} PRIVATE "${file}")
        set_property(SOURCE "${file}" TARGET_DIRECTORY ${target}
                     APPEND PROPERTY COMPILE_DEFINITIONS FERRY_KERNEL_FILE_)
        set_property(SOURCE "${file}" TARGET_DIRECTORY ${target}
                     APPEND PROPERTY OBJECT_DEPENDS "${ferry_cc}")
    endforeach()
endfunction()
