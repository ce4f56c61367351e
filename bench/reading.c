/* How fast Matrix Market text becomes a matrix, from the page cache, and in how much memory. */
#include "parts.h"

#include "harness/measure.h"
#include "terminal/terminal.h"

#include <ferry/file.h>
#include <ferry/matrix.h>

#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RUNS = 5, LEAST_MB_PER_SECOND = 300, MOST_MEMORY_RATIO = 3 };

static const struct {
    const char *generator, *layout;
    bool by_column, is_pattern; /* the SuiteSparse collection's files are ordered by column */
} cases[] = {
    {"gen:stencil27:70", "ordered by row", false, false},
    {"gen:rmat:19", "ordered by row", false, false},
    {"gen:stencil27:70:rspd", "symmetric, ordered by column", true, false},
    {"gen:mesh:50", "a symmetric pattern, ordered by column", true, true},
};

typedef struct {
    const ferry_matrix *matrix;
    bool is_pattern;
} triangle;

/* A symmetric matrix's upper triangle by row is its lower one by column. */
static void write_by_column(FILE *file, const void *content)
{
    const triangle *lower = content;
    const ferry_matrix *a = lower->matrix;
    fprintf(file, "%%%%MatrixMarket matrix coordinate %s symmetric\n%d %d %d\n",
            lower->is_pattern ? "pattern" : "real", (int)a->rows, (int)a->cols,
            (int)(a->entries + a->rows) / 2);
    for (int row = 0; row < a->rows; row++) {
        for (int64_t i = a->row_offsets[row]; i < a->row_offsets[row + 1]; i++) {
            if (a->columns[i] >= row && lower->is_pattern)
                fprintf(file, "%d %d\n", a->columns[i] + 1, row + 1);
            else if (a->columns[i] >= row)
                fprintf(file, "%d %d %.17g\n", a->columns[i] + 1, row + 1, a->values[i]);
        }
    }
}

/* A figure of /proc/self/status, or NaN. */
static double resident_bytes(const char *label)
{
    double bytes = NAN;
    FILE *file = fopen("/proc/self/status", "r");
    for (char line[256]; file && fgets(line, sizeof line, file);)
        if (strncmp(line, label, strlen(label)) == 0)
            bytes = 1024 * strtod(line + strlen(label), NULL);
    if (file)
        fclose(file);
    return bytes;
}

/* Where the kernel refuses, the earlier peak stands, which can only overstate ours. */
static void forget_peak(void)
{
    malloc_trim(0);
    FILE *file = fopen("/proc/self/clear_refs", "w");
    if (file) {
        fputs("5", file);
        fclose(file);
    }
}

static bool is_same(const ferry_matrix *a, const ferry_matrix *b)
{
    size_t rows = (size_t)a->rows, entries = (size_t)a->entries;
    return a->rows == b->rows && a->cols == b->cols && a->entries == b->entries &&
           !memcmp(a->row_offsets, b->row_offsets, (rows + 1) * sizeof *a->row_offsets) &&
           !memcmp(a->columns, b->columns, entries * sizeof *a->columns) &&
           !memcmp((const char *)a->values, (const char *)b->values, entries * sizeof *a->values);
}

static ferry_status time_reading(const char *path, double text_bytes, const ferry_matrix *expected)
{
    double seconds[RUNS], most_bytes = 0;
    for (int run = 0; run < RUNS; run++) {
        forget_peak();
        double before = resident_bytes("VmRSS:"), start = omp_get_wtime();
        ferry_matrix matrix;
        FERRY_TRY(ferry_matrix_read(path, NULL, &matrix));
        seconds[run] = omp_get_wtime() - start;
        double taken = resident_bytes("VmHWM:") - before;
        most_bytes = taken <= most_bytes ? most_bytes : taken;
        bool is_right = is_same(&matrix, expected);
        ferry_matrix_free(&matrix);
        if (!is_right)
            return ferry_fail(FERRY_ERROR_KERNEL, "the matrix read is not the one written");
    }
    sort_reals(seconds, RUNS);
    int threads = omp_get_max_threads();
    double speed = text_bytes / seconds[RUNS / 2] / 1e6;
    double ratio = most_bytes / (double)(8 * (expected->rows + 1) + 12 * expected->entries);
    printf("    %d thread%s: %.0f MB/s\n", threads, threads == 1 ? "" : "s", speed);
    printf("      %.0f MB/s a core, target at least %d: %s\n", speed / threads, LEAST_MB_PER_SECOND,
           verdict(speed / threads >= LEAST_MB_PER_SECOND));
    printf("      peak memory %.2f times the CSR arrays, target at most %d: %s\n", ratio,
           MOST_MEMORY_RATIO, verdict(ratio <= MOST_MEMORY_RATIO));
    return FERRY_OK;
}

static ferry_status run_case(size_t k, const char *path, ferry_matrix *matrix)
{
    FERRY_TRY(ferry_matrix_read(cases[k].generator, NULL, matrix));
    for (ferry_index i = 0; cases[k].is_pattern && i < matrix->entries; i++)
        matrix->values[i] = 1;
    FERRY_TRY(
        cases[k].by_column
            ? ferry_write_file(path, write_by_column, &(triangle){matrix, cases[k].is_pattern})
            : ferry_matrix_write(path, &(ferry_matrix_write_options){.format = "mtx"}, matrix));
    struct stat file;
    if (stat(path, &file) != 0)
        return ferry_fail(FERRY_ERROR_FILE, "%s has vanished", path);
    printf("  %s, %s: %s\n", cases[k].generator, cases[k].layout,
           format_bytes((double)file.st_size).text);
    int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    ferry_status status = time_reading(path, (double)file.st_size, matrix);
    omp_set_num_threads(threads);
    return status == FERRY_OK && threads > 1 ? time_reading(path, (double)file.st_size, matrix)
                                             : status;
}

ferry_status bench_reading(void)
{
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/ferry-reading-XXXXXX", folder ? folder : P_tmpdir);
    int descriptor = mkstemp(path);
    if (descriptor < 0)
        return ferry_fail(FERRY_ERROR_FILE, "cannot create %s", path);
    close(descriptor);
    ferry_status status = FERRY_OK;
    for (size_t k = 0; k < sizeof cases / sizeof *cases && status == FERRY_OK; k++) {
        ferry_matrix matrix;
        status = run_case(k, path, &matrix);
        ferry_matrix_free(&matrix);
    }
    unlink(path);
    return status;
}
