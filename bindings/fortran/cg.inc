! Conjugate gradients: see docs/cg.md.
module ferry_cg_
    use ferry_layouts_
    use ferry_sparse_, only: ferry_spmv_plan, result_length
    implicit none

    type :: ferry_cg
        type(c_ptr) :: handle = c_null_ptr
        integer(ferry_index), private :: rows = 0
    end type

    type :: ferry_cg_report
        logical :: solved = .false.
        integer(c_int) :: outcome = FERRY_CG_OUT_OF_ITERATIONS
        character(:), allocatable :: description
        integer(ferry_index) :: iterations = 0
        real(c_double) :: residual = 0
    end type

    type, bind(c) :: c_ferry_cg_options
        integer(c_int) :: preconditioner = FERRY_CG_PLAIN
        logical(c_bool) :: starts_from_x = .false._c_bool
    end type

    type, bind(c) :: c_ferry_cg_report
        logical(c_bool) :: solved
        integer(c_int) :: outcome
        type(c_ptr) :: description
        integer(ferry_index) :: iterations
        real(c_double) :: residual
    end type

    interface ferry_cg_solve
        module procedure solve_f32, solve_f64
    end interface

    abstract interface
        integer(c_int) function c_solve(solver, b, x, tolerance, max_iterations, report) bind(c)
            import
            type(c_ptr), value :: solver, b, x
            real(c_double), value :: tolerance
            integer(ferry_index), value :: max_iterations
            type(c_ptr), intent(out) :: report
        end function
    end interface
    procedure(c_solve), bind(c, name="ferry_cg_solve_f32") :: c_solve_f32
    procedure(c_solve), bind(c, name="ferry_cg_solve_f64") :: c_solve_f64

    interface
        integer(c_int) function c_create(plan, options, solver) bind(c, name="ferry_cg_create")
            import
            type(c_ptr), value :: plan
            type(c_ferry_cg_options), intent(in) :: options
            type(c_ptr), intent(inout) :: solver
        end function
        subroutine c_destroy(solver) bind(c, name="ferry_cg_destroy")
            import
            type(c_ptr), value :: solver
        end subroutine
    end interface

contains

    integer(c_int) function ferry_cg_create(plan, solver, preconditioner, starts_from_x) result(status)
        type(ferry_spmv_plan), intent(in) :: plan
        type(ferry_cg), intent(out) :: solver
        integer(c_int), intent(in), optional :: preconditioner
        logical, intent(in), optional :: starts_from_x
        type(c_ferry_cg_options) :: options
        if (present(preconditioner)) options%preconditioner = preconditioner
        if (present(starts_from_x)) options%starts_from_x = logical(starts_from_x, c_bool)
        solver%rows = result_length(plan)
        status = c_create(plan%handle, options, solver%handle)
    end function

    subroutine ferry_cg_destroy(solver)
        type(ferry_cg), intent(inout) :: solver
        call c_destroy(solver%handle)
        solver%handle = c_null_ptr
    end subroutine

    integer(c_int) function solve_with(solve, solver, b, x, tolerance, max_iterations, report) &
        result(status)
        procedure(c_solve) :: solve
        type(ferry_cg), intent(in) :: solver
        type(*), intent(in), target :: b(..)
        type(*), intent(inout), target :: x(..)
        real(c_double), intent(in) :: tolerance
        integer, intent(in) :: max_iterations
        type(ferry_cg_report), intent(out) :: report
        type(c_ptr) :: right_side, solution, address
        type(c_ferry_cg_report), pointer :: ended
        report%description = ""
        status = FERRY_OK
        if (.not. c_associated(solver%handle)) &
            status = refuse("ferry_cg_solve: the solver has not been created")
        call take_vector(b, "ferry_cg_solve: b", solver%rows, right_side, status)
        call take_vector(x, "ferry_cg_solve: x", solver%rows, solution, status)
        if (status == FERRY_OK) status = solve(solver%handle, right_side, solution, tolerance, &
                                               int(max_iterations, ferry_index), address)
        if (status /= FERRY_OK) return
        call c_f_pointer(address, ended)
        report%solved = ended%solved
        report%outcome = ended%outcome
        report%description = from_c(ended%description)
        report%iterations = ended%iterations
        report%residual = ended%residual
    end function

    integer(c_int) function solve_f32(solver, b, x, tolerance, max_iterations, report) result(status)
        type(ferry_cg), intent(in) :: solver
        real(c_float), intent(in), target :: b(..)
        real(c_float), intent(inout), target :: x(..)
        real(c_double), intent(in) :: tolerance
        integer, intent(in) :: max_iterations
        type(ferry_cg_report), intent(out) :: report
        status = solve_with(c_solve_f32, solver, b, x, tolerance, max_iterations, report)
    end function

    integer(c_int) function solve_f64(solver, b, x, tolerance, max_iterations, report) result(status)
        type(ferry_cg), intent(in) :: solver
        real(c_double), intent(in), target :: b(..)
        real(c_double), intent(inout), target :: x(..)
        real(c_double), intent(in) :: tolerance
        integer, intent(in) :: max_iterations
        type(ferry_cg_report), intent(out) :: report
        status = solve_with(c_solve_f64, solver, b, x, tolerance, max_iterations, report)
    end function
end module
