! The constants of the C headers, under the same names.
module ferry_constants_
    use, intrinsic :: iso_c_binding, only: c_int, c_int64_t
    implicit none
    private :: c_int, c_int64_t

    integer, parameter :: ferry_index = c_int64_t
    integer(ferry_index), parameter :: FERRY_NOWHERE = huge(0_ferry_index)
    integer(c_int), parameter :: FERRY_AUTO = 0, FERRY_MAX_RANK = 6, FERRY_MAX_VIEW_RANK = 6

    enum, bind(c)
        enumerator :: FERRY_OK, FERRY_ERROR_ARGUMENT, FERRY_ERROR_FILE, FERRY_ERROR_NO_DEVICE
        enumerator :: FERRY_ERROR_MEMORY, FERRY_ERROR_UNSUPPORTED, FERRY_ERROR_COMPILE
        enumerator :: FERRY_ERROR_KERNEL, FERRY_ERROR_DEVICE
    end enum
    enum, bind(c)
        enumerator :: FERRY_CPU, FERRY_GPU
    end enum
    enum, bind(c)
        enumerator :: FERRY_DEVICE_MEMORY, FERRY_HOST_MEMORY, FERRY_PINNED_MEMORY
        enumerator :: FERRY_MANAGED_MEMORY
    end enum
    enum, bind(c)
        enumerator :: FERRY_I32, FERRY_U32, FERRY_I64, FERRY_U64, FERRY_F32, FERRY_F64
        enumerator :: FERRY_C32, FERRY_C64
    end enum
    enum, bind(c)
        enumerator :: FERRY_NO_TRANSPOSE, FERRY_TRANSPOSE, FERRY_CONJUGATE_TRANSPOSE
    end enum
    enum, bind(c)
        enumerator :: FERRY_ROW_MAJOR, FERRY_COLUMN_MAJOR
    end enum
    enum, bind(c)
        enumerator :: FERRY_INCLUSIVE, FERRY_EXCLUSIVE
    end enum
    enum, bind(c)
        enumerator :: FERRY_LOWER_BOUND, FERRY_UPPER_BOUND
    end enum
    enum, bind(c)
        enumerator :: FERRY_CG_PLAIN, FERRY_CG_JACOBI
    end enum
    enum, bind(c)
        enumerator :: FERRY_CG_CONVERGED, FERRY_CG_ZERO_B, FERRY_CG_OUT_OF_ITERATIONS
        enumerator :: FERRY_CG_STALLED, FERRY_CG_NOT_POSITIVE_DEFINITE, FERRY_CG_NOT_FINITE
    end enum
end module
