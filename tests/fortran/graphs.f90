module graph_tests
    use checks
    use test_kernels
    implicit none
    private
    public :: test_graphs

contains

    subroutine test_graphs()
        call set_values_and_pointers()
        call set_views()
    end subroutine

    subroutine set_values_and_pointers()
        real(c_float), pointer :: x(:), y(:, :)
        real(c_float) :: found(4, 2)
        type(ferry_graph) :: graph
        character(20) :: label
        label = "second"
        call ferry_check(ferry_allocate(queue, x, 4))
        call ferry_check(ferry_allocate(queue, y, [4, 2]))
        call ferry_check(ferry_fill(queue, x, 1.0))
        call ferry_check(ferry_fill(queue, y, 0.0))
        call ferry_check(ferry_graph_begin(queue))
        call ferry_check(axpy(queue, ferry_range(4), 1.0, x, y(:, 1)))
        call ferry_check(axpy(queue, ferry_with_label(ferry_range(4), label), 10.0, x, y(:, 1)))
        call ferry_check(ferry_graph_end(queue, graph))
        call ferry_check(ferry_graph_replay(graph))
        call ferry_check(ferry_graph_set(graph, label, "a", 100.0))
        call ferry_check(ferry_graph_set(graph, label, "y", y(:, 2)))
        call ferry_check(ferry_graph_replay(graph))
        call ferry_check(ferry_copy(queue, found, y))
        call expect(all(found(:, 1) == 12) .and. all(found(:, 2) == 100), "a labelled launch is changed")
        call expect_refusal(ferry_graph_set(graph, label, "a", 1.0_c_double), "bytes")
        call expect_refusal(ferry_free(queue, x), "graph")
        call expect(associated(x), "a pointer that was not freed is kept")
        call ferry_graph_destroy(graph)
        call ferry_check(ferry_free(queue, x))
        call ferry_check(ferry_free(queue, y))
    end subroutine

    subroutine set_views()
        real(c_double), pointer :: total(:, :), a(:, :)
        real(c_double) :: given(5, 6), expected(3, 2)
        type(extreme), volatile :: highest
        integer(c_int64_t), volatile :: counts(1)
        type(ferry_graph) :: graph
        given = numbers(5, 6, 8)
        call upload(given, a)
        call upload(numbers(3, 2, 9), total)
        call ferry_check(ferry_graph_begin(queue))
        call ferry_check(combine(queue, ferry_range(2, 3), total, a, a))
        call ferry_check(survey(queue, ferry_range(6), total, counts, highest))
        call ferry_check(ferry_graph_end(queue, graph))
        call ferry_check(ferry_graph_set(graph, "combine", "a", a(2:4, 3:5:2), FERRY_ROW_MAJOR))
        call ferry_check(ferry_graph_set(graph, "combine", "A", a(3:, 5:), FERRY_COLUMN_MAJOR))
        call ferry_check(ferry_graph_replay(graph))
        expected = given(2:4, 3:5:2) + 100*given(3:, 5:)
        call expect(all(downloaded(total) == expected), "a graph's views are changed")
        call expect(highest%value == maxval(expected), "a replay stores a result on the host")
        call ferry_graph_destroy(graph)
        call ferry_check(ferry_free(queue, total))
        call ferry_check(ferry_free(queue, a))
    end subroutine
end module
