! The body of a module for sparse matrices of FERRY_ELEMENT_, which C calls FERRY_TYPE_.
    use ferry_arrays_, only: layout_of
    use ferry_sparse_
    implicit none
    private
    public :: ferry_spmv_plan_create, ferry_spmv_refresh, ferry_spmv, ferry_spmm

    interface ferry_spmv_plan_create
        module procedure create_32, create_64
    end interface
    interface ferry_spmv_refresh
        module procedure refresh
    end interface
    interface ferry_spmv
        module procedure spmv
    end interface
    interface ferry_spmm
        module procedure spmm
    end interface

contains

    integer(c_int) function create_32(queue, cols, offsets, columns, values, plan, operation, &
                                      strategy) result(status)
        type(ferry_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: cols
        integer(c_int32_t), intent(in), target :: offsets(:), columns(:)
        FERRY_ELEMENT_, intent(in), target :: values(:)
        type(ferry_spmv_plan), intent(out) :: plan
        integer(c_int), intent(in), optional :: operation
        character(*), intent(in), optional :: strategy
        status = create_plan(queue, cols, layout_of(offsets), columns, FERRY_TYPE_, &
                             layout_of(values), plan, operation, strategy)
    end function

    integer(c_int) function create_64(queue, cols, offsets, columns, values, plan, operation, &
                                      strategy) result(status)
        type(ferry_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: cols
        integer(c_int64_t), intent(in), target :: offsets(:)
        integer(c_int32_t), intent(in), target :: columns(:)
        FERRY_ELEMENT_, intent(in), target :: values(:)
        type(ferry_spmv_plan), intent(out) :: plan
        integer(c_int), intent(in), optional :: operation
        character(*), intent(in), optional :: strategy
        status = create_plan(queue, cols, layout_of(offsets), columns, FERRY_TYPE_, &
                             layout_of(values), plan, operation, strategy)
    end function

    integer(c_int) function refresh(plan, values) result(status)
        type(ferry_spmv_plan), intent(in) :: plan
        FERRY_ELEMENT_, intent(in), target :: values(:)
        status = refresh_any(plan, FERRY_TYPE_, layout_of(values))
    end function

    integer(c_int) function spmv(plan, alpha, x, beta, y) result(status)
        type(ferry_spmv_plan), intent(in) :: plan
        FERRY_ELEMENT_, intent(in) :: alpha, beta
        FERRY_ELEMENT_, intent(in), target :: x(..)
        FERRY_ELEMENT_, intent(inout), target :: y(..)
        status = spmv_any(plan, FERRY_TYPE_, cmplx(alpha, kind=c_double), x, &
                          cmplx(beta, kind=c_double), y)
    end function

    integer(c_int) function spmm(plan, alpha, x, beta, y) result(status)
        type(ferry_spmv_plan), intent(in) :: plan
        FERRY_ELEMENT_, intent(in) :: alpha, beta
        FERRY_ELEMENT_, intent(in), target :: x(:, :)
        FERRY_ELEMENT_, intent(inout), target :: y(:, :)
        status = spmm_any(plan, FERRY_TYPE_, cmplx(alpha, kind=c_double), layout_of(x), &
                          cmplx(beta, kind=c_double), layout_of(y))
    end function

#undef FERRY_ELEMENT_
#undef FERRY_TYPE_
