! Scans, sorts and searches, for numbers of any type. sorting_typed.inc gives them types.
module ferry_sorting_
    use ferry_arrays_, only: ferry_fill
    use ferry_layouts_
    use ferry_queues_, only: ferry_queue
    implicit none

    type, bind(c) :: c_ferry_segments
        logical(c_bool) :: has_offsets_ = .false._c_bool, has_keys_ = .false._c_bool
        integer(c_int) :: type_ = 0
        type(c_ptr) :: array_ = c_null_ptr
        integer(ferry_index) :: count_ = 0
        type(c_ptr) :: unique_ = c_null_ptr, found_ = c_null_ptr
    end type

    type, bind(c) :: c_ferry_sort_options
        logical(c_bool) :: descending = .false._c_bool
        integer(c_int) :: first_bit = 0, end_bit = 0
        type(c_ptr) :: values = c_null_ptr, sorted_values = c_null_ptr
        integer(c_size_t) :: value_bytes = 0
        type(c_ferry_segments) :: segments
    end type

    abstract interface
        integer(c_int) function c_scan(queue, kind, count, in, out, total) bind(c)
            import
            type(c_ptr), value :: queue, in, out, total
            integer(c_int), value :: kind
            integer(ferry_index), value :: count
        end function
    end interface
    ! Signed sums wrap around, as unsigned ones do.
    procedure(c_scan), bind(c, name="ferry_scan_u32") :: c_scan_i32
    procedure(c_scan), bind(c, name="ferry_scan_u64") :: c_scan_i64
    procedure(c_scan), bind(c, name="ferry_scan_f32") :: c_scan_f32
    procedure(c_scan), bind(c, name="ferry_scan_f64") :: c_scan_f64

    interface
        integer(c_int) function c_sort(queue, type, count, keys, sorted, options) &
            bind(c, name="ferry_sort")
            import
            type(c_ptr), value :: queue, keys, sorted
            integer(c_int), value :: type
            integer(ferry_index), value :: count
            type(c_ferry_sort_options), intent(in) :: options
        end function
        integer(c_int) function c_find_bounds(queue, type, bound, sorted_count, sorted, count, &
                                              sought, places) bind(c, name="ferry_find_bounds")
            import
            type(c_ptr), value :: queue, sorted, sought, places
            integer(c_int), value :: type, bound
            integer(ferry_index), value :: sorted_count, count
        end function
    end interface

contains

    integer(c_int) function scan_with(scan, queue, kind, in, out, total) result(status)
        procedure(c_scan) :: scan
        type(ferry_queue), intent(in) :: queue
        integer(c_int), intent(in) :: kind
        type(*), intent(in), target :: in(..)
        type(*), intent(inout), target :: out(..)
        type(*), intent(inout), optional, target :: total
        type(c_ptr) :: from, to, address
        integer(ferry_index) :: count
        address = c_null_ptr
        if (present(total)) address = c_loc(total)
        status = FERRY_OK
        call take_counted(in, "ferry_scan: in", from, count, status)
        call take_vector(out, "ferry_scan: out", count, to, status)
        if (status == FERRY_OK) status = scan(queue%handle, kind, count, from, to, address)
    end function

    ! Sets the array to 1, 2, 3 and so on, as the running sums of ones.
    integer(c_int) function count_up(queue, order) result(status)
        type(ferry_queue), intent(in) :: queue
        class(*), intent(inout), target :: order(:)
        select type (order)
        type is (integer(c_int32_t))
            if (size(order, kind=ferry_index) > huge(order)) then
                status = refuse("ferry_sort: order needs integers of 64 bits for so many keys")
            else
                status = ferry_fill(queue, order, 1_c_int32_t)
            end if
            if (status == FERRY_OK) status = scan_with(c_scan_i32, queue, FERRY_INCLUSIVE, order, order)
        type is (integer(c_int64_t))
            status = ferry_fill(queue, order, 1_c_int64_t)
            if (status == FERRY_OK) status = scan_with(c_scan_i64, queue, FERRY_INCLUSIVE, order, order)
        class default
            status = refuse("ferry_sort: order is not an array of integers of 32 or 64 bits")
        end select
    end function

    ! Values are sorted in place.
    subroutine take_values(values, role, count, options, status)
        class(*), intent(inout), target :: values(:)
        character(*), intent(in) :: role
        integer(ferry_index), intent(in) :: count
        type(c_ferry_sort_options), intent(inout) :: options
        integer(c_int), intent(inout) :: status
        call take_vector(values, role, count, options%values, status)
        options%sorted_values = options%values
        if (count > 0) options%value_bytes = storage_size(values, c_size_t)/8
    end subroutine

    integer(c_int) function sort_any(queue, type, keys, sorted, descending, values, order) &
        result(status)
        type(ferry_queue), intent(in) :: queue
        integer(c_int), intent(in) :: type
        type(*), intent(in), target :: keys(..)
        type(*), intent(inout), target :: sorted(..)
        logical, intent(in), optional :: descending
        class(*), intent(inout), optional, target :: values(:), order(:)
        type(c_ferry_sort_options) :: options
        type(c_ptr) :: from, to
        integer(ferry_index) :: count
        status = FERRY_OK
        if (present(values) .and. present(order)) &
            status = refuse("ferry_sort takes values or order, but not both")
        call take_counted(keys, "ferry_sort: keys", from, count, status)
        call take_vector(sorted, "ferry_sort: sorted", count, to, status)
        if (present(descending)) options%descending = logical(descending, c_bool)
        if (present(values)) call take_values(values, "ferry_sort: values", count, options, status)
        if (present(order)) then
            call take_values(order, "ferry_sort: order", count, options, status)
            if (status == FERRY_OK) status = count_up(queue, order)
        end if
        if (status == FERRY_OK) status = c_sort(queue%handle, type, count, from, to, options)
    end function

    integer(c_int) function search_any(queue, type, bound, sorted, sought, places) result(status)
        type(ferry_queue), intent(in) :: queue
        integer(c_int), intent(in) :: type, bound
        type(*), intent(in), target :: sorted(..), sought(..)
        type(*), intent(inout), target :: places(..)
        type(c_ptr) :: among, wanted, found
        integer(ferry_index) :: sorted_count, count
        status = FERRY_OK
        call take_counted(sorted, "ferry_find_bounds: sorted", among, sorted_count, status)
        call take_counted(sought, "ferry_find_bounds: sought", wanted, count, status)
        call take_vector(places, "ferry_find_bounds: places", count, found, status)
        if (status == FERRY_OK) &
            status = c_find_bounds(queue%handle, type, bound, sorted_count, among, count, wanted, found)
    end function
end module

module ferry_sorting_i32_
#define FERRY_ELEMENT_ integer(c_int32_t)
#define FERRY_TYPE_ FERRY_I32
#define FERRY_SCAN_ c_scan_i32
#include "sorting_typed.inc"
end module

module ferry_sorting_i64_
#define FERRY_ELEMENT_ integer(c_int64_t)
#define FERRY_TYPE_ FERRY_I64
#define FERRY_SCAN_ c_scan_i64
#include "sorting_typed.inc"
end module

module ferry_sorting_f32_
#define FERRY_ELEMENT_ real(c_float)
#define FERRY_TYPE_ FERRY_F32
#define FERRY_SCAN_ c_scan_f32
#include "sorting_typed.inc"
end module

module ferry_sorting_f64_
#define FERRY_ELEMENT_ real(c_double)
#define FERRY_TYPE_ FERRY_F64
#define FERRY_SCAN_ c_scan_f64
#include "sorting_typed.inc"
end module
