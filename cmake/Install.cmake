# Everything finds the rest by relative paths, so an installation may be moved.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ferry)

install(TARGETS ferry ferry-shared ferry-cc EXPORT ferry-targets)
install(DIRECTORY include/ferry TYPE INCLUDE)
# As source, because each Fortran compiler reads only its own .mod files.
install(DIRECTORY bindings/fortran DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ferry)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs FILES_MATCHING PATTERN *.md
        PATTERN *.png)
install(DIRECTORY examples TYPE DOC PATTERN build* EXCLUDE)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
# All that is installed, for `make install` to build.
add_custom_target(ferry-installed)
add_dependencies(ferry-installed ferry-shared)
if(FERRY_MPI_KIND)
    add_dependencies(ferry-installed ferry-mpi-shared)
endif()
if(TARGET ferry-matrix)
    add_dependencies(ferry-installed ferry-matrix-shared)
    install(TARGETS ferry-matrix ferry-matrix-shared EXPORT ferry-targets)
    string(JOIN " " shared_codecs ${LIBARCHIVE_LDFLAGS} ${ZLIB_LDFLAGS})
    string(JOIN " " static_codecs ${LIBARCHIVE_STATIC_LDFLAGS} ${ZLIB_STATIC_LDFLAGS})
    configure_file(cmake/ferry-matrix.pc.in ferry-matrix.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/ferry-matrix.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
if(FERRY_COMMAND)
    add_dependencies(ferry-installed ferry-programs)
    install(TARGETS ferry-command ferry-spatter)
endif()

write_basic_package_version_file(ferry-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT ferry-targets NAMESPACE ferry:: DESTINATION ${package_folder})
install(FILES cmake/ferry-config.cmake cmake/FerryKernels.cmake cmake/FerryPlugins.cmake
              cmake/FerryFortran.cmake ${PROJECT_BINARY_DIR}/ferry-config-version.cmake
        DESTINATION ${package_folder})

foreach(folder BINDIR INCLUDEDIR)
    file(RELATIVE_PATH ${folder}_FROM_LIBDIR ${CMAKE_INSTALL_FULL_LIBDIR}
         ${CMAKE_INSTALL_FULL_${folder}})
endforeach()
configure_file(cmake/ferry.pc.in ferry.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/ferry.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
