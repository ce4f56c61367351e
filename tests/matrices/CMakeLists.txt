add_library(test-matrix-checks STATIC checks.c)
target_include_directories(test-matrix-checks PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-matrix-checks PUBLIC test-support ferry-matrix)

ferry_add_test(numbers SOURCES numbers.c LIBRARIES test-matrix-checks)
ferry_add_test(matrix-market SOURCES matrix_market.c LIBRARIES test-matrix-checks)
ferry_add_test(matrix-properties SOURCES properties.c LIBRARIES test-matrix-checks OpenMP::OpenMP_C)
ferry_add_test(parallel-reading SOURCES parallel.c LIBRARIES test-matrix-checks OpenMP::OpenMP_C)
ferry_add_test(both-triangles SOURCES triangles.c LIBRARIES test-matrix-checks OpenMP::OpenMP_C)
ferry_add_test(boeing SOURCES boeing.c LIBRARIES test-matrix-checks)
ferry_add_test(csr-formats SOURCES csr_formats.c LIBRARIES test-matrix-checks)
ferry_add_test(matrix-writing SOURCES writing.c LIBRARIES test-matrix-checks)
ferry_add_test(public-matrices SOURCES public_matrices.c LIBRARIES test-matrix-checks)
ferry_add_test(vector-files SOURCES vector_files.c LIBRARIES test-matrix-checks)
ferry_add_test(matrix-parts SOURCES parts.c LIBRARIES test-matrix-checks)
ferry_add_test(generators SOURCES generators.c LIBRARIES test-matrix-checks OpenMP::OpenMP_C)
ferry_add_test(matrix-structures SOURCES structures.c LIBRARIES test-matrix-checks)

# The samples are compressed with libarchive's writers, which need the whole shared library.
pkg_check_modules(LIBARCHIVE REQUIRED IMPORTED_TARGET libarchive)
ferry_add_test(compressed-matrices SOURCES compressed.c
               LIBRARIES PkgConfig::LIBARCHIVE test-matrix-checks)
