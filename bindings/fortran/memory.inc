! Allocations, copies and fills, for elements of any size. arrays_typed.inc gives them types.
module ferry_memory_
    use ferry_layouts_
    use ferry_queues_, only: ferry_queue
    implicit none

    ! An empty array points here, because a null pointer would have no shape.
    complex(c_double_complex), target, private :: nothing

    interface
        integer(c_int) function c_allocate(queue, space, address, count, element_bytes) &
            bind(c, name="ferry_allocate_in")
            import
            type(c_ptr), value :: queue
            integer(c_int), value :: space
            type(c_ptr), intent(out) :: address
            integer(ferry_index), value :: count
            integer(c_size_t), value :: element_bytes
        end function
        integer(c_int) function c_free(queue, address) bind(c, name="ferry_free")
            import
            type(c_ptr), value :: queue, address
        end function
        integer(c_int) function c_trim_pool(queue) bind(c, name="ferry_trim_pool")
            import
            type(c_ptr), value :: queue
        end function
        integer(c_int) function c_copy(queue, to, from, bytes) bind(c, name="ferry_copy")
            import
            type(c_ptr), value :: queue, to, from
            integer(c_size_t), value :: bytes
        end function
        integer(c_int) function c_copy_view(queue, to, from) bind(c, name="ferry_copy_view_")
            import
            type(c_ptr), value :: queue
            type(layout), value :: to, from
        end function
        integer(c_int) function c_fill_view(queue, view, value) bind(c, name="ferry_fill_view_")
            import
            type(c_ptr), value :: queue, value
            type(layout), value :: view
        end function
    end interface

contains

    integer(c_int) function ferry_trim_pool(queue) result(status)
        type(ferry_queue), intent(in) :: queue
        status = c_trim_pool(queue%handle)
    end function

    integer(c_int) function allocate_elements(queue, array_rank, extents, element_bits, space, &
                                              address) result(status)
        type(ferry_queue), intent(in) :: queue
        integer, intent(in) :: array_rank, element_bits
        integer(ferry_index), intent(in) :: extents(:)
        integer(c_int), intent(in), optional :: space
        type(c_ptr), intent(out) :: address
        integer(c_int) :: chosen
        integer(ferry_index) :: count
        integer :: d

        address = c_null_ptr
        status = FERRY_OK
        call require_count(size(extents, kind=ferry_index), int(array_rank, ferry_index), &
                           "ferry_allocate", "extents", status)
        count = 1
        do d = 1, size(extents)
            if (status /= FERRY_OK) return
            if (extents(d) < 0) then
                status = refuse("ferry_allocate: the extent "//decimal(extents(d))//" is negative")
            else if (extents(d) > huge(count)/max(count, 1_ferry_index)) then
                status = refuse("ferry_allocate: the product of the extents overflows")
            else
                count = count*extents(d)
            end if
        end do
        if (status /= FERRY_OK) return
        chosen = FERRY_DEVICE_MEMORY
        if (present(space)) chosen = space
        status = c_allocate(queue%handle, chosen, address, count, int(element_bits/8, c_size_t))
        if (count == 0) address = c_loc(nothing)
    end function

    integer(c_int) function copy_elements(queue, to, from) result(status)
        type(ferry_queue), intent(in) :: queue
        type(layout), intent(in) :: to, from
        status = FERRY_OK
        call require_view(to, "ferry_copy: the destination", status)
        call require_view(from, "ferry_copy: the source", status)
        if (status /= FERRY_OK) return
        if (to%rank /= from%rank .or. any(to%extent /= from%extent)) then
            status = refuse("ferry_copy: the destination has the shape "// &
                            trim(extents_in_words(to))//", but the source "//extents_in_words(from))
        else
            status = c_copy_view(queue%handle, to, from)
        end if
    end function

    integer(c_int) function fill_elements(queue, array, value) result(status)
        type(ferry_queue), intent(in) :: queue
        type(layout), intent(in) :: array
        type(c_ptr), intent(in) :: value
        status = FERRY_OK
        call require_view(array, "ferry_fill: the array", status)
        if (status == FERRY_OK) status = c_fill_view(queue%handle, array, value)
    end function
end module

module ferry_arrays_bool_
#define FERRY_ELEMENT_ logical(c_bool)
#include "arrays_typed.inc"
end module

module ferry_arrays_i8_
#define FERRY_ELEMENT_ integer(c_int8_t)
#include "arrays_typed.inc"
end module

module ferry_arrays_i16_
#define FERRY_ELEMENT_ integer(c_int16_t)
#include "arrays_typed.inc"
end module

module ferry_arrays_i32_
#define FERRY_ELEMENT_ integer(c_int32_t)
#include "arrays_typed.inc"
end module

module ferry_arrays_i64_
#define FERRY_ELEMENT_ integer(c_int64_t)
#include "arrays_typed.inc"
end module

module ferry_arrays_f32_
#define FERRY_ELEMENT_ real(c_float)
#include "arrays_typed.inc"
end module

module ferry_arrays_f64_
#define FERRY_ELEMENT_ real(c_double)
#include "arrays_typed.inc"
end module

module ferry_arrays_c32_
#define FERRY_ELEMENT_ complex(c_float_complex)
#include "arrays_typed.inc"
end module

module ferry_arrays_c64_
#define FERRY_ELEMENT_ complex(c_double_complex)
#include "arrays_typed.inc"
end module

module ferry_arrays_
    use ferry_arrays_bool_
    use ferry_arrays_i8_
    use ferry_arrays_i16_
    use ferry_arrays_i32_
    use ferry_arrays_i64_
    use ferry_arrays_f32_
    use ferry_arrays_f64_
    use ferry_arrays_c32_
    use ferry_arrays_c64_
    implicit none
end module
