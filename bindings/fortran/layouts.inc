! Where a Fortran array lies in memory, in C's terms. Arrays may be on a device, so nothing here
! reads an element, and no dummy argument is of a form that makes the compiler pack a copy.
!
! The subroutines that take a status keep the first failure, so that a caller may test it once.
module ferry_layouts_
    use, intrinsic :: iso_c_binding
    use ferry_constants_
    use ferry_status_
    implicit none

    ! C's ferry_any_view_. A stride that C cannot have is negative.
    type, bind(c) :: layout
        type(c_ptr) :: data = c_null_ptr
        integer(c_int) :: rank = 1, unit_axis = 0
        integer(ferry_index) :: element_bytes = 0
        integer(ferry_index) :: extent(FERRY_MAX_VIEW_RANK) = 1, stride(FERRY_MAX_VIEW_RANK) = 1
    end type

contains

    ! As if the array had no gaps. A scalar is one element. It fills in a default layout, since
    ! copying a result would cost more than finding it.
    subroutine lay_out_packed(array, element_bits, packed)
        type(*), intent(in), target :: array(..)
        integer, intent(in) :: element_bits
        type(layout), intent(inout) :: packed
        integer(ferry_index) :: extent, stride
        integer :: d
        packed%rank = int(max(rank(array), 1), c_int)
        packed%element_bytes = element_bits/8
        packed%data = c_loc(array)
        stride = 1
        do d = 1, min(rank(array), int(FERRY_MAX_VIEW_RANK))
            extent = size(array, d, ferry_index)
            packed%extent(d) = extent
            packed%stride(d) = stride
            stride = stride*max(extent, 1_ferry_index)
            if (extent == 0) packed%data = c_null_ptr
        end do
    end subroutine

    ! `neighbours` has the address of the second element along each dimension.
    subroutine measure_strides(array, neighbours)
        type(layout), intent(inout) :: array
        type(c_ptr), intent(in) :: neighbours(:)
        integer(c_intptr_t) :: bytes
        integer :: d
        do d = 1, size(neighbours)
            if (array%extent(d) == 1) cycle
            bytes = transfer(neighbours(d), bytes) - transfer(array%data, bytes)
            array%stride(d) = bytes/array%element_bytes
            if (mod(bytes, array%element_bytes) /= 0) array%stride(d) = -1
        end do
    end subroutine

    function extents_in_words(array) result(words)
        type(layout), intent(in) :: array
        character(21*FERRY_MAX_VIEW_RANK + 1) :: words
        integer :: d
        words = "("//decimal(array%extent(1))
        do d = 2, array%rank
            words = trim(words)//", "//decimal(array%extent(d))
        end do
        words = trim(words)//")"
    end function

    subroutine require_view(array, role, status)
        type(layout), intent(in) :: array
        character(*), intent(in) :: role
        integer(c_int), intent(inout) :: status
        if (status /= FERRY_OK) return
        if (array%rank > FERRY_MAX_VIEW_RANK) then
            status = refuse(role//" has more than 6 dimensions")
        else if (any(array%extent < 0)) then
            status = refuse(role//" has an assumed size: pass a section with its bounds")
        else if (any(array%stride < 0)) then
            status = refuse(role//" has a stride that is negative, or no whole number of elements")
        end if
    end subroutine

    subroutine require_columns(array, role, status)
        type(layout), intent(in) :: array
        character(*), intent(in) :: role
        integer(c_int), intent(inout) :: status
        call require_view(array, role, status)
        if (status == FERRY_OK .and. array%stride(1) /= 1) &
            status = refuse(role//" has stride "//decimal(array%stride(1))// &
                            " in its first dimension, but needs 1")
    end subroutine

    subroutine require_count(found, wanted, role, what, status)
        integer(ferry_index), intent(in) :: found, wanted
        character(*), intent(in) :: role, what
        integer(c_int), intent(inout) :: status
        if (status == FERRY_OK .and. found /= wanted) &
            status = refuse(role//" has "//decimal(found)//" "//what//", but needs "//decimal(wanted))
    end subroutine

    ! For a C pointer, which is NULL if the array is empty.
    subroutine take_pointer(array, role, address, status)
        type(*), intent(in), target :: array(..)
        character(*), intent(in) :: role
        type(c_ptr), intent(out) :: address
        integer(c_int), intent(inout) :: status
        address = c_null_ptr
        if (status /= FERRY_OK .or. size(array, kind=ferry_index) == 0) return
        if (is_contiguous(array) .or. size(array, kind=ferry_index) == 1) then
            address = c_loc(array)
        else
            status = refuse(role//" is not contiguous")
        end if
    end subroutine

    ! The same for an array whose length C takes too.
    subroutine take_counted(array, role, address, count, status)
        type(*), intent(in), target :: array(..)
        character(*), intent(in) :: role
        type(c_ptr), intent(out) :: address
        integer(ferry_index), intent(out) :: count
        integer(c_int), intent(inout) :: status
        count = size(array, kind=ferry_index)
        if (status == FERRY_OK .and. count < 0) &
            status = refuse(role//" has an assumed size: pass a section with its bounds")
        call take_pointer(array, role, address, status)
    end subroutine

    ! The same for one whose length is known.
    subroutine take_vector(array, role, wanted, address, status)
        type(*), intent(in), target :: array(..)
        character(*), intent(in) :: role
        integer(ferry_index), intent(in) :: wanted
        type(c_ptr), intent(out) :: address
        integer(c_int), intent(inout) :: status
        integer(ferry_index) :: count
        call take_counted(array, role, address, count, status)
        call require_count(count, wanted, role, "elements", status)
    end subroutine

    ! The fields of a C view, whose axis of stride 1 counts from 0, and is -1 if it has none. A
    ! row-major view has Fortran's dimensions in reverse.
    subroutine take_view(array, role, unit_axis, address, extent, stride, status)
        type(layout), intent(in) :: array
        character(*), intent(in) :: role
        integer, intent(in) :: unit_axis
        type(c_ptr), intent(out) :: address
        integer(ferry_index), intent(out) :: extent(:), stride(:)
        integer(c_int), intent(inout) :: status
        if (unit_axis < 0) then
            call require_view(array, role, status)
        else
            call require_columns(array, role, status)
        end if
        address = array%data
        if (unit_axis > 0) then
            extent = array%extent(size(extent):1:-1)
            stride = array%stride(size(stride):1:-1)
        else
            extent = array%extent(:size(extent))
            stride = array%stride(:size(stride))
        end if
    end subroutine

    ! BLAS's leading dimension.
    integer(ferry_index) function column_stride(matrix)
        type(layout), intent(in) :: matrix
        column_stride = max(matrix%stride(2), 1_ferry_index)
    end function
end module
