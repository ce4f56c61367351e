! Diffusion in a block that is periodic along its first dimension. Along the other two, the ghost
! cells keep their first temperatures.
module simulation
    use, intrinsic :: iso_fortran_env, only: real64
    use ferry
    use heat_kernels
    implicit none
    private
    public :: simulate, hot_spot

contains

    ! One copy on the device would do. This goes by way of the host, as it would between MPI ranks.
    subroutine exchange_faces(queue, now, message)
        type(ferry_queue), intent(in) :: queue
        real(real64), intent(inout) :: now(:, :, :) ! on the device
        real(real64), intent(inout) :: message(:, :)
        integer :: last
        last = size(now, 1)
        call ferry_check(ferry_copy(queue, message, now(2, :, :)))
        call ferry_check(ferry_copy(queue, now(last, :, :), message))
        call ferry_check(ferry_copy(queue, message, now(last - 1, :, :)))
        call ferry_check(ferry_copy(queue, now(1, :, :), message))
    end subroutine

    ! Advances `temperature`, which is on the host, on the queue's device.
    subroutine simulate(queue, temperature, rate, steps, hottest)
        type(ferry_queue), intent(in) :: queue
        real(real64), intent(inout) :: temperature(:, :, :)
        real(real64), intent(in) :: rate
        integer, intent(in) :: steps
        type(hot_spot), intent(out) :: hottest
        real(real64), pointer :: now(:, :, :), next(:, :, :), old(:, :, :), message(:, :)
        type(ferry_shape) :: inner
        integer :: n(3), step

        n = shape(temperature)
        call ferry_check(ferry_allocate(queue, now, n))
        call ferry_check(ferry_allocate(queue, next, n))
        call ferry_check(ferry_copy(queue, now, temperature))
        call ferry_check(ferry_copy(queue, next, now)) ! for its ghost cells
        call ferry_check(ferry_allocate(queue, message, n(2:3), FERRY_HOST_MEMORY))

        ! The kernels' loops: the slowest index first, counted from 0, without the upper bound.
        inner = ferry_bounds(1, n(3) - 1, 1, n(2) - 1, 1, n(1) - 1)
        call exchange_faces(queue, now, message)
        do step = 1, steps
            call ferry_check(diffuse(queue, inner, rate, now, next))
            old => now
            now => next
            next => old
            call exchange_faces(queue, now, message)
        end do
        call ferry_check(find_hottest(queue, inner, now, hottest))
        call ferry_check(ferry_copy(queue, temperature, now))

        call ferry_check(ferry_free(queue, now))
        call ferry_check(ferry_free(queue, next))
        call ferry_check(ferry_free(queue, message))
    end subroutine
end module
