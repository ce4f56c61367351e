/* The parts of a matrix, against the whole. */
#include "checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static ferry_matrix load_part(const char *source, int number, int count)
{
    ferry_matrix part;
    assert_ok(try_part(source, number, count, NO_LIMIT, &part));
    assert_well_formed(&part);
    return part;
}

static void assert_rows_of(const ferry_matrix *whole, const ferry_matrix *own)
{
    assert_int_equal(own->all_rows, whole->rows);
    assert_int_equal(own->cols, whole->cols);
    assert_int_equal(own->is_complex, whole->is_complex);
    assert_true(own->first_row + own->rows <= whole->rows);
    const int64_t *offsets = whole->row_offsets + own->first_row;
    for (ferry_index row = 0; row <= own->rows; row++)
        assert_int_equal(own->row_offsets[row], offsets[row] - offsets[0]);
    size_t entries = (size_t)own->entries, parts = (size_t)ferry_value_parts(own->is_complex);
    assert_memory_equal(own->columns, whole->columns + offsets[0], entries * sizeof(int32_t));
    assert_memory_equal(own->values, whole->values + parts * (size_t)offsets[0],
                        parts * entries * sizeof(double));
}

/* Gives the entries of the largest part, as a multiple of the mean. */
static double check_parts(const char *source, int count)
{
    ferry_matrix whole = read_matrix(source);
    ferry_index next_row = 0, most = 0;
    for (int number = 0; number < count; number++) {
        ferry_matrix part = load_part(source, number, count);
        assert_int_equal(part.first_row, next_row);
        assert_rows_of(&whole, &part);
        next_row += part.rows;
        most = part.entries > most ? part.entries : most;
        ferry_matrix_free(&part);
    }
    assert_int_equal(next_row, whole.rows);
    double excess = whole.entries ? (double)(most * count) / (double)whole.entries : 1;
    ferry_matrix_free(&whole);
    return excess;
}

static const char *write_as(const char *source, const char *name)
{
    ferry_matrix whole = read_matrix(source);
    const char *path = temporary_path(name);
    assert_ok(ferry_matrix_write(path, NULL, &whole));
    ferry_matrix_free(&whole);
    return path;
}

TEST(generators_split_evenly)
{
    static const struct {
        const char *name;
        double excess;
    } cases[] = {{"gen:stencil27:11", 1.01},
                 {"gen:stencil27:12:rspd", 1.01},
                 {"gen:stencil7:13:spd", 1.01},
                 {"gen:mesh:17", 1.13},
                 {"gen:banded:11", 1.01},
                 {"gen:random:11", 1.01},
                 {"gen:rmat:14", 1.15},
                 {"gen:tetrahedra:12", 1.15},
                 {"gen:elasticity:7:random", 1.1},
                 {"gen:saddle:6:banded", 1.2},
                 {"gen:triangles:40:random", 1.05},
                 {"gen:coarse:11", 1.2},
                 {"gen:roads:20", 1.05},
                 {"gen:lp:200", 1.3},
                 {"gen:circuit:4000", 1.1},
                 {"gen:web:20000", 1.3}};
    for (size_t i = 0; i < COUNT(cases); i++)
        for (int count = 2; count <= 8; count += 3)
            assert_true(check_parts(cases[i].name, count) <= cases[i].excess);
}

TEST(there_may_be_more_parts_than_rows)
{
    static const char *const names[] = {"gen:stencil27:1", "gen:stencil7:2:rspd",
                                        "gen:mesh:2",      "gen:banded:0",
                                        "gen:random:3",    "gen:rmat:0",
                                        "gen:rmat:4",      "gen:elasticity:1",
                                        "gen:saddle:1",    "gen:roads:1",
                                        "gen:lp:2",        "gen:circuit:1",
                                        "gen:circuit:7",   "gen:web:2"};
    for (size_t i = 0; i < COUNT(names); i++)
        check_parts(names[i], 29);
}

TEST(a_tiled_file_splits_evenly)
{
    char name[4096];
    snprintf(name, sizeof name, "gen:tiled:7:%s", write_as("gen:rmat:8", "tile.bin2"));
    assert_true(check_parts(name, 5) < 1.03);
    snprintf(
        name, sizeof name, "gen:tiled:3:%s",
        write_temporary_text("none.mtx", "%%MatrixMarket matrix coordinate real general\n0 2 0\n"));
    check_parts(name, 2);
}

TEST(every_format_splits_evenly)
{
    static const char *const names[] = {"a.mtx", "a.mtx.gz", "a.csr",   "a.csr.zst",
                                        "a.bin", "a.bin2",   "a.bin.gz"};
    for (size_t i = 0; i < COUNT(names); i++)
        assert_true(check_parts(write_as("gen:rmat:12", names[i]), 3) < 1.02);
}

/* Small, with duplicates, empty rows and any shape. */
static const char *write_random_file(uint64_t *seed)
{
    static const char *const symmetries[] = {"general", "symmetric", "skew-symmetric", "hermitian"};
    int symmetry = (int)random_below(seed, 4), rows = (int)random_below(seed, 9);
    int cols = symmetry ? rows : (int)random_below(seed, 9);
    bool is_array = random_below(seed, 3) == 0, is_complex = random_below(seed, 3) == 0;
    int entries = rows && cols ? (int)random_below(seed, 5) * (int)random_below(seed, 9) : 0;
    if (is_array)
        entries = symmetry ? rows * (rows + (symmetry == 2 ? -1 : 1)) / 2 : rows * cols;
    const char *path = temporary_path("random.mtx");
    FILE *file = fopen(path, "w");
    fprintf(file, "%%%%MatrixMarket matrix %s %s %s\n%d %d", is_array ? "array" : "coordinate",
            is_complex ? "complex" : "real", symmetries[symmetry], rows, cols);
    if (!is_array)
        fprintf(file, " %d", entries);
    for (int i = 0; i < entries; i++) {
        fputc('\n', file);
        if (!is_array) {
            int row = 1 + (int)random_below(seed, rows), column = 1 + (int)random_below(seed, cols);
            if (symmetry)
                choose_side(&row, &column);
            fprintf(file, "%d %d ", row, column);
        }
        for (int part = 0; part < ferry_value_parts(is_complex); part++)
            fprintf(file, "%.17g ", random_real(seed) - 0.5);
    }
    assert_int_equal(fclose(file), 0);
    return path;
}

TEST(random_files_split_without_changing_a_bit)
{
    uint64_t seed = 8;
    for (int trial = 0; trial < 120; trial++) {
        const char *path = write_random_file(&seed);
        int count = 2 + (int)random_below(&seed, 9);
        check_parts(path, count);
        ferry_matrix whole = read_matrix(path);
        if (!whole.is_complex) {
            check_parts(write_as(path, "random.csr"), count);
            check_parts(write_as(path, "random.bin2"), count);
        }
        ferry_matrix_free(&whole);
    }
}

TEST(dense_rows_are_counted_again)
{
    const char *path = temporary_path("dense-rows.mtx");
    FILE *file = fopen(path, "w");
    fputs("%%MatrixMarket matrix coordinate pattern general\n600001 100 1600\n", file);
    for (int i = 0; i < 1600; i++)
        fprintf(file, "%d %d\n", 320001 + i % 16, 1 + i / 16);
    assert_int_equal(fclose(file), 0);
    assert_true(check_parts(path, 4) == 1);
}

TEST(the_limit_applies_to_the_share)
{
    const char *const sources[] = {"gen:stencil27:12", write_as("gen:stencil27:12", "a.mtx"),
                                   write_as("gen:stencil27:12", "a.csr"),
                                   write_as("gen:stencil27:12", "a.bin2")};
    const size_t whole_bytes = (size_t)12 * 34 * 34 * 34;
    for (size_t i = 0; i < COUNT(sources); i++) {
        ferry_matrix part;
        assert_ok(try_part(sources[i], 3, 8, whole_bytes / 3, &part));
        ferry_matrix_free(&part);
        assert_refused(try_part(sources[i], 3, 8, whole_bytes / 9, &part), FERRY_ERROR_MEMORY,
                       "the limit is");
    }
}

TEST(parts_of_the_greatest_sizes_are_small)
{
    static const char *const names[] = {
        "gen:stencil27:1290:rspd", "gen:stencil7:1290",      "gen:mesh:894",      "gen:banded:30",
        "gen:random:30",           "gen:circuit:2147483647", "gen:web:2147483647"};
    for (size_t i = 0; i < COUNT(names); i++) {
        ferry_matrix last;
        assert_ok(try_part(names[i], 999999, 1000000, 2 << 20, &last));
        assert_well_formed(&last);
        assert_true(last.rows > 1000 && last.first_row + last.rows == last.all_rows);
        ferry_matrix_free(&last);
    }
}

TEST(what_cannot_be_split_is_refused)
{
    ferry_matrix part;
    assert_refused(try_part("-", 1, 2, NO_LIMIT, &part), FERRY_ERROR_ARGUMENT,
                   "standard input: only a regular file");
    const char *pipe = temporary_path("pipe");
    assert_int_equal(mkfifo(pipe, 0600), 0);
    assert_refused(try_part(pipe, 1, 2, NO_LIMIT, &part), FERRY_ERROR_ARGUMENT,
                   "only a regular file");
    const char *bad = write_temporary_text(
        "bad.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 3 1\n2 2 1\n");
    assert_refused(try_part(bad, 1, 2, NO_LIMIT, &part), FERRY_ERROR_FILE,
                   "bad.mtx:3: expected a column");
    assert_refused(try_part("gen:rmat:3", 2, 2, NO_LIMIT, &part), FERRY_ERROR_ARGUMENT,
                   "no part 2 among 2");
}

int main(void)
{
    return run_cases(NULL);
}
