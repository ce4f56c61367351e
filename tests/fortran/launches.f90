module launch_tests
    use checks
    use test_kernels
    implicit none
    private
    public :: test_launches

contains

    subroutine test_launches()
        call pass_pointers()
        call pass_views()
        call take_results()
        call pass_structs()
    end subroutine

    subroutine pass_pointers()
        real(c_float), pointer :: both(:, :)
        real(c_float) :: given(9, 2), found(9, 2)
        type(ferry_shape) :: hinted
        given = real(numbers(9, 2, 3), c_float)
        call ferry_check(ferry_allocate(queue, both, [9, 2]))
        call ferry_check(ferry_copy(queue, both, given))
        hinted = ferry_with_iterations(ferry_with_lanes(ferry_bounds(2, 8), 4), 2)
        call ferry_check(axpy(queue, ferry_with_registers(hinted, 64), 2.0, both(:, 1), both(:, 2)))
        given(3:8, 2) = given(3:8, 2) + 2*given(3:8, 1)
        call ferry_check(axpy(queue, ferry_range(0), 2.0, both(:0, 1), both(:0, 2)))
        call ferry_check(ferry_copy(queue, found, both))
        call expect(all(found == given), "a kernel takes columns, between bounds from 0")

        call expect_refusal(axpy(queue, ferry_range(2), 2.0, both(:, 1), both(1, :)), &
                            "axpy: y is not contiguous")
        call expect_refusal(axpy(queue, ferry_bounds(0, 2, 0), 2.0, both, both), "axpy")
        call expect_refusal(axpy(queue, ferry_with_lanes(hinted, 65540), 2.0, both, both), "lanes")
        call expect_refusal(axpy(queue, ferry_with_iterations(hinted, 65), 2.0, both, both), "iterations")
        call expect_refusal(axpy(queue, ferry_with_registers(hinted, 3), 2.0, both, both), "registers")
        call ferry_check(ferry_free(queue, both))
    end subroutine

    subroutine pass_views()
        real(c_double), pointer :: total(:, :), a(:, :)
        real(c_double) :: expected(6, 4), given(8, 7)
        expected = numbers(6, 4, 4)
        given = numbers(8, 7, 5)
        call upload(expected, total)
        call upload(given, a)
        call ferry_check(combine(queue, ferry_range(3_ferry_index, 4_ferry_index), total(2:5, 2:), &
                                 a=a(3:6, 1:7:3), A_2=a(2:8:2, 5:)))
        expected(2:5, 2:) = given(3:6, 1:7:3) + 100*given(2:8:2, 5:)
        call expect(all(downloaded(total) == expected), "sections are views of each order")
        call expect_refusal(combine(queue, ferry_range(1, 1), total(::2, :), a, a), &
                            "combine: sum has stride 2 in its first dimension")
        call ferry_check(ferry_free(queue, total))
        call ferry_check(ferry_free(queue, a))
    end subroutine

    subroutine take_results()
        real(c_double), pointer :: x(:, :)
        real(c_double) :: given(20, 1)
        type(extreme), pointer :: on_device(:)
        type(extreme) :: highest, copied
        integer(c_int64_t) :: counts(3)
        given = numbers(20, 1, 6)
        call upload(given, x)
        call ferry_check(survey(queue, ferry_range(20), x, counts, highest))
        call expect(all(counts == [7, 7, 6]), "an array of results has its own length")
        call expect(highest%value == maxval(given) .and. highest%index + 1 == maxloc(given(:, 1), 1), &
                    "a struct is a result")
        call ferry_check(ferry_allocate(queue, on_device, 2))
        call ferry_check(survey(queue, ferry_range(20), x, counts, on_device(2)))
        call ferry_check(ferry_copy(queue, copied, on_device(2)))
        call expect(copied%index == highest%index, "a result stays on the device")
        call ferry_check(ferry_free(queue, on_device))
        call ferry_check(ferry_free(queue, x))
    end subroutine

    subroutine pass_structs()
        type(particle), pointer :: swarm(:)
        type(particle) :: step, found(3)
        step = particle(300_c_int16_t, numbers(3, 2, 7), charge(-1_c_int8_t, (3, 4)))
        call ferry_check(ferry_allocate(queue, swarm, 3))
        call ferry_check(ferry_fill(queue, swarm, particle(0_c_int16_t, 1, charge(0_c_int8_t, 0))))
        call ferry_check(push(queue, ferry_with_scratch(ferry_teams(2, FERRY_AUTO), 16), step, &
                              (2.0_c_double, 5.0_c_double), swarm))
        call ferry_check(ferry_copy(queue, found, swarm))
        call expect(all(found%kind == [299, 299, 0]) .and. found(2)%charge%amount == (3, 4) .and. &
                    found(2)%place(3, 1) == 1 + 5*step%place(1, 2), "structs have C's layout")
        call ferry_check(ferry_free(queue, swarm))
    end subroutine
end module
