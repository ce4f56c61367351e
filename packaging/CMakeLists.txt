# The manual page and shell completion, and CPack's .deb and source archive.

# The page comes from the command's help, which a cross build cannot run.
if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT ferry.1
        COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh $<TARGET_FILE:ferry-command>
                ${CMAKE_CURRENT_SOURCE_DIR}/ferry.1.in ferry.1
        DEPENDS ferry-command manual.sh ferry.1.in
        VERBATIM)
    add_custom_target(ferry-manual ALL DEPENDS ferry.1)
    add_dependencies(ferry-installed ferry-manual)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ferry.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

# bash looks a command's completion up by its name.
foreach(name ferry ferry-mpi ferry-spatter)
    install(FILES completion.bash RENAME ${name}
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()

if(NOT top_level)
    return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Ferry project")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# What needs MPI is a package of its own, and the conformance suite is in neither.
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL main)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME ferry)
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS "ocl-icd-libopencl1, pocl-opencl-icd, libarchive-dev, zlib1g-dev")
set(CPACK_DEBIAN_MAIN_DESCRIPTION
    "A library that runs kernels written once in C on CPU threads and on GPUs,
and a command that measures a machine with them and checks every result.")
if(FERRY_MPI_KIND)
    list(APPEND CPACK_COMPONENTS_ALL mpi)
    set(CPACK_DEBIAN_MPI_PACKAGE_NAME ferry-mpi)
    set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "ferry (= ${PROJECT_VERSION})")
    set(CPACK_DEBIAN_MPI_DESCRIPTION "Ferry's library and command for many ranks.")
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PROJECT_BINARY_DIR}/src)
endif()

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME ferry-${PROJECT_VERSION})
string(REGEX REPLACE "[][.+*?^$()|]" "\\\\\\0" root "${PROJECT_SOURCE_DIR}")
string(REGEX REPLACE "[][.+*?^$()|]" "\\\\\\0" build "${PROJECT_BINARY_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${build}(/|$)" "^${root}/build(-[^/]*)?(/|$)"
    "^${root}/\\.(git|cache)(/|$)" "^${root}/compile_commands\\.json$")
include(CPack)
