option(FERRY_STATIC_LIBARCHIVE "Link libarchive.a where it exists, not the shared library" ON)

pkg_check_modules(LIBARCHIVE REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)

add_library(ferry-io STATIC
    binary_reader.c
    binary_writer.c
    compressor.c
    csr_reader.c
    csr_writer.c
    draft_guard.c
    entry_lines.c
    input.c
    lines.c
    market_block.c
    market_entries.c
    market_header.c
    market_writer.c
    matrix_file.c
    matrix_market.c
    mirrored_pair.c
    number.c
    number_writer.c
    output.c
    powers.c
    text.c
    text_writer.c
    vector_file.c)
target_link_libraries(ferry-io PUBLIC ferry-matrix PRIVATE Threads::Threads OpenMP::OpenMP_C)

# The shared libarchive brings libxml2, ICU and more, which compute nodes often lack. From the
# static one the linker takes only the codecs in use, and those need only these libraries.
find_library(FERRY_LIBARCHIVE_A libarchive.a HINTS ${LIBARCHIVE_LIBDIR})
if(FERRY_STATIC_LIBARCHIVE AND FERRY_LIBARCHIVE_A)
    target_include_directories(ferry-io SYSTEM PRIVATE ${LIBARCHIVE_INCLUDE_DIRS})
    target_link_libraries(ferry-io PRIVATE ${FERRY_LIBARCHIVE_A} lzma zstd bz2)
else()
    target_link_libraries(ferry-io PRIVATE PkgConfig::LIBARCHIVE)
endif()
target_link_libraries(ferry-io PRIVATE PkgConfig::ZLIB)
