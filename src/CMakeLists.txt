file(GLOB_RECURSE runtime CONFIGURE_DEPENDS runtime/*.c)
add_library(ferry STATIC ${runtime} dense/gemm.c dense/gemm_plan.c dense/gemv.c dense/operands.c)
target_sources(ferry PRIVATE fortran_hooks.c)
ferry_add_kernels(ferry runtime/copy_kernels.c runtime/fill_kernels.c runtime/view_kernels.c)
ferry_add_kernels(ferry dense/kernels_f32.c dense/kernels_f64.c)
target_include_directories(ferry PRIVATE .)
add_subdirectory(algorithms)
add_subdirectory(backends)
add_subdirectory(sparse)

add_library(ferry-shared SHARED $<TARGET_OBJECTS:ferry> $<TARGET_OBJECTS:ferry-lowerings>)
add_dependencies(ferry-shared ferry)
# Kernel objects are built for one minor version's internals. Exit handlers and threads must not
# outlive the library's code.
set_target_properties(ferry-shared PROPERTIES OUTPUT_NAME ferry EXPORT_NAME shared
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_options(ferry-shared PRIVATE LINKER:-z,nodelete)
set_target_properties(ferry PROPERTIES EXPORT_NAME static)

foreach(library ferry ferry-shared)
    target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_compile_features(${library} PUBLIC c_std_11)
    target_link_libraries(${library} PUBLIC m ${FERRY_KERNEL_LIBRARIES}
                          PRIVATE OpenMP::OpenMP_C Threads::Threads ${CMAKE_DL_LIBS})
endforeach()
add_library(ferry::static ALIAS ferry)
add_library(ferry::shared ALIAS ferry-shared)
if(BUILD_SHARED_LIBS)
    add_library(ferry::ferry ALIAS ferry-shared)
else()
    add_library(ferry::ferry ALIAS ferry)
endif()

add_subdirectory(solvers)
add_subdirectory(mpi)
