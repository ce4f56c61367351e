# Other builds only configure the targets, which gives the linter their flags.
add_library(fuzz-targets OBJECT EXCLUDE_FROM_ALL
            binaries.c commands.c fuzz.c matrices.c numbers.c sources.c stores.c)
target_include_directories(fuzz-targets PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz-targets PUBLIC ferry-cli ferry-embed)
if(NOT FERRY_SANITIZE OR NOT CMAKE_C_COMPILER_ID STREQUAL "Clang")
    add_test(NAME fuzz COMMAND sh -c "echo 'skipped: it needs clang and FERRY_SANITIZE'; exit 77")
    ferry_test_environment(fuzz)
    return()
endif()

# The parsers report their coverage in every program of this build, so none is compiled twice.
# Without libFuzzer, the sanitizers' library ignores it.
function(cover target)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
    file(GLOB files ${ARGN})
    set_property(SOURCE ${files} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS
                 -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
endfunction()
cover(ferry-matrix src/matrix/formats/*_reader.c src/matrix/formats/market_[beh]*.c
      src/matrix/formats/matrix_market.c src/matrix/formats/vector_file.c src/matrix/text/input.c
      src/matrix/text/lines.c src/matrix/text/number*.c src/matrix/text/text.c
      src/matrix/generators/generate.c src/matrix/split.c src/matrix/formats/detect.c
      src/matrix/formats/boeing_header.c src/matrix/formats/fortran_cards.c
      src/matrix/text/members.c src/matrix/generators/tiled.c)
cover(ferry src/runtime/cache.c src/runtime/tuning/file.c src/backends/loader/sections.c
      src/backends/cuda/cubin.c src/backends/hip/code_object.c src/backends/opencl/dialects.c
      src/backends/opencl/long_long.c src/backends/opencl/tokens.c)
foreach(name branches command directives embed has_include long_double)
    cover(ferry-embed tools/ferry-cc/${name}.c)
endforeach()
cover(ferry-cli cli/terminal/*.c cli/commands/compile/kernel_files.c cli/results/*.c
      cli/workloads/*/flags.c cli/workloads/polybench/block_file.c cli/harness/files/words.c)
foreach(name config legacy modifiers pattern reader settings suite)
    cover(ferry-cli cli/workloads/spatter/${name}.c)
endforeach()

add_executable(ferry-fuzz)
target_link_libraries(ferry-fuzz PRIVATE fuzz-targets ferry-cli)
target_link_options(ferry-fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(ferry-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME fuzz COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:ferry-fuzz> seeded)
ferry_test_environment(fuzz)
