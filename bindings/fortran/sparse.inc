! Sparse products with compressed rows that count from 1, for values of any type. A plan keeps its
! own copy of the matrix, counted from 0. sparse_typed.inc gives the calls types.
module ferry_sparse_
    use ferry_arrays_, only: ferry_copy, layout_of
    use ferry_memory_
    implicit none

    type, bind(c) :: c_ferry_csr
        integer(ferry_index) :: rows = 0, cols = 0, entries = 0
        integer(c_int) :: offset_type = FERRY_I32, value_type = FERRY_F64
        type(c_ptr) :: offsets = c_null_ptr, columns = c_null_ptr, values = c_null_ptr
    end type

    type, bind(c) :: c_ferry_spmv_options
        integer(c_int) :: operation = FERRY_NO_TRANSPOSE
        type(c_ptr) :: strategy = c_null_ptr
        integer(c_int) :: group_width = 0, compute_units = 0
        integer(c_size_t) :: cache_bytes = 0
    end type

    type, bind(c) :: c_ferry_c64
        real(c_double) :: re, im
    end type

    type :: ferry_spmv_plan
        type(c_ptr) :: handle = c_null_ptr
        type(ferry_queue), private :: queue
        type(c_ferry_csr), private :: matrix
        integer(ferry_index), private :: x_length = 0, y_length = 0
    end type

    integer(c_int), parameter :: FERRY_SPMV_WHOLE = 3

    interface
        integer(c_int) function c_plan_create(queue, matrix, options, plan) &
            bind(c, name="ferry_spmv_plan_create")
            import
            type(c_ptr), value :: queue
            type(c_ferry_csr), intent(in) :: matrix
            type(c_ferry_spmv_options), intent(in) :: options
            type(c_ptr), intent(inout) :: plan
        end function
        subroutine c_plan_destroy(plan) bind(c, name="ferry_spmv_plan_destroy")
            import
            type(c_ptr), value :: plan
        end subroutine
        integer(c_int) function c_refresh(plan, values) bind(c, name="ferry_spmv_refresh")
            import
            type(c_ptr), value :: plan, values
        end function
        integer(c_int) function c_spmv(plan, phases, alpha, x, beta, y) bind(c, name="ferry_spmv_run")
            import
            type(c_ptr), value :: plan, x, y
            integer(c_int), value :: phases
            type(c_ferry_c64), value :: alpha, beta
        end function
        integer(c_int) function c_spmm(plan, order, vectors, alpha, x, x_stride, beta, y, y_stride) &
            bind(c, name="ferry_spmm")
            import
            type(c_ptr), value :: plan, x, y
            integer(c_int), value :: order
            integer(ferry_index), value :: vectors, x_stride, y_stride
            type(c_ferry_c64), value :: alpha, beta
        end function
    end interface

contains

    integer(c_int) function lacks_host_memory() result(status)
        status = fail(FERRY_ERROR_MEMORY, "no host memory to count the matrix's indices from 0")
    end function

    ! Takes 1 from each on the host, which costs a plan once and needs no further kernel.
    integer(c_int) function upload_from_zero(queue, indices, is_wide, address) result(status)
        type(ferry_queue), intent(in) :: queue
        integer(c_int64_t), intent(in) :: indices(:)
        logical, intent(in) :: is_wide
        type(c_ptr), intent(out) :: address
        integer(c_int64_t), pointer :: wide(:)
        integer(c_int32_t), pointer :: narrow(:)
        status = allocate_elements(queue, 1, shape(indices, ferry_index), merge(64, 32, is_wide), &
                                   FERRY_DEVICE_MEMORY, address)
        if (status /= FERRY_OK) return
        if (is_wide) then
            call c_f_pointer(address, wide, shape(indices, ferry_index))
            status = ferry_copy(queue, wide, indices - 1)
        else
            call c_f_pointer(address, narrow, shape(indices, ferry_index))
            status = ferry_copy(queue, narrow, int(indices - 1, c_int32_t))
        end if
    end function

    ! `offsets` is on the host.
    integer(c_int) function take_offsets(plan, offsets) result(status)
        type(ferry_spmv_plan), intent(inout) :: plan
        integer(c_int64_t), intent(in) :: offsets(:)
        integer(ferry_index) :: row
        associate (matrix => plan%matrix)
            matrix%rows = size(offsets, kind=ferry_index) - 1
            if (matrix%rows < 0) then
                status = refuse("offsets is empty, but needs an element for each row and one more")
                return
            else if (offsets(1) /= 1) then
                status = refuse("offsets(1) is "//decimal(offsets(1))//", but offsets count from 1")
                return
            end if
            do row = 1, matrix%rows
                if (offsets(row + 1) >= offsets(row)) cycle
                status = refuse("offsets("//decimal(row + 1)//") is "//decimal(offsets(row + 1))// &
                                ", which is below the "//decimal(offsets(row))//" ahead of it")
                return
            end do
            matrix%entries = offsets(matrix%rows + 1) - 1
            if (matrix%entries > huge(0_c_int32_t)) matrix%offset_type = FERRY_I64
            status = upload_from_zero(plan%queue, offsets, matrix%offset_type == FERRY_I64, &
                                      matrix%offsets)
        end associate
    end function

    integer(c_int) function fetch_offsets(queue, offsets, on_host) result(status)
        type(ferry_queue), intent(in) :: queue
        type(layout), intent(in) :: offsets
        integer(c_int64_t), allocatable, target, intent(out) :: on_host(:)
        integer(c_int32_t), allocatable, target :: narrow(:)
        logical :: is_wide
        integer :: failure
        is_wide = offsets%element_bytes == 8
        allocate (on_host(offsets%extent(1)), narrow(merge(0_ferry_index, offsets%extent(1), is_wide)), &
                  stat=failure)
        if (failure /= 0) then
            status = lacks_host_memory()
        else if (is_wide) then
            status = copy_elements(queue, layout_of(on_host), offsets)
        else
            status = copy_elements(queue, layout_of(narrow), offsets)
            if (status == FERRY_OK) on_host(:) = narrow
        end if
    end function

    ! Fortran programs often leave room at the ends of these arrays.
    subroutine require_entries(plan, count, role, status)
        type(ferry_spmv_plan), intent(in) :: plan
        integer(ferry_index), intent(in) :: count
        character(*), intent(in) :: role
        integer(c_int), intent(inout) :: status
        if (status == FERRY_OK .and. count < plan%matrix%entries) &
            status = refuse(role//" has "//decimal(count)//" elements, but the offsets count "// &
                            decimal(plan%matrix%entries)//" entries")
    end subroutine

    integer(c_int) function take_columns(plan, columns) result(status)
        type(ferry_spmv_plan), intent(inout) :: plan
        integer(c_int32_t), intent(in), target :: columns(:)
        integer(c_int32_t), allocatable, target :: on_host(:)
        integer(ferry_index) :: k
        integer :: failure
        associate (matrix => plan%matrix)
            allocate (on_host(matrix%entries), stat=failure)
            if (failure /= 0) then
                status = lacks_host_memory()
                return
            end if
            status = ferry_copy(plan%queue, on_host, columns(:matrix%entries))
            if (status /= FERRY_OK .or. matrix%entries == 0) return
            do k = 1, matrix%entries
                if (on_host(k) < 1 .or. on_host(k) > matrix%cols) then
                    status = refuse("columns("//decimal(k)//") is "// &
                                    decimal(int(on_host(k), ferry_index))//", but the matrix has "// &
                                    decimal(matrix%cols)//" columns, counted from 1")
                    return
                end if
                on_host(k) = on_host(k) - 1_c_int32_t
            end do
            status = c_allocate(plan%queue%handle, FERRY_DEVICE_MEMORY, matrix%columns, &
                                matrix%entries, 4_c_size_t)
            if (status == FERRY_OK) &
                status = c_copy(plan%queue%handle, matrix%columns, c_loc(on_host), 4*matrix%entries)
        end associate
    end function

    integer(c_int) function copy_values(plan, values) result(status)
        type(ferry_spmv_plan), intent(in) :: plan
        type(layout), intent(in) :: values
        type(layout) :: from
        from = values
        from%extent(1) = plan%matrix%entries
        status = copy_elements(plan%queue, layout(data=plan%matrix%values, extent=from%extent, &
                                                  element_bytes=from%element_bytes), from)
    end function

    integer(c_int) function create_plan(queue, cols, offsets, columns, type, values, plan, &
                                        operation, strategy) result(status)
        type(ferry_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: cols
        type(layout), intent(in) :: offsets, values
        integer(c_int32_t), intent(in), target :: columns(:)
        integer(c_int), intent(in) :: type
        type(ferry_spmv_plan), intent(out) :: plan
        integer(c_int), intent(in), optional :: operation
        character(*), intent(in), optional :: strategy
        character(:, c_char), allocatable, target :: name
        integer(c_int64_t), allocatable :: host_offsets(:)
        type(c_ferry_spmv_options) :: options

        plan%queue = queue
        plan%matrix%cols = cols
        plan%matrix%value_type = type
        if (present(operation)) options%operation = operation
        if (present(strategy)) then
            name = to_c(strategy)
            options%strategy = c_loc(name(1:1))
        end if
        status = fetch_offsets(queue, offsets, host_offsets)
        if (status == FERRY_OK) status = take_offsets(plan, host_offsets)
        call require_entries(plan, size(columns, kind=ferry_index), "columns", status)
        call require_entries(plan, values%extent(1), "values", status)
        if (status == FERRY_OK) status = take_columns(plan, columns)
        if (status == FERRY_OK) &
            status = c_allocate(queue%handle, FERRY_DEVICE_MEMORY, plan%matrix%values, &
                                plan%matrix%entries, int(values%element_bytes, c_size_t))
        if (status == FERRY_OK) status = copy_values(plan, values)
        if (status == FERRY_OK) status = c_plan_create(queue%handle, plan%matrix, options, plan%handle)
        associate (matrix => plan%matrix, is_plain => options%operation == FERRY_NO_TRANSPOSE)
            plan%x_length = merge(matrix%cols, matrix%rows, is_plain)
            plan%y_length = merge(matrix%rows, matrix%cols, is_plain)
        end associate
        if (status /= FERRY_OK) call ferry_spmv_plan_destroy(plan)
    end function

    subroutine ferry_spmv_plan_destroy(plan)
        type(ferry_spmv_plan), intent(inout) :: plan
        integer(c_int) :: ignored
        call c_plan_destroy(plan%handle)
        ignored = c_free(plan%queue%handle, plan%matrix%offsets)
        ignored = c_free(plan%queue%handle, plan%matrix%columns)
        ignored = c_free(plan%queue%handle, plan%matrix%values)
        plan%handle = c_null_ptr
        plan%matrix = c_ferry_csr()
    end subroutine

    integer(ferry_index) function result_length(plan)
        type(ferry_spmv_plan), intent(in) :: plan
        result_length = plan%y_length
    end function

    integer(c_int) function check_plan(plan, type, caller) result(status)
        type(ferry_spmv_plan), intent(in) :: plan
        integer(c_int), intent(in) :: type
        character(*), intent(in) :: caller
        character(*), parameter :: names(FERRY_F32:FERRY_C64) = ["f32", "f64", "c32", "c64"]
        status = FERRY_OK
        if (.not. c_associated(plan%handle)) then
            status = refuse(caller//": the plan has not been created")
        else if (type /= plan%matrix%value_type) then
            status = refuse(caller//": the arrays are of "//names(type)//", but the plan is of "// &
                            names(plan%matrix%value_type))
        end if
    end function

    integer(c_int) function refresh_any(plan, type, values) result(status)
        type(ferry_spmv_plan), intent(in) :: plan
        integer(c_int), intent(in) :: type
        type(layout), intent(in) :: values
        status = check_plan(plan, type, "ferry_spmv_refresh")
        call require_entries(plan, values%extent(1), "values", status)
        if (status == FERRY_OK) status = copy_values(plan, values)
        if (status == FERRY_OK) status = c_refresh(plan%handle, plan%matrix%values)
    end function

    type(c_ferry_c64) function for_c(z)
        complex(c_double_complex), intent(in) :: z
        for_c = c_ferry_c64(real(z), aimag(z))
    end function

    integer(c_int) function spmv_any(plan, type, alpha, x, beta, y) result(status)
        type(ferry_spmv_plan), intent(in) :: plan
        integer(c_int), intent(in) :: type
        complex(c_double_complex), intent(in) :: alpha, beta
        type(*), intent(in), target :: x(..)
        type(*), intent(inout), target :: y(..)
        type(c_ptr) :: from, to
        status = check_plan(plan, type, "ferry_spmv")
        call take_vector(x, "ferry_spmv: x", plan%x_length, from, status)
        call take_vector(y, "ferry_spmv: y", plan%y_length, to, status)
        if (status == FERRY_OK) &
            status = c_spmv(plan%handle, FERRY_SPMV_WHOLE, for_c(alpha), from, for_c(beta), to)
    end function

    integer(c_int) function spmm_any(plan, type, alpha, x, beta, y) result(status)
        type(ferry_spmv_plan), intent(in) :: plan
        integer(c_int), intent(in) :: type
        complex(c_double_complex), intent(in) :: alpha, beta
        type(layout), intent(in) :: x, y
        status = check_plan(plan, type, "ferry_spmm")
        call require_columns(x, "ferry_spmm: x", status)
        call require_columns(y, "ferry_spmm: y", status)
        call require_count(x%extent(1), plan%x_length, "ferry_spmm: x", "rows", status)
        call require_count(y%extent(1), plan%y_length, "ferry_spmm: y", "rows", status)
        call require_count(y%extent(2), x%extent(2), "ferry_spmm: y", "columns", status)
        if (status == FERRY_OK) &
            status = c_spmm(plan%handle, FERRY_COLUMN_MAJOR, x%extent(2), for_c(alpha), x%data, &
                            column_stride(x), for_c(beta), y%data, column_stride(y))
    end function
end module

module ferry_sparse_f32_
#define FERRY_ELEMENT_ real(c_float)
#define FERRY_TYPE_ FERRY_F32
#include "sparse_typed.inc"
end module

module ferry_sparse_f64_
#define FERRY_ELEMENT_ real(c_double)
#define FERRY_TYPE_ FERRY_F64
#include "sparse_typed.inc"
end module

module ferry_sparse_c32_
#define FERRY_ELEMENT_ complex(c_float_complex)
#define FERRY_TYPE_ FERRY_C32
#include "sparse_typed.inc"
end module

module ferry_sparse_c64_
#define FERRY_ELEMENT_ complex(c_double_complex)
#define FERRY_TYPE_ FERRY_C64
#include "sparse_typed.inc"
end module
