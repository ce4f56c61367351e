# The command's own objects, with the linker sending their launches through faults.c.
add_executable(faulty-ferry faults.c ${PROJECT_SOURCE_DIR}/cli/main.c)
target_include_directories(faulty-ferry PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(faulty-ferry PRIVATE ferry-cli)
foreach(function stream_triad stream_dot ferry_scan_f32 ferry_sort ferry_spmv_run ferry_spmm
        ferry_spmv_strategy_at spatter_launch peak_chains_f32 level_read level_write launch_count
        chase_follow ferry_copy ferry_event_record ferry_event_seconds)
    target_link_options(faulty-ferry PRIVATE LINKER:--wrap=${function})
endforeach()

add_library(test-invoke STATIC invoke.c)
target_link_libraries(test-invoke PUBLIC test-support PkgConfig::JANSSON)
target_compile_definitions(test-invoke PUBLIC FERRY_PROGRAM="$<TARGET_FILE:ferry-command>"
                           FAULTY_PROGRAM="$<TARGET_FILE:faulty-ferry>")
add_dependencies(test-invoke ferry-command faulty-ferry)

foreach(topic usage matrix stream scan sort spmv survey ceilings shares acceptance tune verification)
    ferry_add_test(cli-${topic} SOURCES ${topic}.c LIBRARIES test-invoke MANY_KERNELS)
endforeach()
ferry_add_test(cli-results-file SOURCES results_file.c LIBRARIES test-invoke)
ferry_add_test(cli-kept-files SOURCES kept_files.c LIBRARIES test-invoke)
ferry_add_test(cli-compile SOURCES compile.c LIBRARIES test-invoke)
target_compile_definitions(test-cli-compile PRIVATE C_COMPILER="${CMAKE_C_COMPILER}")
ferry_add_test(cli-findings SOURCES findings.c LIBRARIES test-invoke ferry-cli)
target_include_directories(test-cli-acceptance PRIVATE ${PROJECT_SOURCE_DIR}/cli)

add_library(fake-nvml SHARED fake_nvml.c)
set_target_properties(fake-nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fake-nvml)
set(cli ${PROJECT_SOURCE_DIR}/cli)
ferry_add_test(cli-sensors LIBRARIES ${CMAKE_DL_LIBS}
               SOURCES sensors.c ${cli}/harness/sensors.c ${cli}/results/card.c ${cli}/terminal/format.c)
target_include_directories(test-cli-sensors PRIVATE ${cli})
target_compile_definitions(test-cli-sensors PRIVATE FAKE_NVML="$<TARGET_FILE:fake-nvml>")
add_dependencies(test-cli-sensors fake-nvml)

foreach(topic comparison public types)
    ferry_add_test(cli-spmv-${topic} SOURCES spmv_${topic}.c LIBRARIES test-invoke MANY_KERNELS)
endforeach()
add_subdirectory(spatter)
