! Allocates and frees pointers of FERRY_RANK_ dimensions. The rank is not assumed, because gfortran
! would read it from a pointer that may be undefined.

    integer(c_int) function FERRY_NEW_64_(queue, array, extents, space) result(status)
        type(ferry_queue), intent(in) :: queue
        FERRY_ELEMENT_, intent(out), pointer :: array(FERRY_COLONS_)
        integer(c_int64_t), intent(in) :: extents(:)
        integer(c_int), intent(in), optional :: space
        type(c_ptr) :: address
        nullify (array)
        status = allocate_elements(queue, FERRY_RANK_, extents, storage_size(array), space, address)
        if (status == FERRY_OK) call c_f_pointer(address, array, extents(:FERRY_RANK_))
    end function

    integer(c_int) function FERRY_NEW_32_(queue, array, extents, space) result(status)
        type(ferry_queue), intent(in) :: queue
        FERRY_ELEMENT_, intent(out), pointer :: array(FERRY_COLONS_)
        integer(c_int32_t), intent(in) :: extents(:)
        integer(c_int), intent(in), optional :: space
        status = FERRY_NEW_64_(queue, array, int(extents, c_int64_t), space)
    end function

    integer(c_int) function FERRY_FREE_(queue, array) result(status)
        type(ferry_queue), intent(in) :: queue
        FERRY_ELEMENT_, intent(inout), pointer :: array(FERRY_COLONS_)
        status = FERRY_OK
        if (.not. associated(array)) return
        if (size(array, kind=ferry_index) > 0) status = c_free(queue%handle, c_loc(array))
        if (status == FERRY_OK) nullify (array)
    end function

#undef FERRY_RANK_
#undef FERRY_COLONS_
#undef FERRY_NEW_64_
#undef FERRY_NEW_32_
#undef FERRY_FREE_
