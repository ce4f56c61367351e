! The body of a module for dense products of FERRY_ELEMENT_, whose C names end in FERRY_SUFFIX_.
! C is row-major, so it sees each matrix as its transpose.
    use ferry_arrays_, only: layout_of
    use ferry_dense_
    use ferry_queues_, only: ferry_queue
    implicit none
    private
    public :: ferry_gemm, ferry_gemv

    interface ferry_gemm
        module procedure gemm
    end interface
    interface ferry_gemv
        module procedure gemv
    end interface

    interface
        integer(c_int) function c_gemm(queue, on_a, on_b, m, n, k, alpha, a, a_stride, b, b_stride, &
                                       beta, c, c_stride) bind(c, name="ferry_gemm_"//FERRY_SUFFIX_)
            import
            type(c_ptr), value :: queue, a, b, c
            integer(c_int), value :: on_a, on_b
            integer(ferry_index), value :: m, n, k, a_stride, b_stride, c_stride
            FERRY_ELEMENT_, value :: alpha, beta
        end function
        integer(c_int) function c_gemv(queue, on_a, m, n, alpha, a, a_stride, x, x_stride, beta, &
                                       y, y_stride) bind(c, name="ferry_gemv_"//FERRY_SUFFIX_)
            import
            type(c_ptr), value :: queue, a, x, y
            integer(c_int), value :: on_a
            integer(ferry_index), value :: m, n, a_stride, x_stride, y_stride
            FERRY_ELEMENT_, value :: alpha, beta
        end function
    end interface

contains

    integer(c_int) function gemm(queue, on_a, on_b, alpha, a, b, beta, c) result(status)
        type(ferry_queue), intent(in) :: queue
        integer(c_int), intent(in) :: on_a, on_b
        FERRY_ELEMENT_, intent(in) :: alpha, beta
        FERRY_ELEMENT_, intent(in), target :: a(:, :), b(:, :)
        FERRY_ELEMENT_, intent(inout), target :: c(:, :)
        type(layout) :: left, right, output
        integer(ferry_index) :: depth
        left = layout_of(a)
        right = layout_of(b)
        output = layout_of(c)
        status = check_gemm(on_a, on_b, left, right, output, depth)
        if (status == FERRY_OK) &
            status = c_gemm(queue%handle, on_b, on_a, output%extent(2), output%extent(1), depth, &
                            alpha, right%data, column_stride(right), left%data, column_stride(left), &
                            beta, output%data, column_stride(output))
    end function

    integer(c_int) function gemv(queue, on_a, alpha, a, x, beta, y) result(status)
        type(ferry_queue), intent(in) :: queue
        integer(c_int), intent(in) :: on_a
        FERRY_ELEMENT_, intent(in) :: alpha, beta
        FERRY_ELEMENT_, intent(in), target :: a(:, :), x(:)
        FERRY_ELEMENT_, intent(inout), target :: y(:)
        type(layout) :: matrix, input, output
        integer(c_int) :: opposite
        matrix = layout_of(a)
        input = layout_of(x)
        output = layout_of(y)
        opposite = merge(FERRY_TRANSPOSE, FERRY_NO_TRANSPOSE, on_a == FERRY_NO_TRANSPOSE)
        status = check_gemv(on_a, matrix, input, output)
        if (status == FERRY_OK) &
            status = c_gemv(queue%handle, opposite, matrix%extent(2), matrix%extent(1), alpha, &
                            matrix%data, column_stride(matrix), input%data, input%stride(1), beta, &
                            output%data, output%stride(1))
    end function

#undef FERRY_ELEMENT_
#undef FERRY_SUFFIX_
