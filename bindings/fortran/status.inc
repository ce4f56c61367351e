! Failures, and the strings that cross between the two languages.
module ferry_status_
    use, intrinsic :: iso_c_binding
    use, intrinsic :: iso_fortran_env, only: error_unit
    use ferry_constants_
    implicit none
    private
    public :: ferry_error, ferry_check, fail, refuse, from_c, to_c, decimal

    interface
        type(c_ptr) function c_error() bind(c, name="ferry_error")
            import
        end function
        integer(c_int) function c_fail(status, message) bind(c, name="ferry_fail_with_")
            import
            integer(c_int), value :: status
            character(kind=c_char), intent(in) :: message(*)
        end function
        integer(c_size_t) function c_length(text) bind(c, name="strlen")
            import
            type(c_ptr), value :: text
        end function
    end interface

contains

    function ferry_error() result(message)
        character(:), allocatable :: message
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
        character(:), allocatable :: text
        character(kind=c_char), pointer :: letters(:)
        integer :: k
        text = ""
        if (.not. c_associated(address)) return
        call c_f_pointer(address, letters, [c_length(address)])
        text = repeat(" ", size(letters))
        do k = 1, size(letters)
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
        character(:), allocatable :: text
        integer(ferry_index) :: rest
        text = ""
        rest = number
        do
            text = achar(iachar("0") + abs(mod(rest, 10_ferry_index)))//text
            rest = rest/10
            if (rest == 0) exit
        end do
        if (number < 0) text = "-"//text
    end function
end module
