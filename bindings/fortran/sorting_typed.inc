! The body of a module that scans, sorts and searches FERRY_ELEMENT_, which C calls FERRY_TYPE_.
    use ferry_sorting_
    implicit none
    private
    public :: ferry_scan, ferry_sort, ferry_find_bounds

    interface ferry_scan
        module procedure scan_numbers
    end interface
    interface ferry_sort
        module procedure sort_numbers
    end interface
    interface ferry_find_bounds
        module procedure search_numbers
    end interface

contains

    integer(c_int) function scan_numbers(queue, kind, in, out, total) result(status)
        type(ferry_queue), intent(in) :: queue
        integer(c_int), intent(in) :: kind
        FERRY_ELEMENT_, intent(in), target :: in(..)
        FERRY_ELEMENT_, intent(inout), target :: out(..)
        FERRY_ELEMENT_, intent(inout), optional, target :: total
        status = scan_with(FERRY_SCAN_, queue, kind, in, out, total)
    end function

    integer(c_int) function sort_numbers(queue, keys, sorted, descending, values, order) &
        result(status)
        type(ferry_queue), intent(in) :: queue
        FERRY_ELEMENT_, intent(in), target :: keys(..)
        FERRY_ELEMENT_, intent(inout), target :: sorted(..)
        logical, intent(in), optional :: descending
        class(*), intent(inout), optional, target :: values(:), order(:)
        status = sort_any(queue, FERRY_TYPE_, keys, sorted, descending, values, order)
    end function

    integer(c_int) function search_numbers(queue, bound, sorted, sought, places) result(status)
        type(ferry_queue), intent(in) :: queue
        integer(c_int), intent(in) :: bound
        FERRY_ELEMENT_, intent(in), target :: sorted(..), sought(..)
        integer(c_int64_t), intent(inout), target :: places(..)
        status = search_any(queue, FERRY_TYPE_, bound, sorted, sought, places)
    end function

#undef FERRY_ELEMENT_
#undef FERRY_TYPE_
#undef FERRY_SCAN_
