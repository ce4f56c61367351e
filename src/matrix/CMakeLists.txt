option(FERRY_STATIC_LIBARCHIVE "Link libarchive.a where it exists, not the shared library" ON)

pkg_check_modules(LIBARCHIVE REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(ferry-matrix STATIC ${sources})
target_include_directories(ferry-matrix PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(ferry-matrix PUBLIC ferry PRIVATE Threads::Threads OpenMP::OpenMP_C)

# The shared libarchive brings libxml2, ICU and more, which compute nodes often lack. From the
# static one the linker takes only the codecs in use, and those need only these libraries.
find_library(FERRY_LIBARCHIVE_A libarchive.a HINTS ${LIBARCHIVE_LIBDIR})
if(FERRY_STATIC_LIBARCHIVE AND FERRY_LIBARCHIVE_A)
    target_include_directories(ferry-matrix SYSTEM PRIVATE ${LIBARCHIVE_INCLUDE_DIRS})
    target_link_libraries(ferry-matrix PRIVATE ${FERRY_LIBARCHIVE_A} lzma zstd bz2)
else()
    target_link_libraries(ferry-matrix PRIVATE PkgConfig::LIBARCHIVE)
endif()
target_link_libraries(ferry-matrix PRIVATE PkgConfig::ZLIB)
