/* The generators with real structure, against what is known of such matrices. */
#include "checks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ferry_matrix generate(const char *family, int size, const char *order)
{
    char name[64];
    snprintf(name, sizeof name, "gen:%s:%d%s", family, size, order);
    ferry_matrix matrix = read_matrix(name);
    assert_well_formed(&matrix);
    return matrix;
}

#define EACH_ENTRY(a, row, i)                     \
    for (int32_t row = 0; row < (a)->rows; row++) \
        for (int64_t i = (a)->row_offsets[row]; i < (a)->row_offsets[row + 1]; i++)

static int64_t length_of(const ferry_matrix *a, ferry_index row)
{
    return a->row_offsets[row + 1] - a->row_offsets[row];
}

static double share_of_rows(const ferry_matrix *a, int64_t shortest, int64_t longest)
{
    double count = 0;
    for (ferry_index row = 0; row < a->rows; row++)
        count += length_of(a, row) >= shortest && length_of(a, row) <= longest;
    return count / (double)a->rows;
}

static double share_within(const ferry_matrix *a, int distance)
{
    double count = 0;
    EACH_ENTRY(a, row, i)
        count += abs(a->columns[i] - row) <= distance;
    return count / (double)a->entries;
}

static double mean_length(const ferry_matrix *a)
{
    return (double)a->entries / (double)a->rows;
}

#define assert_between(value, least, most) check_between(#value, value, least, most)
static void check_between(const char *name, double value, double least, double most)
{
    if (!(value >= least && value <= most))
        fail_msg("%s is %g, not from %g to %g", name, value, least, most);
}

static void assert_symmetric_pattern(const ferry_matrix *a, bool has_diagonal)
{
    EACH_ENTRY(a, row, i)
        assert_non_null(find_entry(a, a->columns[i], row));
    for (ferry_index row = 0; row < a->rows; row++)
        assert_int_equal(find_entry(a, row, row) != NULL, has_diagonal);
}

enum { LARGEST_CLIQUE = 4 };

/* Counts, by size, the cliques that begin with these `size` rising nodes. */
static void count_cliques(const ferry_matrix *a, int32_t *nodes, int size, int64_t *counts)
{
    counts[size]++;
    const int32_t last = nodes[size - 1];
    for (int64_t i = a->row_offsets[last]; i < a->row_offsets[last + 1] && size < LARGEST_CLIQUE;
         i++) {
        bool joins = a->columns[i] > last;
        for (int k = 0; k < size && joins; k++)
            joins = find_entry(a, nodes[k], a->columns[i]);
        nodes[size] = a->columns[i];
        if (joins)
            count_cliques(a, nodes, size + 1, counts);
    }
}

static void check_triangulation(const char *family, int side, int dimensions)
{
    ferry_matrix a = generate(family, side, "");
    assert_symmetric_pattern(&a, true);
    int64_t counts[LARGEST_CLIQUE + 1] = {0}, squares = (int64_t)(side - 1) * (side - 1);
    for (int32_t node = 0; node < a.rows; node++)
        count_cliques(&a, (int32_t[LARGEST_CLIQUE]){node}, 1, counts);
    if (dimensions == 2) {
        assert_int_equal(counts[1], side * side);
        assert_int_equal(counts[3], 2 * squares);
        assert_int_equal(counts[4], 0);
        assert_int_equal(counts[1] - counts[2] + counts[3], 1);
    } else {
        /* Two tetrahedra share each face but the boundary's. A cube may hold further cliques. */
        const int64_t tetrahedra = 6 * squares * (side - 1), faces = 2 * tetrahedra + 6 * squares;
        assert_int_equal(counts[1], side * side * side);
        assert_int_equal(counts[1] - counts[2] + faces - tetrahedra, 1);
        assert_true(counts[3] >= faces && counts[4] >= tetrahedra);
    }
    ferry_matrix_free(&a);
}

TEST(meshes_obey_eulers_formula)
{
    for (int side = 1; side <= 9; side++) {
        check_triangulation("tetrahedra", side, 3);
        check_triangulation("triangles", 4 * side - 3, 2);
    }
}

TEST(meshes_are_irregular)
{
    ferry_matrix solid = generate("tetrahedra", 24, ""), flat = generate("triangles", 100, "");
    for (int length = 9; length <= 19; length++)
        assert_between(share_of_rows(&solid, length, length), 0.01, 0.15);
    for (int length = 5; length <= 9; length++)
        assert_between(share_of_rows(&flat, length, length), 0.05, 0.35);
    ferry_matrix_free(&solid);
    ferry_matrix_free(&flat);
}

static int compare_colours(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* The sorted colours of Weisfeiler and Leman. If they all differ, they identify the graph. */
static uint64_t *refine_colours(const ferry_matrix *a)
{
    uint64_t *colours = calloc(2 * (size_t)a->rows, sizeof *colours), *old = colours + a->rows;
    assert_non_null(colours);
    for (int round = 0; round < 4; round++) {
        memcpy(old, colours, (size_t)a->rows * sizeof *old);
        EACH_ENTRY(a, row, i)
            colours[row] += random_bits(&(uint64_t){old[a->columns[i]]});
    }
    qsort(colours, (size_t)a->rows, sizeof *colours, compare_colours);
    return colours;
}

/* In a breadth-first order, each node's first neighbour comes no sooner than the one before's. */
static void assert_cuthill_mckee(const ferry_matrix *a)
{
    for (ferry_index row = 2; row < a->rows; row++) {
        int32_t parent = a->columns[a->row_offsets[row]],
                before = a->columns[a->row_offsets[row - 1]];
        assert_true(parent < row && parent >= before);
        assert_true(parent > before || length_of(a, row) >= length_of(a, row - 1));
    }
}

static void check_orders(const char *family, int side)
{
    ferry_matrix a[] = {generate(family, side, ""), generate(family, side, ":banded"),
                        generate(family, side, ":random")};
    uint64_t *natural = refine_colours(a);
    for (ferry_index node = 1; node < a->rows; node++)
        assert_true(natural[node] != natural[node - 1]);
    for (int order = 1; order < 3; order++) {
        uint64_t *colours = refine_colours(&a[order]);
        assert_memory_equal(colours, natural, (size_t)a->rows * sizeof *colours);
        free(colours);
    }
    assert_between(share_within(&a[0], 63), 0.5, 0.95);
    assert_between(share_within(&a[0], 1), 0, 1.3 / mean_length(a));
    assert_cuthill_mckee(&a[1]);
    assert_between(share_within(&a[2], 63), 0, 1.5 / mean_length(a));
    free(natural);
    for (int order = 0; order < 3; order++)
        ferry_matrix_free(&a[order]);
}

TEST(the_orders_renumber_one_graph)
{
    check_orders("tetrahedra", 18);
    check_orders("triangles", 70);
}

TEST(elasticity_and_stokes_have_blocks_on_the_mesh)
{
    static const char *const orders[] = {"", ":banded", ":random"};
    for (size_t k = 0; k < COUNT(orders); k++) {
        ferry_matrix mesh = generate("tetrahedra", 6, orders[k]),
                     solid = generate("elasticity", 6, orders[k]),
                     flow = generate("saddle", 6, orders[k]);
        assert_true(solid.rows == 3 * mesh.rows && solid.entries == 9 * mesh.entries);
        EACH_ENTRY(&solid, row, i)
            assert_non_null(find_entry(&mesh, row / 3, solid.columns[i] / 3));
        assert_true(flow.rows == 4 * mesh.rows && flow.entries == 15 * mesh.entries);
        EACH_ENTRY(&flow, row, i) {
            assert_non_null(find_entry(&mesh, row % mesh.rows, flow.columns[i] % mesh.rows));
            assert_true(row < 3 * mesh.rows || flow.columns[i] < 3 * mesh.rows);
        }
        ferry_matrix_free(&mesh);
        ferry_matrix_free(&solid);
        ferry_matrix_free(&flow);
    }
}

TEST(a_coarse_operator_is_uneven_and_banded)
{
    ferry_matrix a = generate("coarse", 24, "");
    assert_symmetric_pattern(&a, true);
    assert_between(mean_length(&a), 16, 19);
    assert_between(share_of_rows(&a, 6, 50), 0.97, 1);
    assert_between(share_of_rows(&a, 0, 9), 0.05, 0.3);
    assert_between(share_of_rows(&a, 35, 57), 0.01, 0.1);
    assert_between(share_within(&a, 6 * 24 * 24), 0.999, 1);
    ferry_matrix_free(&a);
}

TEST(roads_are_chains_between_junctions)
{
    for (int side = 1; side <= 65; side *= 2) {
        ferry_matrix a = generate("roads", side, "");
        assert_symmetric_pattern(&a, false);
        if (side == 64) {
            assert_between(mean_length(&a), 2.08, 2.12);
            assert_between(share_of_rows(&a, 1, 1), 0.01, 0.05);
            assert_between(share_of_rows(&a, 2, 2), 0.85, 0.93);
            assert_between(share_of_rows(&a, 0, 4), 1, 1);
            assert_between(share_within(&a, 1), 0.75, 0.9);
        }
        ferry_matrix_free(&a);
    }
}

TEST(a_linear_programme_is_wide_and_scattered)
{
    ferry_matrix a = generate("lp", 300, "");
    assert_true(a.rows == 300 && a.cols == 75000);
    assert_between(share_of_rows(&a, 500, 9000), 1, 1);
    for (int length = 540; length < 8000; length *= 2)
        assert_between(share_of_rows(&a, length, 2 * length), 0.17, 0.33);
    double tenths[10] = {0};
    EACH_ENTRY(&a, row, i)
        tenths[10 * a.columns[i] / a.cols] += 1 / (double)a.entries;
    for (int k = 0; k < 10; k++)
        assert_between(tenths[k], 0.097, 0.103);
    ferry_matrix_free(&a);
}

TEST(a_circuit_is_local_but_for_its_supply_nets)
{
    ferry_matrix a = generate("circuit", 50003, "");
    assert_between(mean_length(&a), 6.3, 6.7);
    assert_between(share_within(&a, 600), 0.75, 0.82);
    double share = 0.2;
    for (int32_t row = 0; row < a.rows; row++) {
        assert_non_null(find_entry(&a, row, row));
        if (length_of(&a, row) < 100)
            continue;
        assert_between((double)length_of(&a, row) / (double)a.rows, 0.85 * share, 1.15 * share);
        for (int64_t i = a.row_offsets[row]; i < a.row_offsets[row + 1]; i++)
            assert_true(length_of(&a, a.columns[i]) >= 100 || find_entry(&a, a.columns[i], row));
        share /= 2;
    }
    assert_true(share == 0.2 / 64);
    ferry_matrix_free(&a);
}

TEST(a_web_graph_has_heavy_tails_and_similar_neighbours)
{
    ferry_matrix a = generate("web", 60000, "");
    assert_between(mean_length(&a), 9, 11);
    assert_between(share_of_rows(&a, 0, 0), 0.08, 0.12);
    assert_between(share_of_rows(&a, 100, 5000), 0.001, 0.01);
    assert_between(share_within(&a, 100), 0.5, 0.8);
    int *in_degrees = calloc((size_t)a.cols, sizeof *in_degrees), most = 0;
    assert_non_null(in_degrees);
    double repeated = 0;
    EACH_ENTRY(&a, row, i) {
        repeated += row > 0 && find_entry(&a, row - 1, a.columns[i]);
        most = (int)fmax(most, ++in_degrees[a.columns[i]]);
    }
    assert_between(repeated / (double)a.entries, 0.35, 0.65);
    assert_between(most, 2000, 20000);
    free(in_degrees);
    ferry_matrix_free(&a);
}

static ferry_status try_tiling(const char *count, const char *path, size_t limit,
                               ferry_matrix *matrix)
{
    char name[4096];
    snprintf(name, sizeof name, "gen:tiled:%s:%s", count, path);
    return try_matrix(name, NULL, limit, matrix);
}

static const char tile_text[] = "%%MatrixMarket matrix coordinate complex general\n"
                                "3 5 3\n1 1 1 2\n1 5 3 4\n3 2 5 6\n";

TEST(tiles_keep_their_values_and_touch_their_neighbours)
{
    const char *path = write_temporary_text("a:b.mtx", tile_text);
    ferry_matrix tile = read_matrix(path), a;
    assert_ok(try_tiling("1", path, NO_LIMIT, &a));
    assert_same_matrix(&a, &tile);
    ferry_matrix_free(&a);

    assert_ok(try_tiling("2000", path, NO_LIMIT, &a));
    assert_well_formed(&a);
    assert_true(a.rows == 6000 && a.cols == 10000 && a.is_complex);
    int within = 0;
    EACH_ENTRY(&a, row, i) {
        const int apart = abs(a.columns[i] / 5 - row / 3);
        const double *value = a.values + 2 * i, *own = find_entry(&tile, row % 3, a.columns[i] % 5);
        assert_true(apart ? apart == 1 && fabs(value[0] - 1) <= 0.5 && value[1] == 0
                          : own && value[0] == own[0] && value[1] == own[1]);
        within += !apart;
    }
    assert_int_equal(within, 6000);
    assert_between((double)(a.entries - within) / (double)a.rows, 0.02, 0.04);
    ferry_matrix_free(&a);
    ferry_matrix_free(&tile);
}

TEST(bad_tilings_are_explained)
{
    const char *path = write_temporary_text("tile.mtx", tile_text);
    const char *const cases[][3] = {{"0", path, "from 1 to"},
                                    {"x", path, "gen:tiled:COUNT:FILE"},
                                    {"2147483648", path, "from 1 to"},
                                    {"2", "", "gen:tiled:COUNT:FILE"},
                                    {"2", "-", "only a file"},
                                    {"2", "gen:web:3", "only a file"},
                                    {"500000000", path, "rows or columns"}};
    ferry_matrix a;
    for (size_t k = 0; k < COUNT(cases); k++)
        assert_refused(try_tiling(cases[k][0], cases[k][1], NO_LIMIT, &a), FERRY_ERROR_ARGUMENT,
                       cases[k][2]);
    assert_refused(try_tiling("2", temporary_path("absent.mtx"), NO_LIMIT, &a), FERRY_ERROR_FILE,
                   "absent.mtx");
    assert_refused(try_tiling("400000000", path, 1 << 30, &a), FERRY_ERROR_MEMORY, "the limit is");
}

int main(void)
{
    return run_cases(NULL);
}
