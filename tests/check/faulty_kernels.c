#include "faulty_kernels.h"

#define FAULTY(name) FERRY_KERNEL(name, (FERRY_INOUT(double), x))

FAULTY(scratch_without_barrier)
{
    FERRY_SCRATCH(double, tile, LENGTH);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        FERRY_TEAM_FOR(j, 0, LENGTH)
            tile[j] = x[j];
        FERRY_TEAM_FOR(j, 0, LENGTH) /* scratch_without_barrier */
            x[j] = tile[j / 2];
    }
}

FAULTY(memory_without_barrier)
{
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        FERRY_SINGLE x[0] = x[7];
        FERRY_TEAM_FOR(j, 0, LENGTH) /* memory_without_barrier */
            x[j] = 1;
    }
}

FAULTY(group_without_barrier)
{
    FERRY_TEAMS(team) {
        FERRY_GROUPS(row, 0, 2, 8) {
            FERRY_NO_BARRIERS;
            FERRY_GROUP_SINGLE x[row] = 1;
            FERRY_GROUP_FOR(k, 1, 9) /* group_without_barrier */
                x[10 * k + row] = x[row];
        }
    }
}

FAULTY(barrier_in_place_of_a_wait)
{
    FERRY_SCRATCH(double, tile, LENGTH);
    FERRY_TEAMS(team) {
        FERRY_TEAM_FOR(j, 0, LENGTH)
            FERRY_COPY_ASYNC(double, tile + j, x + j);
        FERRY_TEAM_FOR(j, 0, LENGTH) /* barrier_in_place_of_a_wait */
            x[j] = tile[j];
    }
}

FAULTY(newest_copies_are_read)
{
    FERRY_SCRATCH(double, tile, 2);
    FERRY_TEAMS(team) {
        for (int batch = 0; batch < 2; batch++) {
            FERRY_SINGLE FERRY_COPY_ASYNC(double, tile + batch, x + batch);
            FERRY_AWAIT_OLDER_COPIES(1);
        }
        FERRY_SINGLE x[2] = tile[0];
        FERRY_SINGLE x[3] = tile[1]; /* newest_copies_are_read */
    }
}

FERRY_FUNCTION void meet(FERRY_CONTEXT)
{
    FERRY_BARRIER(); /* barrier_in_a_lane_loop */
}

FAULTY(barrier_in_a_lane_loop)
{
    FERRY_TEAMS(team) {
        FERRY_LANES(lane) {
            x[lane] = 1;
            if (lane < 3)
                meet(ferry_context);
        }
    }
}

FERRY_FUNCTION double team_total(FERRY_CONTEXT, FERRY_GLOBAL const double *x)
{
    double sum = 0;
    FERRY_TEAM_REDUCE(j, 0, LENGTH, FERRY_SUM(double, sum)) /* reduction_in_a_single_block */
        sum += x[j];
    return sum;
}

FAULTY(reduction_in_a_single_block)
{
    FERRY_TEAMS(team)
        FERRY_SINGLE x[0] = team_total(ferry_context, x);
}

FAULTY(branch_on_a_private_variable)
{
    FERRY_TEAMS(team) {
        FERRY_PRIVATE(int, chosen);
        FERRY_LANES(lane)
            FERRY_MINE(chosen) = lane < 3;
        if (chosen[0])             // NOLINT(clang-analyzer-core.uninitialized.Branch)
            FERRY_SINGLE x[0] = 1; /* branch_on_a_private_variable */
    }
}

FAULTY(store_at_team_level)
{
    FERRY_TEAMS(team) { /* store_at_team_level */
        x[team] = 1;
    }
}

FAULTY(atomic_at_team_level)
{
    FERRY_TEAMS(team) {
        FERRY_SINGLE x[1] = 0; /* atomic_at_team_level */
        ferry_atomic_add(x, 1);
    }
}

FAULTY(store_at_group_level)
{
    FERRY_TEAMS(team) {
        FERRY_GROUPS(row, 0, 5, 4) /* store_at_group_level */
            x[row] = 1;
    }
}

FAULTY(sum_without_a_reduction)
{
    FERRY_TEAMS(team) {
        double sum = 0;
        FERRY_TEAM_FOR(j, 0, LENGTH) /* sum_without_a_reduction */
            sum += x[j];
        FERRY_SINGLE x[0] = sum;
    }
}

FAULTY(flag_set_by_one_lane)
{
    FERRY_TEAMS(team) {
        bool found = false;
        FERRY_TEAM_FOR(j, 0, LENGTH) { /* flag_set_by_one_lane */
            if (j == 77)
                found = true;
        }
        FERRY_SINGLE x[0] = found;
    }
}

typedef struct {
    double at[5];
} point;

FERRY_FUNCTION point moved(point from, double by)
{
    from.at[4] += by;
    return from;
}

FAULTY(struct_set_in_a_single_block)
{
    FERRY_TEAMS(team) {
        point centre = {{0}};
        FERRY_SINGLE centre = moved(centre, 1); /* struct_set_in_a_single_block */
        FERRY_TEAM_FOR(j, 0, LENGTH)
            x[j] = centre.at[4];
    }
}

FAULTY(group_sum_into_a_team_variable)
{
    FERRY_TEAMS(team) {
        double sum = 0;
        FERRY_GROUPS(row, 0, 5, 4) { /* group_sum_into_a_team_variable */
            FERRY_GROUP_REDUCE(k, 0, 9, FERRY_SUM(double, sum))
                sum += x[k];
        }
        FERRY_SINGLE x[0] = sum;
    }
}

FAULTY(scratch_overrun)
{
    FERRY_SCRATCH(double, tile, LENGTH);
    FERRY_TEAMS(team) {
        FERRY_TEAM_FOR(j, 0, LENGTH) /* scratch_overrun */
            tile[j + 1] = x[j];
    }
}

FAULTY(range_sum_without_a_reduction)
{
    double sum = 0;
    FERRY_FOR(i) { /* range_sum_without_a_reduction */
        sum += x[i];
        x[i] = sum;
    }
}

FAULTY(range_sum_into_memory)
{
    FERRY_FOR(i) /* range_sum_into_memory */
        x[0] += x[i];
}

FAULTY(range_reads_its_neighbour)
{
    FERRY_FOR(i) /* range_reads_its_neighbour */
        x[i] = x[(i + 1) % LENGTH];
}

FAULTY(struct_argument_races)
{
    FERRY_GLOBAL point *points = (FERRY_GLOBAL point *)x;
    FERRY_FOR(i) { /* struct_argument_races */
        if (i < 9)
            points[i].at[0] = moved(points[i + 1], 1).at[0];
    }
}

FAULTY(struct_result_races)
{
    const point origin = {{0}};
    FERRY_FOR(i) /* struct_result_races */
        *(FERRY_GLOBAL point *)x = moved(origin, (double)i);
}

FAULTY(struct_argument_overruns)
{
    FERRY_FOR(i) { /* struct_argument_overruns */
        if (i == 0)
            x[0] = moved(((FERRY_GLOBAL point *)x)[LENGTH / 5], 1).at[0];
    }
}

FAULTY(sum_into_memory_at_team_level)
{
    FERRY_TEAMS(team) { /* sum_into_memory_at_team_level */
        *x += 1;
        FERRY_BARRIER();
    }
}

FAULTY(range_overrun)
{
    FERRY_FOR(i) /* range_overrun */
        x[i + 1] = 1;
}

FAULTY(store_outside_the_loop) /* store_outside_the_loop */
{
    x[0] = 0;
    FERRY_FOR(i)
        ferry_atomic_add(x, 1);
}

typedef FERRY_VECTOR(double, 2) pair;

FAULTY(misaligned_vector)
{
    FERRY_FOR(i) {
        if (i == 3)
            x[0] = FERRY_LOAD(pair, x + i)[0]; /* misaligned_vector */
    }
}

typedef FERRY_VIEW(double, 2) table;

FAULTY(view_index_out_of_range)
{
    table rows = {0};
    ferry_view_wrap(&rows, x, 10, 10);
    FERRY_FOR(i)
        FERRY_AT(rows, i / 11, i % 11) = 1; /* view_index_out_of_range */
}

FERRY_KERNEL(follow_pointer, (holder, held), (FERRY_OUT(double), x))
{
    FERRY_FOR(i) /* follow_pointer */
        x[i] = held.numbers[i];
}

FAULTY(juggle_structs)
{
    point origin = {{0}};
    origin = moved(moved(origin, 1), -1);
    FERRY_TEAMS(team) {
        point steps[2] = {origin, origin};
        steps[team % 2] = moved(steps[team % 2], 1);
        FERRY_TEAM_FOR(j, 0, LENGTH) {
            point mine[2] = {origin, origin};
            mine[j % 2] = moved(steps[team % 2], x[j]);
            x[j] = moved(mine[j % 2], 1).at[4];
        }
        steps[team % 2] = moved(steps[team % 2], 1);
        FERRY_GROUPS(j, 0, LENGTH, 4) {
            point ours[2] = {origin, origin};
            ours[j % 2] = moved(steps[team % 2], x[j]);
            FERRY_GROUP_SINGLE
            {
                point mine[2] = {origin, origin};
                mine[j % 2] = moved(ours[j % 2], 1);
                x[j] = moved(mine[j % 2], 1).at[4];
            }
        }
    }
}

enum { FRAME_PADDING = 512 };

FERRY_KERNEL(fill_frame_in_a_range, (amounts, added), (FERRY_INOUT(double), x))
{
    FERRY_FOR(i) {
        double mine[FRAME_PADDING];
        for (int k = 0; k < FRAME_PADDING; k++)
            mine[k] = added.at[k % LENGTH];
        x[i] += mine[i];
    }
}

FERRY_KERNEL(fill_frame_in_a_team, (double, added), (FERRY_INOUT(double), x))
{
    FERRY_TEAMS(team) {
        FERRY_TEAM_FOR(j, 0, LENGTH) {
            double mine[FRAME_PADDING];
            for (int k = 0; k < FRAME_PADDING; k++)
                mine[k] = added;
            x[j] += mine[j];
        }
    }
}
