if(NOT FERRY_MPI_KINDS)
    return()
endif()

add_library(ferry-mpi-kernels OBJECT)
ferry_add_kernels(ferry-mpi-kernels kernels.c)
target_include_directories(ferry-mpi-kernels PRIVATE .. ${PROJECT_SOURCE_DIR}/include)

function(add_mpi_library name mpi)
    add_library(${name} STATIC collective.c column_set.c cores.c cpu_shares.c default_binding.c
        device.c division.c dot.c exchange.c gpu_aware.c halo.c matrix.c neighbours.c node.c product.c
        ranks.c split.c $<TARGET_OBJECTS:ferry-mpi-kernels>)
    target_include_directories(${name} PRIVATE ..)
    target_link_libraries(${name} PUBLIC ferry ${mpi} PRIVATE OpenMP::OpenMP_C ${CMAKE_DL_LIBS})
endfunction()

add_mpi_library(ferry-mpi MPI::MPI_C)
foreach(kind IN LISTS FERRY_MPI_KINDS)
    if(kind STREQUAL FERRY_MPI_KIND)
        add_library(ferry-mpi-${kind} ALIAS ferry-mpi)
    else()
        add_mpi_library(ferry-mpi-${kind} PkgConfig::FERRY_${kind})
    endif()
endforeach()

add_library(ferry-mpi-shared SHARED $<TARGET_OBJECTS:ferry-mpi> $<TARGET_OBJECTS:ferry-mpi-kernels>)
add_dependencies(ferry-mpi-shared ferry-mpi)
target_link_libraries(ferry-mpi-shared PUBLIC ferry-shared MPI::MPI_C
                      PRIVATE OpenMP::OpenMP_C ${CMAKE_DL_LIBS})
# libferry keeps a list of its kernels, so it must stay loaded.
target_link_options(ferry-mpi-shared PRIVATE LINKER:-z,nodelete)
set_target_properties(ferry-mpi-shared PROPERTIES OUTPUT_NAME ferry-mpi EXPORT_NAME mpi-shared
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    INSTALL_RPATH $ORIGIN)
set_target_properties(ferry-mpi PROPERTIES EXPORT_NAME mpi-static)

add_library(ferry::mpi-static ALIAS ferry-mpi)
add_library(ferry::mpi-shared ALIAS ferry-mpi-shared)
if(BUILD_SHARED_LIBS)
    add_library(ferry::mpi ALIAS ferry-mpi-shared)
else()
    add_library(ferry::mpi ALIAS ferry-mpi)
endif()

if(FERRY_INSTALL)
    include(CMakePackageConfigHelpers)
    set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ferry-mpi)
    write_basic_package_version_file(ferry-mpi-config-version.cmake COMPATIBILITY AnyNewerVersion)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/ferry-mpi.pc.in ferry-mpi.pc @ONLY)
    install(TARGETS ferry-mpi ferry-mpi-shared EXPORT ferry-mpi-targets
            ARCHIVE COMPONENT mpi LIBRARY COMPONENT mpi)
    install(EXPORT ferry-mpi-targets NAMESPACE ferry:: DESTINATION ${package_folder} COMPONENT mpi)
    install(FILES ${PROJECT_SOURCE_DIR}/cmake/ferry-mpi-config.cmake
                  ${CMAKE_CURRENT_BINARY_DIR}/ferry-mpi-config-version.cmake
            DESTINATION ${package_folder} COMPONENT mpi)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ferry-mpi.pc
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT mpi)
endif()
