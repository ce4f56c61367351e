/* The language's parts together, in the three kinds of kernel that it was designed to carry. */
#include "harness/suite.h"
#include "kernels/algorithms.h"

static float *random_matrix(ferry_index count)
{
    float *values = new_input(float, count);
    for (ferry_index i = 0; i < count; i++)
        values[i] = (float)random_between(-9, 9);
    return values;
}

static void check_product(ferry_index rows, ferry_index columns, ferry_index inner)
{
    describe_case("%ld x %ld x %ld", rows, columns, inner);
    float *a = random_matrix(rows * inner), *b = random_matrix(inner * columns);
    float *c = new_output(float, rows *columns);
    ferry_index tiles = (rows + TILE - 1) / TILE * ((columns + TILE - 1) / TILE);
    ferry_shape shape =
        ferry_with_scratch(ferry_teams(tiles, FERRY_AUTO), sizeof(float) * 2 * PANEL);
    assert_ok(multiply_tiles(queue, shape, rows, columns, inner, twin(a), twin(b), twin(c)));
    for (ferry_index i = 0; i < rows; i++) {
        for (ferry_index j = 0; j < columns; j++) {
            c[i * columns + j] = 0;
            for (ferry_index k = 0; k < inner; k++)
                c[i * columns + j] += a[i * inner + k] * b[k * columns + j];
        }
    }
    assert_twins_agree();
}

TEST(tiled_matrix_product)
{
    check_product(1, 1, 1);
    check_product(5, 3, 0);
    check_product(13, 17, 11);
    if (!tiny_run)
        check_product(131, 101, 67);
}

static void check_scan(int team_size)
{
    ferry_index n = range_length(), tile_length = row_length(team_size);
    ferry_index tiles = (n + tile_length - 1) / tile_length;
    int64_t *x = random_int64s(n, -(INT64_C(1) << 40), INT64_C(1) << 40),
            *out = new_output(int64_t, n);
    int32_t *ticket = random_int32s(1, 0, 0),
            *flags = random_int32s(tiles, TILE_PENDING, TILE_PENDING);
    assert_ok(scan_in_one_pass(queue, ferry_teams(tiles, team_size), n, tile_length, twin(x),
                               twin(out), twin(ticket), twin(flags), new_bare(int64_t, 2 * tiles)));
    for (ferry_index i = 0; i < n; i++)
        out[i] = x[i] + (i > 0 ? out[i - 1] : 0);
    for (ferry_index tile = 0; tile < tiles; tile++)
        flags[tile] = TILE_COMPLETE;
    *ticket = (int32_t)tiles;
    assert_twins_agree();
}

TEST(single_pass_scan)
{
    if (under_oclgrind())
        skip_because("Oclgrind does not take a fence as ordering two teams");
    at_team_sizes(check_scan);
}

static void check_sparse_product(int team_size)
{
    enum { COLUMNS = 211, ROWS_PER_TEAM = 37 };
    ferry_index rows = team_count() * ROWS_PER_TEAM - 5;
    int64_t *offsets = new_input(int64_t, rows + 1);
    offsets[0] = 0;
    for (ferry_index row = 0; row < rows; row++)
        offsets[row + 1] = offsets[row] + random_between(0, row % 29 == 3 ? 300 : 10);
    int32_t *columns = random_int32s(offsets[rows], 0, COLUMNS - 1);
    double *values = random_whole_doubles(offsets[rows], -99, 99);
    double *x = random_whole_doubles(COLUMNS, -99, 99), *y = new_output(double, rows);

    assert_ok(multiply_sparse(queue, ferry_teams(team_count(), team_size), rows, ROWS_PER_TEAM,
                              twin(offsets), twin(columns), twin(values), twin(x), twin(y)));

    for (ferry_index row = 0; row < rows; row++) {
        y[row] = 0;
        for (ferry_index k = offsets[row]; k < offsets[row + 1]; k++)
            y[row] += values[k] * x[columns[k]];
    }
    assert_twins_agree();
}

TEST(sparse_product_with_uneven_rows)
{
    at_team_sizes(check_sparse_product);
}
