# ferry_add_plugin(NAME FILE...) makes the target NAME, which builds the backend plug-in NAME.so.
#
# A FILE called lowering.h becomes the string ferry_NAME_lowering, with all that it includes.
function(ferry_add_plugin name)
    add_library(${name} MODULE ${ARGN})
    set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
                          CXX_VISIBILITY_PRESET hidden)
    target_compile_features(${name} PRIVATE c_std_11)
    target_compile_definitions(${name} PRIVATE _GNU_SOURCE) # as within Ferry's tree
    target_include_directories(${name} PRIVATE
                               $<TARGET_PROPERTY:ferry::static,INTERFACE_INCLUDE_DIRECTORIES>)
    foreach(file IN LISTS ARGN)
        if(file MATCHES "(^|/)lowering\\.h$")
            ferry_add_lowering_(${name} ${name} "${file}")
        endif()
    endforeach()
endfunction()

function(ferry_add_lowering_ target name header)
    get_property(ferry_cc GLOBAL PROPERTY FERRY_CC)
    if(TARGET ferry-cc)
        add_dependencies(${target} ferry-cc)
    endif()
    get_filename_component(header "${header}" ABSOLUTE)
    get_filename_component(folder "${header}" DIRECTORY)
    file(GLOB neighbours "${folder}/*.h")
    set(includes $<TARGET_PROPERTY:ferry::static,INTERFACE_INCLUDE_DIRECTORIES>)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}_lowering.c")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${ferry_cc}" --embed ferry_${name}_lowering "-I$<JOIN:${includes},;-I>"
                "${header}" -o "${output}"
        DEPENDS "${ferry_cc}" ${neighbours} ${ARGN}
        COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()
