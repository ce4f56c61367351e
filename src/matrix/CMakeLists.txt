option(FERRY_STATIC_LIBARCHIVE "Link libarchive.a where it exists, not the shared library" ON)

pkg_check_modules(LIBARCHIVE REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(ferry-matrix STATIC ${sources})
target_include_directories(ferry-matrix PRIVATE ..)
target_include_directories(ferry-matrix SYSTEM PRIVATE ${LIBARCHIVE_INCLUDE_DIRS} ${ZLIB_INCLUDE_DIRS})

# The shared libarchive brings libxml2, ICU and more, which compute nodes often lack. From the
# static one the linker takes only the codecs in use, and those need only these libraries.
find_library(FERRY_LIBARCHIVE_A libarchive.a HINTS ${LIBARCHIVE_LIBDIR})
set(archive ${LIBARCHIVE_LINK_LIBRARIES})
if(FERRY_STATIC_LIBARCHIVE AND FERRY_LIBARCHIVE_A)
    set(archive ${FERRY_LIBARCHIVE_A} lzma zstd bz2)
endif()
# The installed target has plain flags, so that find_package(ferry) need not look for libarchive.
target_link_libraries(ferry-matrix PUBLIC ferry PRIVATE Threads::Threads OpenMP::OpenMP_C
                      "$<BUILD_INTERFACE:${archive};${ZLIB_LINK_LIBRARIES}>"
                      "$<INSTALL_INTERFACE:${LIBARCHIVE_LDFLAGS};${ZLIB_LDFLAGS}>")
set_target_properties(ferry-matrix PROPERTIES EXPORT_NAME matrix-static)

add_library(ferry-matrix-shared SHARED $<TARGET_OBJECTS:ferry-matrix>)
add_dependencies(ferry-matrix-shared ferry-matrix)
target_link_libraries(ferry-matrix-shared PUBLIC ferry-shared
                      PRIVATE Threads::Threads OpenMP::OpenMP_C PkgConfig::LIBARCHIVE PkgConfig::ZLIB)
set_target_properties(ferry-matrix-shared PROPERTIES OUTPUT_NAME ferry-matrix
    EXPORT_NAME matrix-shared INSTALL_RPATH $ORIGIN
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

add_library(ferry::matrix-static ALIAS ferry-matrix)
add_library(ferry::matrix-shared ALIAS ferry-matrix-shared)
if(BUILD_SHARED_LIBS)
    add_library(ferry::matrix ALIAS ferry-matrix-shared)
else()
    add_library(ferry::matrix ALIAS ferry-matrix)
endif()
