target_sources(ferry PRIVATE arrays.c gather.c scan.c scatter_plan.c segments/segments.c select/select.c
               sort/by_spans.c sort/by_tiles.c sort/merge.c sort/search.c sort/sort.c)
ferry_add_kernels(ferry gather_kernels.c position_kernels.c)
# A file for each type, since a device's compiler reads a whole file for each of its kernels.
foreach(type u32 u64 f32 f64)
    ferry_add_kernels(ferry scan_${type}.c segments/sums_${type}.c)
endforeach()
foreach(type u32 u64)
    ferry_add_kernels(ferry select/kernels_${type}.c sort/kernels_${type}.c)
endforeach()
