! The body of a module for arrays of FERRY_ELEMENT_. ferry-cc includes it for a kernel's structs.
    use ferry_graphs_, only: ferry_graph, set_argument
    use ferry_memory_
    implicit none
    private
    public :: ferry_allocate, ferry_free, ferry_copy, ferry_fill, ferry_graph_set, layout_of

    interface ferry_allocate
        module procedure new_1d_64, new_2d_64, new_3d_64, new_4d_64, new_5d_64, new_6d_64, new_vector_64
        module procedure new_1d_32, new_2d_32, new_3d_32, new_4d_32, new_5d_32, new_6d_32, new_vector_32
    end interface
    interface ferry_free
        module procedure free_1d, free_2d, free_3d, free_4d, free_5d, free_6d
    end interface
    interface ferry_copy
        module procedure copy_array
    end interface
    interface ferry_fill
        module procedure fill_array
    end interface
    interface ferry_graph_set
        module procedure set_in_graph
    end interface
    interface layout_of
        module procedure locate
    end interface

contains

    type(layout) function locate(array) result(found)
        FERRY_ELEMENT_, intent(in), target :: array(..)
        integer(ferry_index) :: at(FERRY_MAX_VIEW_RANK, FERRY_MAX_VIEW_RANK)
        type(c_ptr) :: neighbours(FERRY_MAX_VIEW_RANK)
        integer :: d
        call lay_out_packed(array, storage_size(array), found)
        if (is_contiguous(array) .or. any(found%extent < 1) .or. found%rank > size(neighbours)) return
        at = 1
        neighbours = c_null_ptr
        do d = 1, found%rank
            at(d, d) = min(found%extent(d), 2_ferry_index)
            select rank (array)
            rank (1)
                neighbours(d) = c_loc(array(at(1, d)))
            rank (2)
                neighbours(d) = c_loc(array(at(1, d), at(2, d)))
            rank (3)
                neighbours(d) = c_loc(array(at(1, d), at(2, d), at(3, d)))
            rank (4)
                neighbours(d) = c_loc(array(at(1, d), at(2, d), at(3, d), at(4, d)))
            rank (5)
                neighbours(d) = c_loc(array(at(1, d), at(2, d), at(3, d), at(4, d), at(5, d)))
            rank (6)
                neighbours(d) = c_loc(array(at(1, d), at(2, d), at(3, d), at(4, d), at(5, d), at(6, d)))
            end select
        end do
        call measure_strides(found, neighbours(:found%rank))
    end function

#define FERRY_RANK_ 1
#define FERRY_COLONS_ :
#define FERRY_NEW_64_ new_1d_64
#define FERRY_NEW_32_ new_1d_32
#define FERRY_FREE_ free_1d
#include "pointers_typed.inc"

#define FERRY_RANK_ 2
#define FERRY_COLONS_ :, :
#define FERRY_NEW_64_ new_2d_64
#define FERRY_NEW_32_ new_2d_32
#define FERRY_FREE_ free_2d
#include "pointers_typed.inc"

#define FERRY_RANK_ 3
#define FERRY_COLONS_ :, :, :
#define FERRY_NEW_64_ new_3d_64
#define FERRY_NEW_32_ new_3d_32
#define FERRY_FREE_ free_3d
#include "pointers_typed.inc"

#define FERRY_RANK_ 4
#define FERRY_COLONS_ :, :, :, :
#define FERRY_NEW_64_ new_4d_64
#define FERRY_NEW_32_ new_4d_32
#define FERRY_FREE_ free_4d
#include "pointers_typed.inc"

#define FERRY_RANK_ 5
#define FERRY_COLONS_ :, :, :, :, :
#define FERRY_NEW_64_ new_5d_64
#define FERRY_NEW_32_ new_5d_32
#define FERRY_FREE_ free_5d
#include "pointers_typed.inc"

#define FERRY_RANK_ 6
#define FERRY_COLONS_ :, :, :, :, :, :
#define FERRY_NEW_64_ new_6d_64
#define FERRY_NEW_32_ new_6d_32
#define FERRY_FREE_ free_6d
#include "pointers_typed.inc"

    integer(c_int) function new_vector_64(queue, array, extent, space) result(status)
        type(ferry_queue), intent(in) :: queue
        FERRY_ELEMENT_, intent(out), pointer :: array(:)
        integer(c_int64_t), intent(in) :: extent
        integer(c_int), intent(in), optional :: space
        status = new_1d_64(queue, array, [extent], space)
    end function

    integer(c_int) function new_vector_32(queue, array, extent, space) result(status)
        type(ferry_queue), intent(in) :: queue
        FERRY_ELEMENT_, intent(out), pointer :: array(:)
        integer(c_int32_t), intent(in) :: extent
        integer(c_int), intent(in), optional :: space
        status = new_1d_64(queue, array, [int(extent, c_int64_t)], space)
    end function

    integer(c_int) function copy_array(queue, to, from) result(status)
        type(ferry_queue), intent(in) :: queue
        FERRY_ELEMENT_, intent(inout), target :: to(..)
        FERRY_ELEMENT_, intent(in), target :: from(..)
        status = copy_elements(queue, locate(to), locate(from))
    end function

    integer(c_int) function fill_array(queue, array, value) result(status)
        type(ferry_queue), intent(in) :: queue
        FERRY_ELEMENT_, intent(inout), target :: array(..)
        FERRY_ELEMENT_, intent(in), target :: value
        status = fill_elements(queue, locate(array), c_loc(value))
    end function

    integer(c_int) function set_in_graph(graph, launch, parameter, value, view) result(status)
        type(ferry_graph), intent(in) :: graph
        character(*), intent(in) :: launch, parameter
        FERRY_ELEMENT_, intent(in), target :: value(..)
        integer(c_int), intent(in), optional :: view
        status = set_argument(graph, launch, parameter, value, locate(value), view)
    end function

#undef FERRY_ELEMENT_
