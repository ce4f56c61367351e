/* Untagged pointers and structs that hold pointers: a device takes them if it has addresses. */
#include "harness/suite.h"
#include "kernels/plain_pointers.h"

TEST(a_struct_parameter_holds_pointers_or_is_refused)
{
    ferry_index n = range_length();
    double *mass = random_whole_doubles(n, 1, 9), *forces = random_whole_doubles(n + 2, -99, 99);
    double *position = random_whole_doubles(2 * n, 1, 99);
    particles all = {twin(mass), twin(position), 2, true};

    bool is_strict = pointers_stand_for_buffers();
    ferry_status status = move_particles(queue, ferry_range(n), all, 3, true, twin(forces));

    if (is_strict) {
        assert_refused(status, FERRY_ERROR_COMPILE, "plain_pointers.c:");
    } else {
        assert_ok(status);
        for (ferry_index i = 0; i < n; i++)
            position[2 * i] -= 2 * mass[i] * (forces[i] + forces[i + 1] + forces[i + 2]);
    }
    assert_twins_agree();
}

TEST(device_memory_holds_pointers_or_is_refused)
{
    enum { WIDTH = 13 };
    ferry_index count = team_count();
    double *values = random_whole_doubles(count + WIDTH, 1, 99), *sums = new_output(double, count);
    particles *rows = new_input(particles, count);
    for (ferry_index row = 0; row < count; row++)
        rows[row].mass = twin(values + count - row);

    ferry_shape shape = ferry_with_scratch(ferry_teams(count, 3), 16 * sizeof(double));
    bool is_strict = pointers_stand_for_buffers();
    ferry_status status = sum_rows_by_address(queue, shape, WIDTH, twin(rows), twin(sums));

    if (is_strict) {
        assert_refused(status, FERRY_ERROR_COMPILE, "plain_pointers.c:");
    } else {
        assert_ok(status);
        for (ferry_index row = 0; row < count; row++) {
            sums[row] = 0;
            for (int j = 0; j < WIDTH; j++)
                sums[row] += values[count - row + j];
        }
    }
    assert_twins_agree();
}

TEST(a_pointer_in_a_struct_may_change_an_input)
{
    if (pointers_stand_for_buffers())
        skip_because("its structs hold no pointers");
    ferry_index n = range_length();
    double *x = random_whole_doubles(n, -99, 99);
    assert_ok(read_after_moving(queue, ferry_range(n), (particles){.position = twin(x)}, twin(x)));
    for (ferry_index i = 0; i < n; i++)
        x[i] = 2 * (x[i] + 1);
    assert_twins_agree();
}
