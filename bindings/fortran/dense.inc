! The sizes of dense products. dense_typed.inc makes the calls.
module ferry_dense_
    use ferry_layouts_
    implicit none

contains

    ! Of op(matrix).
    function sides(matrix, operation)
        type(layout), intent(in) :: matrix
        integer(c_int), intent(in) :: operation
        integer(ferry_index) :: sides(2)
        sides = matrix%extent(:2)
        if (operation /= FERRY_NO_TRANSPOSE) sides = matrix%extent(2:1:-1)
    end function

    subroutine require_operation(operation, role, status)
        integer(c_int), intent(in) :: operation
        character(*), intent(in) :: role
        integer(c_int), intent(inout) :: status
        if (status /= FERRY_OK) return
        if (operation < FERRY_NO_TRANSPOSE .or. operation > FERRY_CONJUGATE_TRANSPOSE) &
            status = refuse(role//" is not FERRY_NO_TRANSPOSE, FERRY_TRANSPOSE or "// &
                            "FERRY_CONJUGATE_TRANSPOSE")
    end subroutine

    integer(c_int) function check_gemm(on_a, on_b, a, b, c, depth) result(status)
        integer(c_int), intent(in) :: on_a, on_b
        type(layout), intent(in) :: a, b, c
        integer(ferry_index), intent(out) :: depth
        integer(ferry_index) :: left(2), right(2)
        left = sides(a, on_a)
        right = sides(b, on_b)
        depth = left(2)
        status = FERRY_OK
        call require_operation(on_a, "ferry_gemm: on_a", status)
        call require_operation(on_b, "ferry_gemm: on_b", status)
        call require_columns(a, "ferry_gemm: a", status)
        call require_columns(b, "ferry_gemm: b", status)
        call require_columns(c, "ferry_gemm: c", status)
        call require_count(right(1), depth, "ferry_gemm: op(b)", "rows", status)
        call require_count(c%extent(1), left(1), "ferry_gemm: c", "rows", status)
        call require_count(c%extent(2), right(2), "ferry_gemm: c", "columns", status)
    end function

    integer(c_int) function check_gemv(on_a, a, x, y) result(status)
        integer(c_int), intent(in) :: on_a
        type(layout), intent(in) :: a, x, y
        integer(ferry_index) :: left(2)
        left = sides(a, on_a)
        status = FERRY_OK
        call require_operation(on_a, "ferry_gemv: on_a", status)
        call require_columns(a, "ferry_gemv: a", status)
        call require_view(x, "ferry_gemv: x", status)
        call require_view(y, "ferry_gemv: y", status)
        call require_count(x%extent(1), left(2), "ferry_gemv: x", "elements", status)
        call require_count(y%extent(1), left(1), "ferry_gemv: y", "elements", status)
    end function
end module

module ferry_dense_f32_
#define FERRY_ELEMENT_ real(c_float)
#define FERRY_SUFFIX_ "f32"
#include "dense_typed.inc"
end module

module ferry_dense_f64_
#define FERRY_ELEMENT_ real(c_double)
#define FERRY_SUFFIX_ "f64"
#include "dense_typed.inc"
end module
