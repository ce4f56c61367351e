/* FERRY_FOR over ferry_range and ferry_bounds. */
#include "harness/suite.h"
#include "kernels/ranges.h"

static ferry_status (*const visit_of_rank[])(ferry_queue *, ferry_shape, box, int64_t *) = {
    NULL, visit_1d, visit_2d, visit_3d, visit_4d, visit_5d, visit_6d};

static ferry_shape range_of(int rank, const box *space)
{
    const ferry_index *n = space->extent;
    const ferry_shape shapes[] = {ferry_range(n[0]),
                                  ferry_range(n[0], n[1]),
                                  ferry_range(n[0], n[1], n[2]),
                                  ferry_range(n[0], n[1], n[2], n[3]),
                                  ferry_range(n[0], n[1], n[2], n[3], n[4]),
                                  ferry_range(n[0], n[1], n[2], n[3], n[4], n[5])};
    return shapes[rank - 1];
}

static ferry_shape bounds_of(int rank, const box *space)
{
    const ferry_index *lo = space->first;
    ferry_index hi[MOST_INDICES];
    for (int axis = 0; axis < MOST_INDICES; axis++)
        hi[axis] = lo[axis] + space->extent[axis];
    const ferry_shape shapes[] = {
        ferry_bounds(lo[0], hi[0]),
        ferry_bounds(lo[0], hi[0], lo[1], hi[1]),
        ferry_bounds(lo[0], hi[0], lo[1], hi[1], lo[2], hi[2]),
        ferry_bounds(lo[0], hi[0], lo[1], hi[1], lo[2], hi[2], lo[3], hi[3]),
        ferry_bounds(lo[0], hi[0], lo[1], hi[1], lo[2], hi[2], lo[3], hi[3], lo[4], hi[4]),
        ferry_bounds(lo[0], hi[0], lo[1], hi[1], lo[2], hi[2], lo[3], hi[3], lo[4], hi[4], lo[5],
                     hi[5])};
    return shapes[rank - 1];
}

static void check_box(int rank, box space, ferry_shape shape)
{
    const ferry_index *lo = space.first, *n = space.extent;
    describe_case("rank %d, %ld x %ld x %ld x %ld x %ld x %ld from %ld", rank, n[0], n[1], n[2],
                  n[3], n[4], n[5], lo[0]);
    int64_t *cell = random_int64s(n[0] * n[1] * n[2] * n[3] * n[4] * n[5], 0, 999);
    assert_ok(visit_of_rank[rank](queue, shape, space, twin(cell)));
    for (ferry_index i = lo[0]; i < lo[0] + n[0]; i++)
        for (ferry_index j = lo[1]; j < lo[1] + n[1]; j++)
            for (ferry_index k = lo[2]; k < lo[2] + n[2]; k++)
                for (ferry_index l = lo[3]; l < lo[3] + n[3]; l++)
                    for (ferry_index m = lo[4]; m < lo[4] + n[4]; m++)
                        for (ferry_index o = lo[5]; o < lo[5] + n[5]; o++)
                            *cell++ += 1 + i + 3 * j + 5 * k + 7 * l + 11 * m + 13 * o;
    assert_twins_agree();
    release_arrays();
}

/* A box at the origin, whose extents differ from each other. */
static box small_box(int rank)
{
    static const ferry_index extents[] = {5, 2, 3, 7, 4, 6}, tiny_extents[] = {3, 2, 1, 2, 5, 2};
    box space = {{0}, {1, 1, 1, 1, 1, 1}};
    for (int axis = 0; axis < rank; axis++)
        space.extent[axis] = tiny_run ? tiny_extents[axis] : extents[axis];
    return space;
}

TEST(ranges_visit_each_point_once)
{
    for (int rank = 1; rank <= MOST_INDICES; rank++) {
        box space = small_box(rank);
        check_box(rank, space, range_of(rank, &space));
        for (int axis = 0; axis < rank; axis++)
            space.extent[axis] = 1;
        check_box(rank, space, range_of(rank, &space));
    }
}

/* GPUs allow only 65,535 blocks along some axes, and threads split just one of them easily. */
TEST(any_axis_may_be_the_long_one)
{
    for (int rank = 1; rank <= MOST_INDICES; rank++) {
        for (int axis = 0; axis < rank; axis++) {
            box space = {{0}, {1, 1, 1, 1, 1, 1}};
            space.extent[(axis + 1) % rank] = 2;
            space.extent[axis] = tiny_run ? 37 : range_length();
            check_box(rank, space, range_of(rank, &space));
        }
    }
}

static void check_bounds_near(ferry_index origin)
{
    for (int rank = 1; rank <= MOST_INDICES; rank++) {
        box space = small_box(rank);
        space.extent[rank - 1] = tiny_run ? 5 : rank < MOST_INDICES ? 301 : 37;
        for (int axis = 0; axis < rank; axis++)
            space.first[axis] = origin - random_between(1, space.extent[axis]);
        check_box(rank, space, bounds_of(rank, &space));
    }
}

TEST(bounds_may_be_negative)
{
    check_bounds_near(1000);
    check_bounds_near(0);
    check_bounds_near(-1000);
}

/* Where there is a compiler, each choice of iterations costs a compilation. */
TEST(any_tiles_visit_each_point_once)
{
    static const ferry_index origins[] = {0, 33, -70, INT32_MAX - 200, INT64_C(1) << 40};
    const bool is_brief = tiny_run || (pointers_stand_for_buffers() && is_small_run());
    for (int k = 0; k < (is_brief ? 2 : 20); k++) {
        const int rank = 1 + (k + 1) % MOST_INDICES;
        int lanes[MOST_INDICES], depths[MOST_INDICES];
        box space = small_box(rank);
        space.extent[rank - 1] = tiny_run ? 7 : random_between(1, rank < MOST_INDICES ? 150 : 40);
        for (int axis = rank - 1, lanes_left = 128, depth_left = 12; axis >= 0; axis--) {
            space.first[axis] = origins[random_between(0, k % 2 ? 2 : 4)];
            lanes[axis] = k % 3 == 0 && axis == rank - 1 ? 32 : (int)random_between(1, lanes_left);
            depths[axis] = (int)random_between(1, depth_left < 4 ? depth_left : 4);
            lanes_left /= lanes[axis], depth_left /= depths[axis];
        }
        ferry_shape shape = bounds_of(rank, &space);
        for (int axis = rank; axis < MOST_INDICES; axis++)
            lanes[axis] = depths[axis] = 1;
        shape = ferry_with_block_(shape, true, rank, lanes[0], lanes[1], lanes[2], lanes[3],
                                  lanes[4], lanes[5]);
        check_box(rank, space,
                  ferry_with_block_(shape, false, rank, depths[0], depths[1], depths[2], depths[3],
                                    depths[4], depths[5]));
    }
}

TEST(indices_have_64_bits)
{
    check_bounds_near(INT64_C(1) << 31);
    check_bounds_near(INT64_C(1) << 32);
    check_bounds_near(-(INT64_C(1) << 50));
}

TEST(a_range_may_have_more_than_2_to_the_32_points)
{
    if (tiny_run || is_simulated() || (!full_tests() && device->device_class == FERRY_CPU))
        skip_because("this takes a real GPU, or a CPU and FERRY_TEST_FULL=1");
    int64_t n = (INT64_C(1) << 32) + 15, count = -1, last = -1;
    assert_ok(count_iterations(queue, ferry_range(n), &count, &last));
    assert_int_equal(count, n);
    assert_int_equal(last, n - 1);
}

TEST(an_empty_range_does_nothing)
{
    for (int rank = 1; rank <= MOST_INDICES; rank++) {
        for (int axis = 0; axis < rank; axis++) {
            box space = small_box(rank);
            space.extent[axis] = 0;
            check_box(rank, space, range_of(rank, &space));
            space.first[axis] = -3;
            check_box(rank, space, bounds_of(rank, &space));
        }
    }
}

TEST(continue_ends_an_iteration_and_break_a_plain_loop)
{
    ferry_index columns = 37, rows = range_length() / columns;
    int32_t *x = random_int32s(rows * columns, 0, 8), *out = new_output(int32_t, rows * columns);
    assert_ok(find_lowest_bits(queue, ferry_range(rows, columns), columns, twin(x), twin(out)));
    for (ferry_index i = 0; i < rows * columns; i++)
        if (x[i] != 0)
            out[i] = x[i] & -x[i];
    assert_twins_agree();
}

TEST(a_shape_of_another_rank_fails)
{
    for (int rank = 1; rank <= MOST_INDICES; rank++) {
        int other = rank % MOST_INDICES + 1;
        box space = small_box(other);
        int64_t *cells = new_output(int64_t, 6000);
        ferry_status status =
            visit_of_rank[rank](queue, range_of(other, &space), space, twin(cells));
        assert_refused(finished(status), FERRY_ERROR_KERNEL, "visit_");
        assert_twins_agree();
        check_box(other, space, range_of(other, &space));
    }
    int64_t count, last;
    assert_refused(finished(count_iterations(queue, ferry_range(2, 3), &count, &last)),
                   FERRY_ERROR_KERNEL, "count_iterations");
}
