# add_openmp_peer(NAME FILE [OPTION...]) compiles a peer for each instruction set, with the options
# that ferry-cc gives that pass. passes.h names and picks the copies.
function(add_openmp_peer name file)
    set(flags_baseline "")
    set(flags_avx2 -mavx2 -mfma -mbmi -mbmi2)
    set(flags_avx512 ${flags_avx2} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl
                     -mprefer-vector-width=512)
    set(passes baseline)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        list(APPEND passes avx2 avx512)
    endif()
    foreach(pass IN LISTS passes)
        add_library(${name}-${pass} OBJECT ${file})
        target_compile_definitions(${name}-${pass} PRIVATE PASS=_${pass})
        target_compile_options(${name}-${pass} PRIVATE ${flags_${pass}} -ffp-contract=fast
                               -fno-math-errno -fno-trapping-math ${ARGN}
                               $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
        target_link_libraries(${name}-${pass} PRIVATE ferry OpenMP::OpenMP_C)
        target_link_libraries(ferry-bench PRIVATE ${name}-${pass})
    endforeach()
endfunction()
