! Queues, their devices and events, and regions for profilers.
module ferry_queues_
    use, intrinsic :: iso_c_binding
    use ferry_constants_
    use ferry_status_
    implicit none

    type :: ferry_queue
        type(c_ptr) :: handle = c_null_ptr ! C's ferry_queue *
    end type

    type :: ferry_event
        type(c_ptr) :: handle = c_null_ptr
    end type

    type :: ferry_device
        character(:), allocatable :: name, backend, model, driver, target
        integer(c_int) :: device_class = FERRY_CPU
        integer(c_int) :: compute_units = 0, group_width = 0, max_team_size = 0
        integer(c_size_t) :: max_scratch_bytes = 0, memory_bytes = 0, max_allocation_bytes = 0
        integer(c_size_t) :: cache_bytes = 0
        logical :: uses_host_memory = .false., has_pinned_memory = .false.
        logical :: has_managed_memory = .false.
    end type

    type, bind(c) :: c_ferry_device
        type(c_ptr) :: name, backend, model, driver, target
        integer(c_int) :: device_class, compute_units, group_width, max_team_size
        integer(c_size_t) :: max_scratch_bytes, memory_bytes, max_allocation_bytes, cache_bytes
        logical(c_bool) :: uses_host_memory, has_pinned_memory, has_managed_memory
        integer(c_int) :: memory_clock_khz, memory_bus_bits
    end type

    interface
        integer(c_int) function c_open(device, queue) bind(c, name="ferry_open")
            import
            character(kind=c_char), intent(in) :: device(*)
            type(c_ptr), intent(inout) :: queue
        end function
        integer(c_int) function c_close(queue) bind(c, name="ferry_close")
            import
            type(c_ptr), value :: queue
        end function
        integer(c_int) function c_wait(queue) bind(c, name="ferry_wait")
            import
            type(c_ptr), value :: queue
        end function
        type(c_ptr) function c_queue_device(queue) bind(c, name="ferry_queue_device")
            import
            type(c_ptr), value :: queue
        end function
        integer(c_int) function c_native_stream(queue, stream) bind(c, name="ferry_native_stream")
            import
            type(c_ptr), value :: queue
            type(c_ptr), intent(out) :: stream
        end function
        integer(c_int) function c_event_create(queue, event) bind(c, name="ferry_event_create")
            import
            type(c_ptr), value :: queue
            type(c_ptr), intent(inout) :: event
        end function
        subroutine c_event_destroy(event) bind(c, name="ferry_event_destroy")
            import
            type(c_ptr), value :: event
        end subroutine
        integer(c_int) function c_event_record(queue, event) bind(c, name="ferry_event_record")
            import
            type(c_ptr), value :: queue, event
        end function
        integer(c_int) function c_event_wait(event) bind(c, name="ferry_event_wait")
            import
            type(c_ptr), value :: event
        end function
        integer(c_int) function c_event_seconds(start, stop, seconds) &
            bind(c, name="ferry_event_seconds")
            import
            type(c_ptr), value :: start, stop
            real(c_double), intent(out) :: seconds
        end function
        integer(c_int) function c_queue_after(queue, event) bind(c, name="ferry_queue_after")
            import
            type(c_ptr), value :: queue, event
        end function
        subroutine c_push_region(name) bind(c, name="ferry_push_region")
            import
            character(kind=c_char), intent(in) :: name(*)
        end subroutine
        subroutine ferry_pop_region() bind(c, name="ferry_pop_region")
        end subroutine
    end interface

contains

    integer(c_int) function ferry_open(device, queue) result(status)
        character(*), intent(in) :: device
        type(ferry_queue), intent(out) :: queue
        status = c_open(to_c(device), queue%handle)
    end function

    integer(c_int) function ferry_close(queue) result(status)
        type(ferry_queue), intent(inout) :: queue
        status = c_close(queue%handle)
        queue%handle = c_null_ptr
    end function

    integer(c_int) function ferry_wait(queue) result(status)
        type(ferry_queue), intent(in) :: queue
        status = c_wait(queue%handle)
    end function

    ! A queue that is not open gives empty names.
    type(ferry_device) function ferry_queue_device(queue) result(device)
        type(ferry_queue), intent(in) :: queue
        type(c_ferry_device), pointer :: found
        if (.not. c_associated(queue%handle)) then
            device = ferry_device("", "", "", "", "")
            return
        end if
        call c_f_pointer(c_queue_device(queue%handle), found)
        device%name = from_c(found%name)
        device%backend = from_c(found%backend)
        device%model = from_c(found%model)
        device%driver = from_c(found%driver)
        device%target = from_c(found%target)
        device%device_class = found%device_class
        device%compute_units = found%compute_units
        device%group_width = found%group_width
        device%max_team_size = found%max_team_size
        device%max_scratch_bytes = found%max_scratch_bytes
        device%memory_bytes = found%memory_bytes
        device%max_allocation_bytes = found%max_allocation_bytes
        device%cache_bytes = found%cache_bytes
        device%uses_host_memory = found%uses_host_memory
        device%has_pinned_memory = found%has_pinned_memory
        device%has_managed_memory = found%has_managed_memory
    end function

    integer(c_int) function ferry_native_stream(queue, stream) result(status)
        type(ferry_queue), intent(in) :: queue
        type(c_ptr), intent(out) :: stream
        status = c_native_stream(queue%handle, stream)
    end function

    integer(c_int) function ferry_event_create(queue, event) result(status)
        type(ferry_queue), intent(in) :: queue
        type(ferry_event), intent(out) :: event
        status = c_event_create(queue%handle, event%handle)
    end function

    subroutine ferry_event_destroy(event)
        type(ferry_event), intent(inout) :: event
        call c_event_destroy(event%handle)
        event%handle = c_null_ptr
    end subroutine

    integer(c_int) function ferry_event_record(queue, event) result(status)
        type(ferry_queue), intent(in) :: queue
        type(ferry_event), intent(in) :: event
        status = c_event_record(queue%handle, event%handle)
    end function

    integer(c_int) function ferry_event_wait(event) result(status)
        type(ferry_event), intent(in) :: event
        status = c_event_wait(event%handle)
    end function

    integer(c_int) function ferry_event_seconds(start, stop, seconds) result(status)
        type(ferry_event), intent(in) :: start, stop
        real(c_double), intent(out) :: seconds
        status = c_event_seconds(start%handle, stop%handle, seconds)
    end function

    integer(c_int) function ferry_queue_after(queue, event) result(status)
        type(ferry_queue), intent(in) :: queue
        type(ferry_event), intent(in) :: event
        status = c_queue_after(queue%handle, event%handle)
    end function

    subroutine ferry_push_region(name)
        character(*), intent(in) :: name
        call c_push_region(to_c(name))
    end subroutine
end module
