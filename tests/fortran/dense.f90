module dense_tests
    use checks
    implicit none
    private
    public :: test_dense

    real(c_double), parameter :: alpha = 2, beta = -3
    integer(c_int), parameter :: plain = FERRY_NO_TRANSPOSE, flipped = FERRY_TRANSPOSE

contains

    subroutine test_dense()
        real(c_double), pointer :: a(:, :), b(:, :), c(:, :)
        real(c_double) :: left(9, 8), right(8, 9), expected(7, 7)
        left = numbers(9, 8, 11)
        right = numbers(8, 9, 12)
        expected = numbers(7, 7, 13)
        call upload(left, a)
        call upload(right, b)
        call upload(expected, c)

        associate (part => expected(2:6, 3:5))
            call ferry_check(ferry_gemm(queue, plain, plain, alpha, a(:5, :7), b(2:, :3), beta, c(2:6, 3:5)))
            part = alpha*matmul(left(:5, :7), right(2:, :3)) + beta*part
            call ferry_check(ferry_gemm(queue, flipped, plain, alpha, a(:7, :5), b(2:, :3), beta, c(2:6, 3:5)))
            part = alpha*matmul(transpose(left(:7, :5)), right(2:, :3)) + beta*part
            call ferry_check(ferry_gemm(queue, plain, flipped, alpha, a(:5, :4), b(:3, :8:2), beta, c(2:6, 3:5)))
            part = alpha*matmul(left(:5, :4), transpose(right(:3, :8:2))) + beta*part
            call ferry_check(ferry_gemm(queue, plain, plain, alpha, a(:5, :0), b(:0, :3), beta, c(2:6, 3:5)))
            part = beta*part
        end associate
        call expect(all(downloaded(c) == expected), "gemm agrees with matmul")

        call ferry_check(ferry_gemv(queue, plain, alpha, a(:7, :4), b(2, :4), beta, c(:, 1)))
        expected(:, 1) = alpha*matmul(left(:7, :4), right(2, :4)) + beta*expected(:, 1)
        call ferry_check(ferry_gemv(queue, flipped, alpha, a(:8, :7), b(:, 2), beta, c(3, :)))
        expected(3, :) = alpha*matmul(right(:, 2), left(:8, :7)) + beta*expected(3, :)
        call expect(all(downloaded(c) == expected), "gemv agrees with matmul")

        call expect_refusal(ferry_gemm(queue, plain, flipped, alpha, a, b, beta, c), &
                            "op(b) has 9 rows, but needs 8")
        call expect_refusal(ferry_gemm(queue, plain, plain, alpha, a, b, beta, c), "c has 7 rows")
        call expect_refusal(ferry_gemm(queue, plain, plain, alpha, a(::2, :), b, beta, c), "a has stride 2")
        call expect_refusal(ferry_gemv(queue, 7, alpha, a, b(:, 1), beta, c(:, 1)), "on_a")
        call expect_refusal(ferry_gemv(queue, plain, alpha, a, b(:, 1), beta, c(:, 1)), "y has 7 elements")
        call ferry_check(ferry_free(queue, a))
        call ferry_check(ferry_free(queue, b))
        call ferry_check(ferry_free(queue, c))
        call multiply_floats(real(left(:4, :4), c_float))
    end subroutine

    subroutine multiply_floats(given)
        real(c_float), intent(in) :: given(4, 4)
        real(c_float), pointer :: a(:, :, :)
        real(c_float) :: found(4, 4)
        call ferry_check(ferry_allocate(queue, a, [4, 4, 2]))
        call ferry_check(ferry_copy(queue, a(:, :, 1), given))
        call ferry_check(ferry_gemm(queue, plain, plain, 2.0, a(:, :, 1), a(:, :, 1), 0.0, a(:, :, 2)))
        call ferry_check(ferry_copy(queue, found, a(:, :, 2)))
        call expect(all(found == 2*matmul(given, given)), "gemm of floats agrees with matmul")
        call ferry_check(ferry_free(queue, a))
    end subroutine
end module
