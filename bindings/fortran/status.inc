! Failures, and the strings that cross between the two languages. No result has a deferred length,
! which gfortran keeps in a static variable that threads would share.
module ferry_status_
    use, intrinsic :: iso_c_binding
    use, intrinsic :: iso_fortran_env, only: error_unit
    use ferry_constants_
    implicit none
    private
    public :: ferry_error, ferry_check, fail, refuse, from_c, to_c, decimal

    interface
        pure type(c_ptr) function c_error() bind(c, name="ferry_error")
            import
        end function
        integer(c_int) function c_fail(status, message) bind(c, name="ferry_fail_with_")
            import
            integer(c_int), value :: status
            character(kind=c_char), intent(in) :: message(*)
        end function
        pure integer(c_size_t) function c_length(text) bind(c, name="strlen")
            import
            type(c_ptr), value :: text
        end function
    end interface

contains

    pure integer function length_of(address)
        type(c_ptr), intent(in) :: address
        length_of = 0
        if (c_associated(address)) length_of = int(c_length(address))
    end function

    pure integer function width_of(number)
        integer(ferry_index), intent(in) :: number
        integer :: k
        width_of = count([(number/10_ferry_index**k /= 0, k=1, range(number)), .true., number < 0])
    end function

    function ferry_error() result(message)
        character(length_of(c_error())) :: message
        message = from_c(c_error())
    end function

    ! Ends the program with the cause, unless the status is FERRY_OK.
    subroutine ferry_check(status)
        integer(c_int), intent(in) :: status
        if (status == FERRY_OK) return
        write (error_unit, "(2a)") "ferry: ", ferry_error()
        flush (error_unit)
        error stop 1
    end subroutine

    integer(c_int) function fail(status, message)
        integer(c_int), intent(in) :: status
        character(*), intent(in) :: message
        fail = c_fail(status, to_c(message))
    end function

    integer(c_int) function refuse(message)
        character(*), intent(in) :: message
        refuse = fail(FERRY_ERROR_ARGUMENT, message)
    end function

    function from_c(address) result(text)
        type(c_ptr), intent(in) :: address
        character(length_of(address)) :: text
        character(kind=c_char), pointer :: letters(:)
        integer :: k
        if (len(text) > 0) call c_f_pointer(address, letters, [len(text)])
        do k = 1, len(text)
            text(k:k) = letters(k)
        end do
    end function

    pure function to_c(text)
        character(*), intent(in) :: text
        character(len_trim(text) + 1, c_char) :: to_c
        to_c = trim(text)//c_null_char
    end function

    ! Without an internal write, because the caller may be in an output statement.
    pure function decimal(number) result(text)
        integer(ferry_index), intent(in) :: number
        character(width_of(number)) :: text
        integer(ferry_index) :: rest
        integer :: k
        rest = number
        do k = len(text), 1, -1
            text(k:k) = achar(iachar("0") + abs(mod(rest, 10_ferry_index)))
            rest = rest/10
        end do
        if (number < 0) text(1:1) = "-"
    end function
end module
