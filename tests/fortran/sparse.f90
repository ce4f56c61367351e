module sparse_tests
    use checks
    implicit none
    private
    public :: test_sparse

    real(c_double), parameter :: alpha = 2, beta = -3

contains

    subroutine test_sparse()
        real(c_double) :: matrix(6, 9)
        matrix = merge(numbers(6, 9, 14), 0.0_c_double, numbers(6, 9, 15) > 0)
        matrix(4, :) = 0
        call multiply(matrix)
        call multiply_complex(matrix)
        call solve(matmul(matrix, transpose(matrix)))
        call refuse_matrices()
    end subroutine

    subroutine compress(matrix, offsets, columns, values)
        real(c_double), intent(in) :: matrix(:, :)
        integer, allocatable, intent(out) :: offsets(:), columns(:)
        real(c_double), allocatable, intent(out) :: values(:)
        integer :: i, j
        offsets = [(1 + count(matrix(:i, :) /= 0), i=0, size(matrix, 1))]
        columns = pack([((j, j=1, size(matrix, 2)), i=1, size(matrix, 1))], [transpose(matrix)] /= 0)
        values = pack(transpose(matrix), transpose(matrix) /= 0)
    end subroutine

    subroutine multiply(matrix)
        real(c_double), intent(in) :: matrix(6, 9)
        integer, allocatable :: offsets(:), columns(:)
        real(c_double), allocatable :: values(:)
        real(c_double), pointer :: x(:, :), y(:, :)
        real(c_double) :: given(10, 3), expected(8, 3)
        real(c_float) :: singles(9)
        type(ferry_spmv_plan) :: plan
        call compress(matrix, offsets, columns, values)
        given = numbers(10, 3, 16)
        expected = numbers(8, 3, 17)
        call upload(given, x)
        call upload(expected, y)
        ! Temporaries, with room at their ends.
        call ferry_check(ferry_spmv_plan_create(queue, 9, offsets, [columns, -1], [values, alpha], plan))
        call ferry_check(ferry_spmv(plan, alpha, x(:9, 1), beta, y(:6, 2)))
        expected(:6, 2) = alpha*matmul(matrix, given(:9, 1)) + beta*expected(:6, 2)
        call expect(all(downloaded(y) == expected), "a sparse product agrees with matmul")

        call ferry_check(ferry_spmv_refresh(plan, 5*values))
        call ferry_check(ferry_spmm(plan, alpha, x(2:, :), beta, y(3:, :)))
        expected(3:, :) = 5*alpha*matmul(matrix, given(2:, :)) + beta*expected(3:, :)
        call expect(all(downloaded(y) == expected), "new values multiply several vectors")

        singles = 0
        call expect_refusal(ferry_spmv(plan, alpha, x(:, 1), beta, y(:6, 1)), "x has 10 elements")
        call expect_refusal(ferry_spmm(plan, alpha, x(2:, :), beta, y(3:, :2)), "y has 2 columns")
        call expect_refusal(ferry_spmv_refresh(plan, singles), "of f32, but the plan is of f64")
        call expect_refusal(ferry_spmv_refresh(plan, values(:2)), "values has 2 elements")
        call ferry_spmv_plan_destroy(plan)
        call expect_refusal(ferry_spmv_refresh(plan, values), "has not been created")
        call ferry_check(ferry_free(queue, x))
        call ferry_check(ferry_free(queue, y))
    end subroutine

    ! Its pattern is on the device, with wide offsets.
    subroutine multiply_complex(matrix)
        real(c_double), intent(in) :: matrix(6, 9)
        complex(c_double_complex), parameter :: phase = (1, 2), factor = (2, -1), zero = 0
        integer, allocatable :: offsets(:), columns(:)
        real(c_double), allocatable :: values(:)
        integer(c_int64_t), pointer :: device_offsets(:)
        integer, pointer :: device_columns(:)
        complex(c_double_complex), pointer :: both(:)
        complex(c_double_complex) :: x(6), y(9)
        type(ferry_spmv_plan) :: plan
        integer :: k
        call compress(matrix, offsets, columns, values)
        call ferry_check(ferry_allocate(queue, device_offsets, size(offsets)))
        call ferry_check(ferry_allocate(queue, device_columns, size(columns)))
        call ferry_check(ferry_copy(queue, device_offsets, int(offsets, c_int64_t)))
        call ferry_check(ferry_copy(queue, device_columns, columns))
        call ferry_check(ferry_spmv_plan_create(queue, 9, device_offsets, device_columns, phase*values, &
                                                plan, FERRY_CONJUGATE_TRANSPOSE, "thread-row"))
        call ferry_check(ferry_free(queue, device_offsets))
        call ferry_check(ferry_free(queue, device_columns))
        x = [(cmplx(k, 3 - k, c_double), k=1, 6)]
        call ferry_check(ferry_allocate(queue, both, 15))
        call ferry_check(ferry_copy(queue, both(:6), x))
        call ferry_check(ferry_spmv(plan, factor, both(:6), zero, both(7:)))
        call ferry_check(ferry_copy(queue, y, both(7:)))
        call expect(all(y == factor*matmul(x, conjg(phase*matrix))), "a conjugate transpose")
        call ferry_spmv_plan_destroy(plan)
        call ferry_check(ferry_free(queue, both))
    end subroutine

    subroutine solve(semidefinite)
        real(c_double), intent(in) :: semidefinite(6, 6)
        integer, allocatable :: offsets(:), columns(:)
        real(c_double), allocatable :: values(:)
        real(c_double), pointer :: b(:, :), x(:, :)
        real(c_double) :: matrix(6, 6), exact(3, 2)
        type(ferry_spmv_plan) :: plan
        type(ferry_cg) :: solver
        type(ferry_cg_report) :: report
        integer :: k
        matrix = semidefinite
        do k = 1, 6
            matrix(k, k) = matrix(k, k) + 50
        end do
        exact = numbers(3, 2, 18)
        call compress(matrix, offsets, columns, values)
        call upload(reshape(matmul(matrix, [exact]), [3, 2]), b)
        call upload(0*exact, x)
        call ferry_check(ferry_spmv_plan_create(queue, 6, offsets, columns, values, plan))
        call ferry_check(ferry_cg_create(plan, solver, FERRY_CG_JACOBI, starts_from_x=.true.))

        call ferry_check(ferry_cg_solve(solver, b, x, 1e-12_c_double, 1, report))
        call expect(.not. report%solved .and. report%outcome == FERRY_CG_OUT_OF_ITERATIONS .and. &
                    report%iterations == 1 .and. report%residual > 1e-6, "a solve is cut short")
        call ferry_check(ferry_cg_solve(solver, b, x, 1e-12_c_double, 100, report))
        call expect(report%solved .and. index(report%description, "iteration") > 0, "a solve's report")
        call expect(all(abs(downloaded(x) - exact) < 1e-9), "conjugate gradients find the solution")
        call ferry_check(ferry_cg_solve(solver, b, x, 1e-10_c_double, 100, report))
        call expect(report%solved .and. report%iterations == 0, "a solve starts from x")
        call expect_refusal(ferry_cg_solve(solver, b(:, 1), x, 1e-12_c_double, 1, report), &
                            "b has 3 elements, but needs 6")
        call ferry_cg_destroy(solver)
        call ferry_spmv_plan_destroy(plan)
        call ferry_check(ferry_free(queue, b))
        call ferry_check(ferry_free(queue, x))
    end subroutine

    subroutine refuse_matrices()
        real(c_float), parameter :: values(2) = 1
        type(ferry_spmv_plan) :: plan
        call expect_refusal(ferry_spmv_plan_create(queue, 2, [0, 1, 2], [1, 2], values, plan), &
                            "offsets(1) is 0, but offsets count from 1")
        call expect_refusal(ferry_spmv_plan_create(queue, 2, [1, 3, 2], [1, 2], values, plan), &
                            "offsets(3) is 2")
        call expect_refusal(ferry_spmv_plan_create(queue, 2, [1, 2, 3], [1, 0], values, plan), &
                            "columns(2) is 0, but the matrix has 2 columns, counted from 1")
        call expect_refusal(ferry_spmv_plan_create(queue, 2, [1, 2, 3], [3, 1], values, plan), &
                            "columns(1) is 3")
        call expect_refusal(ferry_spmv_plan_create(queue, 2, [1, 2, 4], [1, 2], values, plan), &
                            "columns has 2 elements, but the offsets count 3 entries")
        call expect_refusal(ferry_spmv_plan_create(queue, 2, [1, 2, 3], [1, 2], values, plan, &
                                                   strategy="no-such"), "no-such")
        call ferry_check(ferry_spmv_plan_create(queue, 2, [1, 1], [1], values, plan))
        call ferry_spmv_plan_destroy(plan)
    end subroutine
end module
