# Each is a folder under workloads/ that defines NAME_workload. A survey runs them in this order,
# with stream first, since its cases raise the ceiling that the others are held against.
set(workloads
    stream
    levels
    latency
    numa
    launch
    copies
    scan
    sort
    spmv
    cg
    spatter
    peak
    polybench
    soak)

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET GLOBAL hwloc)

# Every C file here is a part of the command. Those whose names end in kernels.c are kernel files.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *kernels.c)
file(GLOB_RECURSE mpi_sources CONFIGURE_DEPENDS mpi_*.c)
list(REMOVE_ITEM sources ${mpi_sources})
list(FILTER sources EXCLUDE REGEX "/[a-z_]*main\\.c$")

# The libraries give it their public headers and no others.
add_library(ferry-cli OBJECT ${sources})
ferry_add_kernels(ferry-cli ${kernels})
target_include_directories(ferry-cli PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(ferry-cli PUBLIC ferry ferry-matrix PkgConfig::JANSSON
                      PRIVATE PkgConfig::HWLOC OpenMP::OpenMP_C ${CMAKE_DL_LIBS})
add_subdirectory(workloads/polybench)

list(JOIN workloads ") X(" entries)
file(CONFIGURE OUTPUT workload_list.h CONTENT "#define EACH_WORKLOAD(X) X(${entries})\n")
set_source_files_properties(harness/machine.c PROPERTIES COMPILE_DEFINITIONS
    "COMPILER_NAME=\"${CMAKE_C_COMPILER_ID}\";COMPILER_VERSION=\"${CMAKE_C_COMPILER_VERSION}\"")
file(RELATIVE_PATH installed ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set_source_files_properties(commands/compile/source_text.c PROPERTIES COMPILE_DEFINITIONS
    "HEADERS_FROM_PROGRAM=\"${installed}\";HEADERS_IN_CHECKOUT=\"${PROJECT_SOURCE_DIR}/include\"")

set(report ${CMAKE_CURRENT_SOURCE_DIR}/commands/report)
foreach(kind css js)
    add_custom_command(OUTPUT page_${kind}.c
        COMMAND ${CMAKE_COMMAND} -DNAME=page_${kind} -DFROM=${report}/page.${kind}
                -DTO=page_${kind}.c -P ${report}/Embed.cmake
        DEPENDS ${report}/page.${kind} ${report}/Embed.cmake VERBATIM)
    target_sources(ferry-cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_${kind}.c)
endforeach()

add_executable(ferry-spatter spatter_main.c)
target_link_libraries(ferry-spatter PRIVATE ferry-cli)
set_target_properties(ferry-spatter PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(ferry-command main.c)
target_link_libraries(ferry-command PRIVATE ferry-cli)
# `ferry compile` needs the library's kernels that no workload calls, too.
set(whole_library "LINKER:--whole-archive,$<TARGET_FILE:ferry>,--no-whole-archive")
target_link_options(ferry-command PRIVATE ${whole_library})
set_target_properties(ferry-command PROPERTIES
                      OUTPUT_NAME ferry RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# What `make` builds.
add_custom_target(ferry-programs DEPENDS ferry-command ferry-spatter)

# ferry-mpi-command-KIND is the command for each kind of MPI. The first is the one to use.
foreach(kind IN LISTS FERRY_MPI_KINDS)
    add_library(ferry-transport-${kind} OBJECT ${mpi_sources})
    target_link_libraries(ferry-transport-${kind} PUBLIC ferry-cli ferry-mpi-${kind})
    add_executable(ferry-mpi-command-${kind})
    target_link_libraries(ferry-mpi-command-${kind} PRIVATE ferry-transport-${kind} ferry-cli)
    target_link_options(ferry-mpi-command-${kind} PRIVATE ${whole_library})
endforeach()
if(FERRY_MPI_KIND)
    set_target_properties(ferry-mpi-command-${FERRY_MPI_KIND} PROPERTIES
                          OUTPUT_NAME ferry-mpi RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                          INSTALL_RPATH_USE_LINK_PATH ON)
    add_dependencies(ferry-programs ferry-mpi-command-${FERRY_MPI_KIND})
    if(FERRY_INSTALL)
        install(TARGETS ferry-mpi-command-${FERRY_MPI_KIND} COMPONENT mpi)
    endif()
endif()
