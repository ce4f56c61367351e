# Built here too, so that the project's warnings and the linter reach them.
foreach(example backend cg conduction heat lookup solve tuning)
    add_subdirectory(${PROJECT_SOURCE_DIR}/examples/${example} ${example})
endforeach()

# Other projects cannot link a sanitized library without its flags.
if(FERRY_SANITIZE OR NOT FERRY_INSTALL)
    return()
endif()

# add_install_test(NAME SCRIPT [ARGUMENT...]) registers install-NAME. common.sh has the variables.
function(add_install_test name script)
    add_test(NAME install-${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
    ferry_test_environment(install-${name})
    set_property(TEST install-${name} APPEND PROPERTY ENVIRONMENT
                 SOURCE=${PROJECT_SOURCE_DIR} BUILD=${PROJECT_BINARY_DIR}
                 INSTALLED=${CMAKE_CURRENT_BINARY_DIR}/installed LIBDIR=${CMAKE_INSTALL_LIBDIR}
                 CC=${CMAKE_C_COMPILER} CMAKE_GENERATOR=${CMAKE_GENERATOR})
endfunction()

function(add_installed_test name)
    add_install_test(${name} ${ARGN})
    set_property(TEST install-${name} PROPERTY FIXTURES_REQUIRED installation)
endfunction()

add_install_test(setup install.sh)
add_install_test(cleanup uninstall.sh)
set_property(TEST install-setup PROPERTY FIXTURES_SETUP installation)
set_property(TEST install-cleanup PROPERTY FIXTURES_CLEANUP installation)

add_install_test(first-command first_command.sh -DFERRY_MPI=${FERRY_MPI}
                 -DMPI_C_COMPILER=${MPI_C_COMPILER} -DFERRY_TESTS=ON)
add_install_test(add-subdirectory subproject.sh add_subdirectory)
add_install_test(fetch-content subproject.sh FetchContent)

add_installed_test(find-package find_package.sh)
add_installed_test(opencl opencl.sh)
set_property(TEST install-find-package PROPERTY FIXTURES_SETUP installed-examples)
set_property(TEST install-opencl APPEND PROPERTY FIXTURES_REQUIRED installed-examples)

add_installed_test(pkg-config pkg_config.sh)
add_installed_test(matrix-library matrix_library.sh)
add_installed_test(header-only header_only.sh)
add_installed_test(exports exports.sh)
add_installed_test(headers-gcc headers.sh gcc g++)
add_installed_test(headers-clang headers.sh clang clang++)
add_installed_test(cxx-host cxx_host.sh)
add_installed_test(fortran fortran.sh)
add_installed_test(tutorial tutorial.sh)
add_installed_test(plugin-guide plugin_guide.sh)
add_installed_test(plugin-compiler plugin_compiler.sh)
