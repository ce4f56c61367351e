! What the topics share. Most host arrays hold small whole numbers, so that answers are exact.
module checks
    use, intrinsic :: iso_c_binding
    use ferry
    implicit none

    type(ferry_queue) :: queue
    integer :: failures = 0

contains

    subroutine expect(holds, what)
        logical, intent(in) :: holds
        character(*), intent(in) :: what
        if (holds) return
        failures = failures + 1
        print "(2a)", "FAILED: ", what
    end subroutine

    subroutine expect_refusal(status, words)
        integer(c_int), intent(in) :: status
        character(*), intent(in) :: words
        character(:), allocatable :: message
        message = ferry_error()
        call expect(status == FERRY_ERROR_ARGUMENT .and. index(message, words) > 0, &
                    "a refusal that says '"//words//"', and not '"//message//"'")
    end subroutine

    function numbers(rows, columns, seed)
        integer, intent(in) :: rows, columns, seed
        real(c_double) :: numbers(rows, columns)
        integer :: k
        numbers = reshape([(mod(k*k + seed*k, 23) - 11, k=1, rows*columns)], [rows, columns])
    end function

    subroutine upload(matrix, on_device)
        real(c_double), intent(in) :: matrix(:, :)
        real(c_double), pointer, intent(out) :: on_device(:, :)
        call ferry_check(ferry_allocate(queue, on_device, shape(matrix)))
        call ferry_check(ferry_copy(queue, on_device, matrix))
    end subroutine

    function downloaded(on_device) result(matrix)
        real(c_double), intent(in) :: on_device(:, :)
        real(c_double) :: matrix(size(on_device, 1), size(on_device, 2))
        call ferry_check(ferry_copy(queue, matrix, on_device))
    end function
end module
