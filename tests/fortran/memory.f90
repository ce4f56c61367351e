module memory_tests
    use checks
    implicit none
    private
    public :: test_memory

contains

    subroutine test_memory()
        call copy_sections()
        call copy_six_dimensions()
        call allocate_oddly()
        call time_with_events()
        call ferry_check(ferry_trim_pool(queue))
    end subroutine

    subroutine copy_sections()
        real(c_double), pointer :: a(:, :), with_halo(:, :)
        real(c_double) :: expected(7, 5), other(4, 6), one
        expected = numbers(7, 5, 1)
        other = numbers(4, 6, 2)
        call upload(expected, a)
        call ferry_check(ferry_copy(queue, a(1:7:3, 2:3), other(2:4, 1:6:5)))
        expected(1:7:3, 2:3) = other(2:4, 1:6:5)
        call ferry_check(ferry_fill(queue, a(2, :), 0.5_c_double))
        expected(2, :) = 0.5_c_double
        call ferry_check(ferry_copy(queue, a(2:, 5), a(:6, 5)))
        expected(2:, 5) = expected(:6, 5)
        call expect(all(downloaded(a) == expected), "sections are copied and filled")

        with_halo(0:, -1:) => a
        call ferry_check(ferry_copy(queue, one, with_halo(3, 1)))
        call expect(one == expected(4, 3), "an element is copied from under other bounds")

        call expect_refusal(ferry_copy(queue, a, other), "shape (7, 5), but the source (4, 6)")
        call expect_refusal(ferry_copy(queue, a(7:1:-1, :), expected), "stride that is negative")
        call copy_assumed_size(a(:, 1), expected)
        call ferry_check(ferry_free(queue, with_halo))
        call expect(.not. associated(with_halo), "a freed pointer is disassociated")
        call ferry_check(ferry_free(queue, with_halo))
    end subroutine

    subroutine copy_assumed_size(to, from)
        real(c_double), intent(inout) :: to(:)
        real(c_double), intent(in) :: from(*)
        call expect_refusal(ferry_copy(queue, to, from), "the source has an assumed size")
    end subroutine

    subroutine copy_six_dimensions()
        integer(c_int64_t), pointer :: a(:, :, :, :, :, :)
        integer(c_int64_t) :: given(3, 4, 3, 4, 3, 5), found(2, 2, 2, 3, 2, 3), face(4, 3, 4, 3, 5)
        integer(c_int64_t) :: edge(4, 3, 4, 5), corner(3, 4, 5)
        integer :: k
        given = reshape([(k, k=1, size(given))], shape(given))
        call ferry_check(ferry_allocate(queue, a, shape(given, ferry_index)))
        call ferry_check(ferry_copy(queue, a, given))
        call ferry_check(ferry_copy(queue, found, a(2:, ::2, ::2, 2:, :2, ::2)))
        call ferry_check(ferry_copy(queue, face, a(2, :, :, :, :, :)))
        call ferry_check(ferry_copy(queue, edge, a(3, :, :, :, 2, :)))
        call ferry_check(ferry_copy(queue, corner, a(:, 2, 3, :, 1, :)))
        call expect(all(found == given(2:, ::2, ::2, 2:, :2, ::2)) .and. &
                    all(face == given(2, :, :, :, :, :)) .and. all(edge == given(3, :, :, :, 2, :)) .and. &
                    all(corner == given(:, 2, 3, :, 1, :)), "sections of each rank are copied")
        call ferry_check(ferry_free(queue, a))
    end subroutine

    subroutine allocate_oddly()
        complex(c_float_complex), pointer :: z(:)
        real(c_double), pointer :: a(:, :)
        call ferry_check(ferry_allocate(queue, z, 3, FERRY_HOST_MEMORY))
        call ferry_check(ferry_fill(queue, z, (1.0_c_float, 2.0_c_float)))
        call expect(size(z) == 3 .and. all(z == (1, 2)), "the host reads host memory")
        call ferry_check(ferry_free(queue, z))

        call ferry_check(ferry_allocate(queue, a, [4, 0]))
        call expect(associated(a) .and. all(shape(a) == [4, 0]), "an empty array has its shape")
        call ferry_check(ferry_fill(queue, a, 1.0_c_double))
        call ferry_check(ferry_free(queue, a))

        call expect_refusal(ferry_allocate(queue, a, [2, 3, 4]), "has 3 extents, but needs 2")
        call expect_refusal(ferry_allocate(queue, a, [-2, -3]), "the extent -2 is negative")
        call expect_refusal(ferry_allocate(queue, a, [2_ferry_index**32, 2_ferry_index**32]), "overflows")
        call expect(ferry_allocate(queue, a, [2**25, 2**25]) == FERRY_ERROR_MEMORY, "memory runs out")
        call expect(.not. associated(a), "a failure disassociates the pointer")
    end subroutine

    subroutine time_with_events()
        type(ferry_event) :: start, finish
        real(c_double) :: seconds
        call ferry_check(ferry_event_create(queue, start))
        call ferry_check(ferry_event_create(queue, finish))
        call ferry_check(ferry_event_record(queue, start))
        call ferry_check(ferry_queue_after(queue, start))
        call ferry_check(ferry_event_record(queue, finish))
        call ferry_check(ferry_event_wait(finish))
        seconds = -1
        call ferry_check(ferry_event_seconds(start, finish, seconds))
        call expect(seconds >= 0, "events give a time")
        call ferry_event_destroy(start)
        call ferry_event_destroy(finish)
    end subroutine
end module
