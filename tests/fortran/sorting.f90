module sorting_tests
    use checks
    use test_kernels, only: running_max
    implicit none
    private
    public :: test_sorting

    integer, parameter :: n = 50

contains

    subroutine test_sorting()
        real(c_double) :: given(n, 1)
        given = numbers(n, 1, 10)
        call scan_numbers(given(:, 1))
        call sort_numbers(given(:, 1))
    end subroutine

    subroutine scan_numbers(given)
        real(c_double), intent(in) :: given(n)
        real(c_double), pointer :: x(:)
        real(c_float), pointer :: singles(:)
        integer(c_int32_t), pointer :: whole(:)
        real(c_double) :: found(n), total
        real(c_float) :: found_singles(n)
        integer(c_int32_t) :: found_whole(n)
        integer :: k
        call ferry_check(ferry_allocate(queue, x, n))
        call ferry_check(ferry_copy(queue, x, given))
        call ferry_check(ferry_scan(queue, FERRY_EXCLUSIVE, x, x, total))
        call ferry_check(ferry_copy(queue, found, x))
        call expect(all(found == [(sum(given(:k - 1)), k=1, n)]) .and. total == sum(given), "a scan")
        call expect_refusal(ferry_scan(queue, FERRY_INCLUSIVE, x, x(2:)), "out has 49 elements")

        call ferry_check(ferry_allocate(queue, singles, n))
        call ferry_check(ferry_copy(queue, singles, real(given, c_float)))
        call ferry_check(ferry_scan(queue, FERRY_INCLUSIVE, singles, singles))
        call ferry_check(ferry_copy(queue, found_singles, singles))
        call expect(all(found_singles == [(sum(given(:k)), k=1, n)]), "a scan of floats")

        call ferry_check(ferry_allocate(queue, whole, n))
        call ferry_check(ferry_copy(queue, whole, nint(given)))
        call ferry_check(running_max(queue, FERRY_INCLUSIVE, whole, whole))
        call ferry_check(ferry_copy(queue, found_whole, whole))
        call expect(all(found_whole == [(maxval(given(:k)), k=1, n)]), "a kernel file's own scan")
        call ferry_check(ferry_free(queue, x))
        call ferry_check(ferry_free(queue, singles))
        call ferry_check(ferry_free(queue, whole))
    end subroutine

    subroutine sort_numbers(given)
        real(c_double), intent(in) :: given(n)
        real(c_double), pointer :: keys(:), sorted(:)
        integer(c_int32_t), pointer :: order(:)
        integer(c_int64_t), pointer :: wide(:)
        complex(c_double_complex), pointer :: values(:)
        real(c_double) :: found(n)
        complex(c_double_complex) :: found_values(n)
        integer(c_int32_t) :: found_order(n)
        integer(c_int64_t) :: found_wide(n)
        integer :: k, rising(n), falling(n)
        do k = 1, n
            rising(count(given < given(k)) + count(given(:k) == given(k))) = k
            falling(count(given > given(k)) + count(given(:k) == given(k))) = k
        end do
        call ferry_check(ferry_allocate(queue, keys, n))
        call ferry_check(ferry_allocate(queue, sorted, n))
        call ferry_check(ferry_allocate(queue, order, n))
        call ferry_check(ferry_allocate(queue, wide, n))
        call ferry_check(ferry_allocate(queue, values, n))
        call ferry_check(ferry_copy(queue, keys, given))

        call ferry_check(ferry_sort(queue, keys, sorted, descending=.true., order=wide))
        call ferry_check(ferry_copy(queue, found_wide, wide))
        call expect(all(found_wide == falling), "a descending sort's order counts from 1")
        call ferry_check(ferry_sort(queue, keys, sorted, order=order))
        call ferry_check(ferry_copy(queue, found, sorted))
        call ferry_check(ferry_copy(queue, found_order, order))
        call expect(all(found == given(rising)) .and. all(found_order == rising), "a stable sort")

        call ferry_check(ferry_find_bounds(queue, FERRY_UPPER_BOUND, sorted, keys(:9), wide(:9)))
        call ferry_check(ferry_copy(queue, found_wide, wide))
        call expect(all(found_wide(:9) == [(count(given <= given(k)), k=1, 9)]), "a search")

        call ferry_check(ferry_copy(queue, values, [(cmplx(k, -k, c_double), k=1, n)]))
        call ferry_check(ferry_sort(queue, keys, keys, values=values))
        call ferry_check(ferry_copy(queue, found_values, values))
        call expect(all(found_values == cmplx(rising, -rising, c_double)), "values follow their keys")

        call ferry_check(ferry_sort(queue, keys(:0), sorted(:0), order=order(:0)))
        call expect_refusal(ferry_sort(queue, keys, keys, order=sorted), "not an array of integers")
        call expect_refusal(ferry_sort(queue, keys, keys, values=values(2:)), "values has 49 elements")
        call expect_refusal(ferry_sort(queue, keys(:9), keys(:9), values=values(:18:2)), "not contiguous")
        call expect_refusal(ferry_sort(queue, keys, keys, values=values, order=order), "not both")
        call ferry_check(ferry_free(queue, keys))
        call ferry_check(ferry_free(queue, sorted))
        call ferry_check(ferry_free(queue, order))
        call ferry_check(ferry_free(queue, wide))
        call ferry_check(ferry_free(queue, values))
    end subroutine
end module
