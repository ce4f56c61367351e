! The shapes of <ferry/shape.h>. They describe a C kernel's loop, so indices start at 0, bounds are
! half-open, and the slowest index comes first.
module ferry_shapes_
    use, intrinsic :: iso_c_binding
    use ferry_constants_
    implicit none

    type, bind(c) :: c_ferry_shape
        integer(c_int) :: rank_ = 0, team_size_ = 0
        type(c_ptr) :: label_ = c_null_ptr
        integer(c_size_t) :: scratch_bytes_ = 0
        integer(c_int16_t) :: lanes_(1 + FERRY_MAX_RANK) = 0_c_int16_t
        integer(c_int16_t) :: iterations_(1 + FERRY_MAX_RANK) = 0_c_int16_t
        integer(c_int) :: registers_ = 0
        logical(c_bool) :: of_teams_ = .false._c_bool, of_scan_ = .false._c_bool
        integer(ferry_index) :: bounds_(2, FERRY_MAX_RANK) = 0
    end type

    ! It holds the label's text, because the caller's string may be a temporary.
    type :: ferry_shape
        private
        type(c_ferry_shape) :: for_c
        logical :: has_label = .false.
        character(128, c_char) :: label
    end type

    interface ferry_range
        module procedure range_32, range_64
    end interface
    interface ferry_bounds
        module procedure bounds_32, bounds_64
    end interface
    interface ferry_teams
        module procedure teams_32, teams_64
    end interface
    interface ferry_with_scratch
        module procedure with_scratch_32, with_scratch_64
    end interface

contains

    ! The result points into `shape`.
    type(c_ferry_shape) function shape_for_c(shape)
        type(ferry_shape), intent(in), target :: shape
        shape_for_c = shape%for_c
        if (shape%has_label) shape_for_c%label_ = c_loc(shape%label(1:1))
    end function

#define FERRY_KIND_ c_int32_t
#define FERRY_RANGE_ range_32
#define FERRY_BOUNDS_ bounds_32
#define FERRY_TEAMS_ teams_32
#define FERRY_WITH_SCRATCH_ with_scratch_32
#include "shapes_typed.inc"

#define FERRY_KIND_ c_int64_t
#define FERRY_RANGE_ range_64
#define FERRY_BOUNDS_ bounds_64
#define FERRY_TEAMS_ teams_64
#define FERRY_WITH_SCRATCH_ with_scratch_64
#include "shapes_typed.inc"

    ! How many numbers there are, and then each. The launch refuses -1.
    pure function block_hint(a, b, c, d, e, f) result(hint)
        integer, intent(in) :: a
        integer, intent(in), optional :: b, c, d, e, f
        integer(c_int16_t) :: hint(1 + FERRY_MAX_RANK)
        type(ferry_shape) :: given
        given = ferry_range(a, b, c, d, e, f)
        associate (numbers => given%for_c%bounds_(2, :))
            hint(1) = int(given%for_c%rank_, c_int16_t)
            hint(2:) = int(merge(numbers, -1_ferry_index, numbers >= 0 .and. numbers <= huge(hint)), &
                           c_int16_t)
        end associate
    end function

    pure type(ferry_shape) function ferry_with_lanes(shape, a, b, c, d, e, f) result(changed)
        type(ferry_shape), intent(in) :: shape
        integer, intent(in) :: a
        integer, intent(in), optional :: b, c, d, e, f
        changed = shape
        changed%for_c%lanes_ = block_hint(a, b, c, d, e, f)
    end function

    pure type(ferry_shape) function ferry_with_iterations(shape, a, b, c, d, e, f) result(changed)
        type(ferry_shape), intent(in) :: shape
        integer, intent(in) :: a
        integer, intent(in), optional :: b, c, d, e, f
        changed = shape
        changed%for_c%iterations_ = block_hint(a, b, c, d, e, f)
    end function

    pure type(ferry_shape) function ferry_with_registers(shape, registers) result(changed)
        type(ferry_shape), intent(in) :: shape
        integer, intent(in) :: registers
        changed = shape
        changed%for_c%registers_ = int(registers, c_int)
    end function

    pure type(ferry_shape) function ferry_with_label(shape, label) result(changed)
        type(ferry_shape), intent(in) :: shape
        character(*), intent(in) :: label
        changed = shape
        changed%has_label = .true.
        changed%label = label(:min(len_trim(label), len(changed%label) - 1))//c_null_char
    end function
end module
