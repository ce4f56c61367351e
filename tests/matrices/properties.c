/* Seeded random files, against a dense matrix that is filled as the file is written. */
#include "checks.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_SIDE = 90 };

typedef enum { GENERAL, SYMMETRIC, SKEW, HERMITIAN } symmetry_kind;

typedef struct {
    int rows, cols;
    symmetry_kind symmetry;
    bool array, pattern, is_complex;
    double value[LARGEST_SIDE][LARGEST_SIDE], imaginary[LARGEST_SIDE][LARGEST_SIDE];
    bool stored[LARGEST_SIDE][LARGEST_SIDE];
} dense_matrix;

static int below(uint64_t *seed, int limit)
{
    return (int)random_below(seed, limit);
}

static void write_entry(FILE *file, dense_matrix *dense, int row, int column, uint64_t *seed)
{
    static const char *const gaps[] = {" ", " ", "\t", "   "};
    static const char *const endings[] = {"\n", "\n", "\r\n", " \n\n", "\n% note\n"};
    double value = dense->pattern ? 1 : 200 * random_real(seed) - 100;
    if (!dense->array)
        fprintf(file, "%d%s%d", row + 1, gaps[below(seed, COUNT(gaps))], column + 1);
    if (!dense->pattern) {
        fputs(gaps[below(seed, COUNT(gaps))], file);
        fprintf(file, below(seed, 2) ? "%.17g" : "%+.20E", value);
    }
    double imaginary = dense->is_complex ? random_real(seed) - 0.5 : 0;
    if (dense->is_complex)
        fprintf(file, " %.17g", imaginary);
    fputs(endings[below(seed, COUNT(endings))], file);

    dense->value[row][column] += value;
    dense->imaginary[row][column] += imaginary;
    dense->stored[row][column] = true;
    if (dense->symmetry != GENERAL && row != column) {
        dense->value[column][row] += dense->symmetry == SKEW ? -value : value;
        dense->imaginary[column][row] += dense->symmetry == SYMMETRIC ? imaginary : -imaginary;
        dense->stored[column][row] = true;
    }
}

static void write_array(FILE *file, dense_matrix *dense, uint64_t *seed)
{
    fprintf(file, "%d %d\n", dense->rows, dense->cols);
    for (int column = 0; column < dense->cols; column++)
        for (int row = 0; row < dense->rows; row++)
            if (dense->symmetry == GENERAL || row > column ||
                (row == column && dense->symmetry != SKEW))
                write_entry(file, dense, row, column, seed);
}

/* A third of the entries crowd into the last row, which so gets long and has many duplicates. */
static void write_coordinates(FILE *file, dense_matrix *dense, int most_entries, uint64_t *seed)
{
    int entries = dense->rows && dense->cols ? below(seed, most_entries) : 0;
    fprintf(file, "%d %d %d\n", dense->rows, dense->cols, entries);
    for (int i = 0; i < entries; i++) {
        int row = below(seed, 3) ? below(seed, dense->rows) : dense->rows - 1;
        int column = below(seed, dense->cols);
        if (dense->symmetry != GENERAL)
            choose_side(&row, &column);
        write_entry(file, dense, row, column, seed);
    }
}

static const char *write_random_file(dense_matrix *dense, int largest_side, int most_entries,
                                     uint64_t *seed)
{
    static const char *const symmetries[] = {"general", "symmetric", "skew-symmetric", "hermitian"};
    *dense = (dense_matrix){.symmetry = (symmetry_kind)below(seed, 4)};
    dense->rows = below(seed, largest_side + 1);
    dense->cols = dense->symmetry == GENERAL ? below(seed, largest_side + 1) : dense->rows;
    dense->array = below(seed, 4) == 0;
    dense->pattern = !dense->array && dense->symmetry < SKEW && below(seed, 4) == 0;
    dense->is_complex = !dense->pattern && below(seed, 3) == 0;

    const char *path = temporary_path("random.mtx");
    remove(path);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file, "%%%%MatrixMarket matrix %s %s %s\n", dense->array ? "array" : "coordinate",
            dense->pattern      ? "pattern"
            : dense->is_complex ? "complex"
                                : "real",
            symmetries[dense->symmetry]);
    if (dense->array)
        write_array(file, dense, seed);
    else
        write_coordinates(file, dense, most_entries, seed);
    assert_int_equal(fclose(file), 0);
    return path;
}

/* Both sum duplicates in the order of the file, so the values agree exactly. */
TEST(random_files_match_the_dense_answer)
{
    static dense_matrix dense;
    uint64_t seed = 3;
    omp_set_num_threads(5);
    for (int trial = 0; trial < (full_tests() ? 3000 : 300); trial++) {
        int largest_side = trial % 3 ? LARGEST_SIDE : 4;
        int most_entries = trial % 20 ? 400 : 80000;
        ferry_matrix matrix =
            read_matrix(write_random_file(&dense, largest_side, most_entries, &seed));
        assert_int_equal(matrix.rows, dense.rows);
        assert_int_equal(matrix.cols, dense.cols);
        assert_int_equal(matrix.is_complex, dense.is_complex);
        for (int row = 0; row < dense.rows; row++) {
            for (int column = 0; column < dense.cols; column++) {
                const double *value = find_entry(&matrix, row, column);
                assert_int_equal(value != NULL, dense.stored[row][column]);
                assert_true(!value || *value == dense.value[row][column]);
                assert_true(!value || !dense.is_complex ||
                            value[1] == dense.imaginary[row][column]);
            }
        }
        ferry_matrix_free(&matrix);
    }
}

TEST(damaged_files_are_well_formed_or_cleanly_refused)
{
    static dense_matrix dense;
    static const char likely[] = "0123456789 \n.-e%";
    uint64_t seed = 4;
    for (int trial = 0; trial < (full_tests() ? 30000 : 1500); trial++) {
        size_t bytes;
        char *text = read_whole_file(write_random_file(&dense, 5, 12, &seed), &bytes);
        char byte = (char)(trial % 2 ? below(&seed, 256) : likely[below(&seed, sizeof likely)]);
        text[below(&seed, (int)bytes)] = byte;
        if (trial % 5 == 0)
            bytes = (size_t)below(&seed, (int)bytes);
        const char *path = write_temporary("damaged.mtx", text, bytes);
        free(text);

        ferry_matrix matrix;
        if (try_matrix(path, "mtx", 1 << 20, &matrix) == FERRY_OK) {
            assert_well_formed(&matrix);
        } else {
            assert_contains(ferry_error(), "damaged.mtx:");
            for (const char *letter = ferry_error(); *letter; letter++)
                assert_in_range(*letter, ' ', '~');
        }
        ferry_matrix_free(&matrix);
        remove(path);
    }
}

int main(void)
{
    return run_cases(NULL);
}
