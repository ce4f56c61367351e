add_library(ferry-matrix STATIC
    assemble.c
    generate.c
    generate_mesh.c
    generate_pattern.c
    generate_random.c
    generate_rmat.c
    generate_stencil.c
    matrix.c
    sort_rows.c
    split.c
    triplets.c)
target_include_directories(ferry-matrix PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(ferry-matrix PUBLIC ferry PRIVATE OpenMP::OpenMP_C)
