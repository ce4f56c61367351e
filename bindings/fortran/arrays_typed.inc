! The body of a module for arrays of FERRY_ELEMENT_. ferry-cc includes it for a kernel's structs.
    use ferry_graphs_, only: ferry_graph, set_argument
    use ferry_memory_
    implicit none
    private
    public :: ferry_allocate, ferry_free, ferry_copy, ferry_fill, ferry_graph_set, layout_of

    interface ferry_allocate
        module procedure allocate_64, allocate_32, allocate_vector_64, allocate_vector_32
    end interface
    interface ferry_free
        module procedure free_array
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
        found = packed_layout(array, storage_size(array))
        if (is_contiguous(array) .or. any(found%extent < 1) .or. found%rank > size(neighbours)) return
        at = 1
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

    integer(c_int) function allocate_64(queue, array, extents, space) result(status)
        type(ferry_queue), intent(in) :: queue
        FERRY_ELEMENT_, intent(inout), pointer :: array(..)
        integer(c_int64_t), intent(in) :: extents(:)
        integer(c_int), intent(in), optional :: space
        type(c_ptr) :: address
        status = allocate_elements(queue, rank(array), extents, storage_size(array), space, address)
        if (status /= FERRY_OK) address = c_null_ptr
        call aim(array, address, extents)
    end function

    integer(c_int) function allocate_32(queue, array, extents, space) result(status)
        type(ferry_queue), intent(in) :: queue
        FERRY_ELEMENT_, intent(inout), pointer :: array(..)
        integer(c_int32_t), intent(in) :: extents(:)
        integer(c_int), intent(in), optional :: space
        status = allocate_64(queue, array, int(extents, c_int64_t), space)
    end function

    integer(c_int) function allocate_vector_64(queue, array, extent, space) result(status)
        type(ferry_queue), intent(in) :: queue
        FERRY_ELEMENT_, intent(inout), pointer :: array(:)
        integer(c_int64_t), intent(in) :: extent
        integer(c_int), intent(in), optional :: space
        status = allocate_64(queue, array, [extent], space)
    end function

    integer(c_int) function allocate_vector_32(queue, array, extent, space) result(status)
        type(ferry_queue), intent(in) :: queue
        FERRY_ELEMENT_, intent(inout), pointer :: array(:)
        integer(c_int32_t), intent(in) :: extent
        integer(c_int), intent(in), optional :: space
        status = allocate_64(queue, array, [int(extent, c_int64_t)], space)
    end function

    ! A null address disassociates the pointer.
    subroutine aim(array, address, extents)
        FERRY_ELEMENT_, intent(inout), pointer :: array(..)
        type(c_ptr), intent(in) :: address
        integer(ferry_index), intent(in) :: extents(:)
        integer(ferry_index) :: padded(FERRY_MAX_VIEW_RANK)
        logical :: is_null
        is_null = .not. c_associated(address)
        if (.not. is_null) padded(:size(extents)) = extents
        select rank (array)
        rank (1)
            nullify (array)
            if (.not. is_null) call c_f_pointer(address, array, padded(:1))
        rank (2)
            nullify (array)
            if (.not. is_null) call c_f_pointer(address, array, padded(:2))
        rank (3)
            nullify (array)
            if (.not. is_null) call c_f_pointer(address, array, padded(:3))
        rank (4)
            nullify (array)
            if (.not. is_null) call c_f_pointer(address, array, padded(:4))
        rank (5)
            nullify (array)
            if (.not. is_null) call c_f_pointer(address, array, padded(:5))
        rank (6)
            nullify (array)
            if (.not. is_null) call c_f_pointer(address, array, padded(:6))
        end select
    end subroutine

    integer(c_int) function free_array(queue, array) result(status)
        type(ferry_queue), intent(in) :: queue
        FERRY_ELEMENT_, intent(inout), pointer :: array(..)
        status = FERRY_OK
        if (.not. associated(array)) return
        if (size(array, kind=ferry_index) > 0) status = c_free(queue%handle, c_loc(array))
        if (status == FERRY_OK) call aim(array, c_null_ptr, [0_ferry_index])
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
