#!/bin/sh
# A wrong argument does not compile, and the same call with the right one does.
. "$SOURCE/tests/install/common.sh"
enter_scratch

compiles() {
    cat >call.f90 <<END
subroutine try(queue, range, x, doubles, matrix, counts, highest, fixed, status)
    use ferry
    use test_kernels
    type(ferry_queue) :: queue
    type(ferry_shape) :: range
    real(4) :: x(:)
    real(4), intent(in) :: fixed(:)
    real(8) :: doubles(:), matrix(:, :)
    integer(8) :: counts(:)
    type(extreme) :: highest
    integer :: status
    $1
end subroutine
END
    LC_ALL=C "$FC" -fsyntax-only -I"$MODULES" -I"$MODULES/ferry-modules" call.f90 >log 2>&1
}

# refuse CALL WORDS
refuse() {
    ! compiles "status = $1" || fail "$1 compiled"
    grep -qiF "$2" log || fail "$1 did not say '$2', but: $(cat log)"
}

compiles "status = axpy(queue, range, 2.0, fixed, x)
    status = combine(queue, range, matrix, matrix, matrix)
    status = survey(queue, range, doubles, counts, highest)
    status = ferry_copy(queue, x, fixed)" || fail "the right calls did not compile: $(cat log)"

refuse "axpy(queue, range, 2.0, doubles, x)" "Type mismatch in argument 'x'"
refuse "axpy(queue, range, 2, x, x)" "Type mismatch in argument 'a'"
refuse "axpy(queue, range, 2.0, x)" "Missing actual argument for argument 'y'"
refuse "axpy(queue, range, 2.0, x, x, x)" "More actual than formal"
refuse "axpy(queue, range, 2.0, x, fixed)" "INTENT(IN)"
refuse "axpy(queue, 10, 2.0, x, x)" "Type mismatch in argument 'shape'"
refuse "combine(queue, range, doubles, matrix, matrix)" "Rank mismatch in argument 'sum'"
refuse "survey(queue, range, doubles, counts, doubles(1))" "Type mismatch in argument 'highest'"
refuse "ferry_copy(queue, x, doubles)" "no specific function"
