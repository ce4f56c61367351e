/* The generators, against their definitions and the statistics that follow from them. */
#include "checks.h"

#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 5 };

static const char *const samples[] = {"gen:stencil27:17", "gen:stencil7:20", "gen:mesh:11",
                                      "gen:banded:12",    "gen:random:13",   "gen:rmat:13"};

static const char *const structured[] = {"gen:tetrahedra:13",
                                         "gen:tetrahedra:13:random",
                                         "gen:elasticity:7:banded",
                                         "gen:saddle:6",
                                         "gen:triangles:70:banded",
                                         "gen:coarse:13",
                                         "gen:roads:30",
                                         "gen:lp:100",
                                         "gen:circuit:5000",
                                         "gen:web:5000"};

static ferry_matrix generate(const char *name)
{
    ferry_matrix matrix;
    assert_ok(try_matrix(name, NULL, NO_LIMIT, &matrix));
    assert_well_formed(&matrix);
    assert_int_equal(matrix.rows, matrix.cols);
    return matrix;
}

static void assert_near(double value, double wanted, double tolerance)
{
    if (!(fabs(value - wanted) <= tolerance))
        fail_msg("%g is not within %g of %g", value, tolerance, wanted);
}

typedef struct {
    int x, y, z;
} point;

static bool touch(point a, point b)
{
    return abs(a.x - b.x) <= 1 && abs(a.y - b.y) <= 1 && abs(a.z - b.z) <= 1;
}

static void check_stencil(int points, int side)
{
    char name[32];
    snprintf(name, sizeof name, "gen:stencil%d:%d:spd", points, side);
    ferry_matrix matrix = generate(name);
    assert_int_equal(matrix.rows, side * side * side);
    for (int row = 0; row < matrix.rows; row++) {
        for (int column = 0; column < matrix.cols; column++) {
            point a = {row % side, row / side % side, row / (side * side)};
            point b = {column % side, column / side % side, column / (side * side)};
            int steps = abs(a.x - b.x) + abs(a.y - b.y) + abs(a.z - b.z);
            const double *value = find_entry(&matrix, row, column);
            assert_int_equal(value != NULL, points == 7 ? steps <= 1 : touch(a, b));
            assert_true(!value || *value == (steps ? -1 : points - 1));
        }
    }
    ferry_matrix_free(&matrix);
}

TEST(stencils_link_exactly_their_neighbours)
{
    for (int side = 1; side <= 5; side++) {
        check_stencil(7, side);
        check_stencil(27, side);
    }
}

TEST(rspd_is_symmetric_and_dominant)
{
    ferry_matrix matrix = generate("gen:stencil27:6:rspd");
    for (int row = 0; row < matrix.rows; row++) {
        double margin = 0;
        for (int64_t i = matrix.row_offsets[row]; i < matrix.row_offsets[row + 1]; i++) {
            const double *mirror = find_entry(&matrix, matrix.columns[i], row);
            assert_true(mirror && *mirror == matrix.values[i]);
            margin += matrix.columns[i] == row ? matrix.values[i] : -fabs(matrix.values[i]);
        }
        assert_near(margin, 1, 0.5);
    }
    assert_true(matrix.values[1] != matrix.values[2]);
    ferry_matrix_free(&matrix);
}

TEST(mesh_has_dense_blocks_between_morton_neighbours)
{
    enum { SIDE = 7, NODES = SIDE * SIDE * SIDE };
    point places[NODES];
    for (int code = 0, node = 0; node < NODES; code++) {
        point place = {0};
        for (int bit = 0; bit < 3; bit++) {
            place.x |= (code >> 3 * bit & 1) << bit;
            place.y |= (code >> (3 * bit + 1) & 1) << bit;
            place.z |= (code >> (3 * bit + 2) & 1) << bit;
        }
        if (place.x < SIDE && place.y < SIDE && place.z < SIDE)
            places[node++] = place;
    }
    ferry_matrix matrix = generate("gen:mesh:7");
    assert_int_equal(matrix.rows, 3 * NODES);
    double candidates = 0, links = 0;
    for (int a = 0; a < NODES; a++) {
        for (int b = 0; b <= a; b++) {
            bool linked = find_entry(&matrix, 3 * b, 3 * a) != NULL;
            for (int i = 0; i < 9; i++)
                assert_int_equal(find_entry(&matrix, 3 * a + i / 3, 3 * b + i % 3) != NULL, linked);
            assert_true(a == b ? linked : !linked || touch(places[a], places[b]));
            candidates += a != b && touch(places[a], places[b]);
            links += a != b && linked;
        }
    }
    assert_near(links / candidates, 0.55, 0.03);
    assert_int_equal(matrix.entries, 9 * (NODES + 2 * (int)links));
    ferry_matrix_free(&matrix);
}

/* Each row has up to `draws` entries, spread evenly over the columns within `reach`. */
static void check_uniform_draws(const char *name, int rows, int draws, int reach)
{
    ferry_matrix matrix = generate(name);
    assert_int_equal(matrix.rows, rows);
    double expected_entries = 0, positions = 0;
    int rows_at_first = 0, rows_at_last = 0;
    for (int row = 0; row < rows; row++) {
        double first = fmax(row - reach, 0), last = fmin(row + reach, rows - 1);
        expected_entries += (last - first + 1) * (1 - pow(1 - 1 / (last - first + 1), draws));
        assert_in_range(matrix.row_offsets[row + 1] - matrix.row_offsets[row], 1, draws);
        for (int64_t i = matrix.row_offsets[row]; i < matrix.row_offsets[row + 1]; i++) {
            assert_true(abs(matrix.columns[i] - row) <= reach);
            positions += (matrix.columns[i] - first) / (last - first);
            rows_at_first += matrix.columns[i] == first;
            rows_at_last += matrix.columns[i] == last;
        }
    }
    assert_true(rows_at_first > 0 && rows_at_last > 0);
    assert_near((double)matrix.entries / expected_entries, 1, 0.002);
    assert_near(positions / (double)matrix.entries, 0.5, 0.005);
    ferry_matrix_free(&matrix);
}

TEST(banded_and_random_draw_uniformly)
{
    check_uniform_draws("gen:banded:12", 4096, 64, 1000);
    check_uniform_draws("gen:random:12", 4096, 16, 4096);
}

/* A place is filled with probability 1 - (1 - p)^draws, where p is a product over its bits. */
TEST(rmat_fills_each_quadrant_at_every_level_as_expected)
{
    enum { SCALE = 10, ROWS = 1 << SCALE };
    static const double chances[] = {0.57, 0.19, 0.19, 0.05};
    double expected[4] = {0}, found[SCALE][4] = {{0}};
    for (int place = 0; place < ROWS * ROWS; place++) {
        double chance = 1;
        for (int level = 0; level < SCALE; level++)
            chance *= chances[place >> 2 * level & 3];
        expected[place & 3] += 1 - pow(1 - chance, 16 * ROWS);
    }
    ferry_matrix matrix = generate("gen:rmat:10");
    assert_int_equal(matrix.rows, ROWS);
    for (int row = 0; row < ROWS; row++)
        for (int64_t i = matrix.row_offsets[row]; i < matrix.row_offsets[row + 1]; i++)
            for (int level = 0; level < SCALE; level++)
                found[level][2 * (row >> level & 1) + (matrix.columns[i] >> level & 1)]++;
    for (int level = 0; level < SCALE; level++)
        for (int quadrant = 0; quadrant < 4; quadrant++)
            assert_near(found[level][quadrant], expected[quadrant], 4 * sqrt(expected[quadrant]));
    ferry_matrix_free(&matrix);
}

TEST(values_are_uniform_around_one)
{
    for (size_t sample = 0; sample < COUNT(samples); sample++) {
        ferry_matrix matrix = generate(samples[sample]);
        double tenths[10] = {0};
        for (int64_t i = 0; i < matrix.entries; i++) {
            assert_true(matrix.values[i] >= 0.5 && matrix.values[i] < 1.5);
            tenths[(int)((matrix.values[i] - 0.5) * 10)]++;
        }
        for (int i = 0; i < 10; i++)
            assert_near(tenths[i] / (double)matrix.entries, 0.1, 0.006);
        ferry_matrix_free(&matrix);
    }
}

TEST(thread_count_changes_nothing)
{
    for (size_t sample = 0; sample < COUNT(samples); sample++) {
        omp_set_num_threads(1);
        ferry_matrix alone = generate(samples[sample]);
        omp_set_num_threads(THREADS);
        ferry_matrix together = generate(samples[sample]);
        assert_same_matrix(&alone, &together);
        ferry_matrix_free(&alone);
        ferry_matrix_free(&together);
    }
}

TEST(real_structure_is_the_same_on_any_threads_and_keeps_the_limit)
{
    for (size_t sample = 0; sample < COUNT(structured); sample++) {
        omp_set_num_threads(1);
        ferry_matrix alone = read_matrix(structured[sample]), together;
        assert_well_formed(&alone);
        size_t bytes = (size_t)(8 * (alone.rows + 1) + 12 * alone.entries);
        omp_set_num_threads(THREADS);
        assert_refused(try_matrix(structured[sample], NULL, bytes - 1, &together),
                       FERRY_ERROR_MEMORY, structured[sample]);
        assert_ok(try_matrix(structured[sample], NULL, bytes + bytes / 3, &together));
        assert_same_matrix(&alone, &together);
        ferry_matrix_free(&alone);
        ferry_matrix_free(&together);
    }
}

/* A small part of a mesh needs the tables of all its points. */
TEST(the_greatest_sizes_are_refused_before_any_table_is_made)
{
    static const char *const names[] = {"gen:tetrahedra:1290", "gen:elasticity:894",
                                        "gen:saddle:812",      "gen:triangles:46340",
                                        "gen:coarse:1290",     "gen:roads:13377"};
    ferry_matrix part;
    for (size_t i = 0; i < COUNT(names); i++)
        assert_refused(try_part(names[i], 5, 1000000, 1 << 30, &part), FERRY_ERROR_MEMORY,
                       "the limit is");
}

TEST(smallest_sizes_are_dense)
{
    static const char *const names[] = {"gen:mesh:1",   "gen:banded:0", "gen:banded:2",
                                        "gen:random:0", "gen:random:1", "gen:rmat:0"};
    for (size_t i = 0; i < COUNT(names); i++) {
        ferry_matrix matrix = generate(names[i]);
        assert_true(matrix.rows > 0 && matrix.entries == matrix.rows * matrix.rows);
        ferry_matrix_free(&matrix);
    }
}

static ferry_status check_and_refuse(const void *context, double bytes, const ferry_matrix *sizes)
{
    const ferry_matrix *made = context;
    assert_true(sizes->rows == made->rows && sizes->cols == made->cols);
    assert_in_range(sizes->entries, made->entries, made->entries + made->entries / 3);
    assert_true(bytes >= (double)(12 * made->entries));
    return ferry_fail(FERRY_ERROR_MEMORY, "no room for more");
}

TEST(the_memory_limit_is_kept_closely)
{
    for (size_t sample = 0; sample < COUNT(samples); sample++) {
        ferry_matrix matrix = generate(samples[sample]);
        size_t bytes = (size_t)(8 * (matrix.rows + 1) + 12 * matrix.entries);
        const ferry_matrix_read_options refusing = {.check_memory = check_and_refuse,
                                                    .context = &matrix};
        assert_refused(ferry_matrix_read(samples[sample], &refusing, &(ferry_matrix){0}),
                       FERRY_ERROR_MEMORY, "no room for more");
        ferry_matrix_free(&matrix);
        assert_refused(try_matrix(samples[sample], NULL, bytes - 1, &matrix), FERRY_ERROR_MEMORY,
                       samples[sample]);
        assert_ok(try_matrix(samples[sample], NULL, bytes + bytes / 4, &matrix));
        ferry_matrix_free(&matrix);
    }
    ferry_matrix matrix;
    assert_refused(try_matrix("gen:stencil27:1290", NULL, 1 << 30, &matrix), FERRY_ERROR_MEMORY,
                   "needs 711622968392 bytes");
}

TEST(bad_names_are_explained)
{
    static const char *const cases[][2] = {
        {"gen:", "one of stencil27, stencil7, mesh, banded, random, rmat"},
        {"gen:stencil:4", "gen:stencil:4: unknown generator"},
        {"gen:mesh", "from 1 to 894"},
        {"gen:mesh:", "from 1 to 894"},
        {"gen:mesh:0", "from 1 to 894"},
        {"gen:stencil7:1291", "from 1 to 1290"},
        {"gen:rmat:31", "from 0 to 30"},
        {"gen:rmat:-1", "from 0 to 30"},
        {"gen:rmat:1e1", "whole number"},
        {"gen:rmat:18446744073709551617", "from 0 to 30"},
        {"gen:rmat:4:spd", "only for a stencil"},
        {"gen:tetrahedra:4:spd", "only :banded or :random"},
        {"gen:web:4:random", "nothing may follow the size"},
        {"gen:lp:8589935", "from 1 to 8589934"},
        {"gen:tiled", "gen:tiled:COUNT:FILE"},
        {"gen:stencil7:4:sdp", "only :spd or :rspd"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        ferry_matrix matrix;
        assert_refused(try_matrix(cases[i][0], NULL, NO_LIMIT, &matrix), FERRY_ERROR_ARGUMENT,
                       cases[i][1]);
    }
}

int main(void)
{
    /* From the start, because LLVM's runtime leaks memory when its team grows. */
    omp_set_num_threads(THREADS);
    return run_cases(NULL);
}
