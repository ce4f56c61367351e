# Each is a folder under workloads/ that defines NAME_workload. A survey runs them in this order,
# and stream, levels and peak come before those that need their ceilings.
set(workloads
    stream
    levels
    launch
    copies
    scan
    spmv
    cg
    spatter
    peak
    polybench)

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET GLOBAL hwloc)

add_library(ferry-cli OBJECT
            ceilings_table.c command.c devices.c harness.c help.c interrupt.c json.c machine.c
            measure.c measuring.c options.c results.c results_file.c table.c target.c terminal.c
            tuning.c tuning_table.c workload.c)
target_include_directories(ferry-cli PUBLIC .)
target_link_libraries(ferry-cli PUBLIC ferry PkgConfig::JANSSON PRIVATE PkgConfig::HWLOC)

add_subdirectory(compile)
add_subdirectory(files)
add_subdirectory(matrix)
add_subdirectory(survey)
add_subdirectory(saved)
add_subdirectory(report)
add_subdirectory(compare)
add_subdirectory(export)

set(entries "")
foreach(workload IN LISTS workloads)
    add_subdirectory(workloads/${workload})
    string(APPEND entries " X(${workload})")
endforeach()
file(CONFIGURE OUTPUT workload_list.h CONTENT "#define EACH_WORKLOAD(X)${entries}\n")
target_include_directories(ferry-cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(machine.c PROPERTIES COMPILE_DEFINITIONS
    "COMPILER_NAME=\"${CMAKE_C_COMPILER_ID}\";COMPILER_VERSION=\"${CMAKE_C_COMPILER_VERSION}\"")

add_executable(ferry-command main.c)
target_link_libraries(ferry-command PRIVATE ferry-cli)
# `ferry compile` needs the library's kernels that no workload calls, too.
set(whole_library "LINKER:--whole-archive,$<TARGET_FILE:ferry>,--no-whole-archive")
target_link_options(ferry-command PRIVATE ${whole_library})
set_target_properties(ferry-command PROPERTIES
                      OUTPUT_NAME ferry RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# What `make` builds.
add_custom_target(ferry-programs DEPENDS ferry-command ferry-spatter)
add_subdirectory(ranks)
