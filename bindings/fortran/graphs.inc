! Graphs: see docs/graphs.md.
module ferry_graphs_
    use ferry_layouts_
    use ferry_queues_, only: ferry_queue
    implicit none

    type :: ferry_graph
        type(c_ptr) :: handle = c_null_ptr
    end type

    interface
        integer(c_int) function c_begin(queue) bind(c, name="ferry_graph_begin")
            import
            type(c_ptr), value :: queue
        end function
        integer(c_int) function c_end(queue, graph) bind(c, name="ferry_graph_end")
            import
            type(c_ptr), value :: queue
            type(c_ptr), intent(inout) :: graph
        end function
        integer(c_int) function c_replay(graph) bind(c, name="ferry_graph_replay")
            import
            type(c_ptr), value :: graph
        end function
        integer(c_int) function c_set(graph, launch, parameter, value, bytes) &
            bind(c, name="ferry_graph_set")
            import
            type(c_ptr), value :: graph, value
            character(kind=c_char), intent(in) :: launch(*), parameter(*)
            integer(c_size_t), value :: bytes
        end function
        subroutine c_destroy(graph) bind(c, name="ferry_graph_destroy")
            import
            type(c_ptr), value :: graph
        end subroutine
    end interface

contains

    integer(c_int) function ferry_graph_begin(queue) result(status)
        type(ferry_queue), intent(in) :: queue
        status = c_begin(queue%handle)
    end function

    integer(c_int) function ferry_graph_end(queue, graph) result(status)
        type(ferry_queue), intent(in) :: queue
        type(ferry_graph), intent(out) :: graph
        status = c_end(queue%handle, graph%handle)
    end function

    integer(c_int) function ferry_graph_replay(graph) result(status)
        type(ferry_graph), intent(in) :: graph
        status = c_replay(graph%handle)
    end function

    subroutine ferry_graph_destroy(graph)
        type(ferry_graph), intent(inout) :: graph
        call c_destroy(graph%handle)
        graph%handle = c_null_ptr
    end subroutine

    ! A scalar stands for its value, and an array for its address, or with `view` for a view.
    integer(c_int) function set_argument(graph, launch, parameter, value, placed, view) result(status)
        type(ferry_graph), intent(in) :: graph
        character(*), intent(in) :: launch, parameter
        type(*), intent(in), target :: value(..)
        type(layout), intent(in) :: placed
        integer(c_int), intent(in), optional :: view
        character(*), parameter :: role = "ferry_graph_set: the value"
        ! A view is a pointer, extents, strides and one more word.
        integer(ferry_index), target :: words(2 + 2*FERRY_MAX_VIEW_RANK)
        type(c_ptr) :: address
        integer :: n, word_count

        if (rank(value) == 0 .and. .not. present(view)) then
            status = c_set(graph%handle, to_c(launch), to_c(parameter), placed%data, &
                           int(placed%element_bytes, c_size_t))
            return
        end if
        status = FERRY_OK
        words = 0
        if (present(view)) then
            if (view /= FERRY_ROW_MAJOR .and. view /= FERRY_COLUMN_MAJOR) &
                status = refuse("ferry_graph_set: view is not FERRY_ROW_MAJOR or FERRY_COLUMN_MAJOR")
            n = min(placed%rank, FERRY_MAX_VIEW_RANK)
            word_count = 2*n + 2
            call take_view(placed, role, merge(n - 1, 0, view == FERRY_ROW_MAJOR), address, &
                           words(2:n + 1), words(n + 2:2*n + 1), status)
        else
            word_count = 1
            call take_pointer(value, role, address, status)
        end if
        words(1) = transfer(address, words(1))
        if (status == FERRY_OK) status = c_set(graph%handle, to_c(launch), to_c(parameter), &
                                               c_loc(words), word_count*c_sizeof(words(1)))
    end function
end module
