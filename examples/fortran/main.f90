! The example `heat`, driven from Fortran. It starts from a wave that keeps its shape as it
! diffuses, so that the exact answer is known.
program main
    use, intrinsic :: iso_fortran_env, only: error_unit, int64, real64
    use ferry
    use simulation
    implicit none

    integer, parameter :: default_side = 14, default_steps = 20, max_side = 2000, max_steps = 1000000
    real(real64), parameter :: pi = acos(-1.0_real64), rate = 0.125_real64
    real(real64), pointer, contiguous :: block(:, :, :)
    type(ferry_queue) :: queue
    type(ferry_device) :: device
    type(hot_spot) :: hottest
    integer(int64) :: start, finish, ticks_a_second
    integer :: side, steps
    logical :: correct

    side = argument(1, default_side)
    steps = argument(2, default_steps)
    if (command_argument_count() > 2 .or. side < 3 .or. side > max_side .or. steps < 0 .or. &
        steps > max_steps) then
        write (error_unit, "(a, i0, a, i0, a)") "Usage: fortran [SIDE [STEPS]], with SIDE from 3 to ", &
            max_side, " and up to ", max_steps, " STEPS"
        stop 2, quiet=.true.
    end if

    call ferry_check(ferry_open("auto", queue))
    device = ferry_queue_device(queue)
    ! Unequal extents, so that mixing up the dimensions shows.
    call ferry_check(ferry_allocate(queue, block, [side + 2, side + 1, side], FERRY_HOST_MEMORY))
    call set_wave()

    call system_clock(start, ticks_a_second)
    call simulate(queue, block, rate, steps, hottest)
    call system_clock(finish)

    correct = is_correct()
    write (*, "(3a, i0, a, i0, 6a)") "fortran on ", device%name, ": ", size(block, kind=int64), &
        " cells, ", steps, " steps in ", fixed(real(finish - start, real64)/ticks_a_second, "(f20.4)"), &
        " s, hottest ", fixed(hottest%value, "(f20.6)"), ": ", trim(merge("correct", "WRONG  ", correct))
    call ferry_check(ferry_free(queue, block))
    call ferry_check(ferry_close(queue))
    if (.not. correct) stop 1, quiet=.true.

contains

    ! -1 unless it is a whole number.
    integer function argument(place, default)
        integer, intent(in) :: place, default
        character(9) :: text
        integer :: length
        argument = default
        if (command_argument_count() < place) return
        call get_command_argument(place, text, length)
        argument = -1
        if (length < 1 .or. length > len(text)) return
        if (verify(text(:length), "0123456789") == 0) read (text, *) argument
    end function

    function fixed(number, format) result(text)
        real(real64), intent(in) :: number
        character(*), intent(in) :: format
        character(:), allocatable :: text
        character(20) :: padded
        write (padded, format) number
        text = trim(adjustl(padded))
    end function

    ! Radians a cell: a whole wave around the periodic dimension, or half of one between cold walls.
    real(real64) function wave_number(d)
        integer, intent(in) :: d
        wave_number = merge(2*pi/(size(block, d) - 2), pi/(size(block, d) - 1), d == 1)
    end function

    ! The phase keeps the two periodic faces unlike, so that mixing them up shows.
    function wave(j, k) result(line)
        integer, intent(in) :: j, k
        real(real64) :: line(size(block, 1))
        integer :: i
        line = sin(wave_number(3)*(k - 1))*sin(wave_number(2)*(j - 1))* &
               [(sin(wave_number(1)*(i - 1) + 1), i=1, size(line))]
    end function

    subroutine set_wave()
        integer :: j, k
        do k = 1, size(block, 3)
            do j = 1, size(block, 2)
                block(:, j, k) = wave(j, k)
            end do
        end do
    end subroutine

    logical function is_correct()
        real(real64), pointer :: cells(:)
        real(real64) :: amplitude, tolerance
        integer :: d, j, k
        amplitude = (1 - 2*rate*sum([(1 - cos(wave_number(d)), d=1, 3)]))**steps
        tolerance = 1e-14_real64*(steps + 1)
        cells(0:size(block, kind=int64) - 1) => block
        is_correct = hottest%index >= 0 .and. hottest%index < size(cells, kind=int64)
        if (is_correct) is_correct = abs(cells(hottest%index) - hottest%value) <= 0 .and. &
                                     all(cells <= hottest%value + tolerance)
        do k = 1, size(block, 3)
            do j = 1, size(block, 2)
                if (.not. all(abs(block(:, j, k) - amplitude*wave(j, k)) <= tolerance)) is_correct = .false.
            end do
        end do
    end function
end program
