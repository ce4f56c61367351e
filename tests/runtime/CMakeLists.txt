# A small program with kernels, which the tests run in many environments.
add_executable(sample-program sample_main.c)
ferry_add_kernels(sample-program sample_kernels.c)
target_link_libraries(sample-program PRIVATE ferry)
target_include_directories(sample-program PRIVATE included)
target_compile_definitions(sample-program PRIVATE FROM_COMMAND_LINE=1000)

ferry_add_test(cache SOURCES cache_test.c)
ferry_add_test(threads SOURCES threads_test.c)
ferry_add_test(kernel-files SOURCES kernel_files_test.c KERNELS host_only_kernels.c)
foreach(test cache threads kernel-files)
    target_compile_definitions(test-${test} PRIVATE SAMPLE_PROGRAM="$<TARGET_FILE:sample-program>")
    add_dependencies(test-${test} sample-program)
endforeach()
target_compile_definitions(test-kernel-files PRIVATE FERRY_CC="$<TARGET_FILE:ferry-cc>"
    COMPILER="${CMAKE_C_COMPILER}" INCLUDE_FOLDER="${PROJECT_SOURCE_DIR}/include")

# The sanitizers' allocator and leak checker do not survive a fork among threads.
if(NOT FERRY_SANITIZE)
    ferry_add_test(forks SOURCES forks_test.c KERNELS fork_kernels.c MANY_KERNELS
                   LIBRARIES OpenMP::OpenMP_C Threads::Threads)
    set_property(TEST forks APPEND PROPERTY ENVIRONMENT OMP_NUM_THREADS=2)
endif()

ferry_add_test(aliasing SOURCES aliasing_test.c MANY_KERNELS)
add_executable(test-aliasing-header-only aliasing_test.c)
target_compile_definitions(test-aliasing-header-only PRIVATE FERRY_HEADER_ONLY)
target_include_directories(test-aliasing-header-only PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(test-aliasing-header-only PRIVATE m)
set_target_properties(test-aliasing-header-only PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME aliasing-header-only COMMAND test-aliasing-header-only)

ferry_add_test(balance SOURCES balance_test.c KERNELS balance_test.c)
set_property(TEST balance APPEND PROPERTY ENVIRONMENT OMP_NUM_THREADS=3)

ferry_add_test(shared-plans SOURCES shared_plans_test.c LIBRARIES Threads::Threads)
target_link_options(test-shared-plans PRIVATE LINKER:--wrap=ferry_launch_)

ferry_add_test(memory-limits SOURCES memory_limits_test.c)
target_link_options(test-memory-limits PRIVATE LINKER:--wrap=open)

ferry_add_test(address-tree SOURCES address_tree_test.c)
ferry_add_test(overlap SOURCES overlap_test.c)
foreach(test address-tree cache overlap)
    target_include_directories(test-${test} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endforeach()

# Stand-ins for a Kokkos tool and for NVTX's library, which print what they are told.
add_library(printing-tool MODULE printing_tool.c)
set_target_properties(printing-tool PROPERTIES C_VISIBILITY_PRESET default
    OUTPUT_NAME nvtx3interop SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY printing-tool)
target_compile_options(printing-tool PRIVATE -Wno-missing-prototypes)
add_executable(profiled-program profiled_main.c)
ferry_add_kernels(profiled-program profiled_kernels.c)
target_link_libraries(profiled-program PRIVATE ferry Threads::Threads)
ferry_add_test(profilers SOURCES profilers_test.c)
add_dependencies(test-profilers printing-tool profiled-program)
target_compile_definitions(test-profilers PRIVATE TOOL="$<TARGET_FILE:printing-tool>"
    TOOL_FOLDER="$<TARGET_FILE_DIR:printing-tool>" PROFILED="$<TARGET_FILE:profiled-program>")
