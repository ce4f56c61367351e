! Ferry for Fortran 2018: see docs/fortran.md. Compile this file alone, since it includes the rest.
! Names that end in an underscore are Ferry's own, and may change in any release.
#include "constants.inc"
#include "status.inc"
#include "queues.inc"
#include "shapes.inc"
#include "layouts.inc"
#include "graphs.inc"
#include "memory.inc"
#include "sorting.inc"
#include "dense.inc"
#include "sparse.inc"
#include "cg.inc"

module ferry
    use ferry_constants_
    use ferry_status_, only: ferry_error, ferry_check
    use ferry_queues_, only: ferry_queue, ferry_device, ferry_event, ferry_open, ferry_close, &
        ferry_wait, ferry_queue_device, ferry_native_stream, ferry_event_create, &
        ferry_event_destroy, ferry_event_record, ferry_event_wait, ferry_event_seconds, &
        ferry_queue_after, ferry_push_region, ferry_pop_region
    use ferry_shapes_, only: ferry_shape, ferry_range, ferry_bounds, ferry_teams, &
        ferry_with_scratch, ferry_with_lanes, ferry_with_iterations, ferry_with_registers, &
        ferry_with_label
    use ferry_graphs_, only: ferry_graph, ferry_graph_begin, ferry_graph_end, ferry_graph_replay, &
        ferry_graph_destroy
    use ferry_memory_, only: ferry_trim_pool
    use ferry_arrays_, only: ferry_allocate, ferry_free, ferry_copy, ferry_fill, ferry_graph_set
    use ferry_sorting_i32_
    use ferry_sorting_i64_
    use ferry_sorting_f32_
    use ferry_sorting_f64_
    use ferry_dense_f32_
    use ferry_dense_f64_
    use ferry_sparse_, only: ferry_spmv_plan, ferry_spmv_plan_destroy
    use ferry_sparse_f32_
    use ferry_sparse_f64_
    use ferry_sparse_c32_
    use ferry_sparse_c64_
    use ferry_cg_, only: ferry_cg, ferry_cg_report, ferry_cg_create, ferry_cg_solve, &
        ferry_cg_destroy
    implicit none
end module
