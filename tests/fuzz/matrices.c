/* Matrix files and generators. A matrix is well formed, is made of its parts, and is written back
 * without loss. */
#include "fuzz.h"

#include <ferry/file.h>
#include <ferry/matrix.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BANNER "%%MatrixMarket matrix "

static void require_well_formed(const ferry_matrix *matrix)
{
    const int64_t *offsets = matrix->row_offsets;
    REQUIRE(offsets[0] == 0 && offsets[matrix->rows] == matrix->entries);
    for (ferry_index row = 0; row < matrix->rows; row++) {
        REQUIRE(offsets[row] <= offsets[row + 1]);
        for (int64_t i = offsets[row], previous = -1; i < offsets[row + 1]; i++) {
            REQUIRE(previous < matrix->columns[i] && matrix->columns[i] < matrix->cols);
            previous = matrix->columns[i];
        }
    }
}

/* Text has no place for a NaN's payload. */
static void require_rows_of(const ferry_matrix *whole, const ferry_matrix *own)
{
    REQUIRE(own->all_rows == whole->rows && own->first_row + own->rows <= whole->rows);
    REQUIRE(own->cols == whole->cols && own->is_complex == whole->is_complex);
    const int64_t *offsets = whole->row_offsets + own->first_row;
    for (ferry_index row = 0; row <= own->rows; row++)
        REQUIRE(own->row_offsets[row] == offsets[row] - offsets[0]);
    int parts = own->is_complex ? 2 : 1;
    for (int64_t i = 0; i < own->entries * parts; i++) {
        double got = own->values[i], wanted = whole->values[offsets[0] * parts + i];
        REQUIRE(own->columns[i / parts] == whole->columns[offsets[0] + i / parts]);
        REQUIRE(isnan(got) ? isnan(wanted) : got == wanted && !signbit(got) == !signbit(wanted));
    }
}

static void require_parts_of(const ferry_matrix *whole, const char *source, int count)
{
    ferry_index next_row = 0;
    for (int number = 0; number < count; number++) {
        const ferry_matrix_read_options options = {
            .part = number, .parts = count, .memory_limit = SIZE_MAX};
        ferry_matrix part;
        REQUIRE(ferry_matrix_read(source, &options, &part) == FERRY_OK);
        REQUIRE(part.first_row == next_row);
        require_rows_of(whole, &part);
        next_row += part.rows;
        ferry_matrix_free(&part);
    }
    REQUIRE(next_row == whole->rows);
}

static void require_round_trip(const ferry_matrix *whole, const char *name)
{
    const char *path = scratch_path(whole->is_complex || whole->cols > 1000 ? "copy.mtx" : name);
    REQUIRE(ferry_matrix_write(path, NULL, whole) == FERRY_OK);
    require_parts_of(whole, path, 1);
}

/* The size picks one of the costly checks. `twin` must read the same, unless it is NULL. */
static void check_source(const char *source, size_t size, const char *twin)
{
    static const char *const copies[] = {"copy.mtx", "copy.csr", "copy.bin", "copy.bin2"};
    ferry_matrix whole;
    if (!succeeded(ferry_matrix_read(
            source, &(ferry_matrix_read_options){.memory_limit = FUZZ_MEMORY}, &whole))) {
        REQUIRE(!whole.row_offsets && !whole.x);
        return;
    }
    require_well_formed(&whole);
    if (size % 3 == 0 && twin)
        require_parts_of(&whole, twin, 1);
    else if (size % 3 == 1)
        require_round_trip(&whole, copies[size % 4]);
    else
        require_parts_of(&whole, source, 2 + (int)(size % 4));
    ferry_matrix_free(&whole);
}

static bool is_ascii_text(const char *text, size_t size)
{
    for (size_t at = 0; at < size; at++)
        if (text[at] <= 0 || text[at] >= 0x7f || text[at] == '\r')
            return false;
    return true;
}

static void check_text(const char *name, const char *twin_name, const char *text, size_t size)
{
    check_source(scratch_file(name, text, size), size,
                 is_ascii_text(text, size) ? scratch_file_with_crlf(twin_name, text, size) : NULL);
}

static void fuzz_market(const char *text, size_t size)
{
    check_text("a.mtx", "b.mtx", text, size);
}

static void fuzz_boeing(const char *text, size_t size)
{
    check_text("a.rb", "b.rb", text, size);
}

static void fuzz_csr(const char *text, size_t size)
{
    check_text("a.csr", "b.csr", text, size);
}

static void fuzz_bin(const char *bytes, size_t size)
{
    check_source(scratch_file("a.bin", bytes, size), size / 4, NULL);
}

static void fuzz_bin2(const char *bytes, size_t size)
{
    check_source(scratch_file("a.bin2", bytes, size), size / 4, NULL);
}

static void fuzz_generator(const char *text, size_t size)
{
    char name[64];
    snprintf(name, sizeof name, "gen:%s", text);
    /* A tiling with a path could name any file of the machine. */
    if (!strchr(name, '/'))
        check_source(name, size, NULL);
}

/* The text is the tile, and its size gives the count. */
static void fuzz_tiling(const char *text, size_t size)
{
    char name[4096];
    snprintf(name, sizeof name, "gen:tiled:%zu:%s", size % 41,
             scratch_file("tile.mtx", text, size));
    check_source(name, size, NULL);
}

/* Whatever is around the data: compressors and archives. */
static void fuzz_input(const char *bytes, size_t size)
{
    ferry_input *input;
    const char *path = scratch_file("packed", bytes, size), *format;
    succeeded(ferry_matrix_detect_format(path, &format));
    if (!succeeded(ferry_input_open(path, &input)))
        return;
    char piece[4096];
    for (size_t got = 1, total = 0; got && total < FUZZ_MEMORY; total += got) {
        if (!succeeded(ferry_input_read(input, piece, sizeof piece, &got)))
            break;
        REQUIRE(got <= sizeof piece);
    }
    ferry_input_close(input);
}

static void plant_matrix(const char *name, const double values[3], bool is_big_endian)
{
    const ferry_matrix matrix = {
        3, 4, 3, (int64_t[]){0, 2, 2, 3}, (int32_t[]){0, 3, 1}, .values = (double *)values};
    const char *path = scratch_path(name);
    REQUIRE(ferry_matrix_write(path, &(ferry_matrix_write_options){.is_big_endian = is_big_endian},
                               &matrix) == FERRY_OK);
    plant_file(path);
}

static const double kinds[][3] = {{1, 1, 1}, {7, -2, 0}, {0.5, -0.0, 1e300}};

static void plant_bin(void)
{
    plant_matrix("seed.bin", kinds[2], false);
}

static void plant_bin2(void)
{
    for (int k = 0; k < 6; k++)
        plant_matrix("seed.bin2", kinds[k / 2], k % 2);
}

enum { TAR_BLOCK = 512 };

/* A member of five bytes, in two blocks. The checksum is that of a header with blanks for it. */
static void put_member(char *header, const char *name)
{
    enum { SIZE_AT = 124, CHECKSUM_AT = 148 };
    stpcpy(header, name);
    stpcpy(header + SIZE_AT, "00000000005");
    stpcpy(header + CHECKSUM_AT, "        0");
    unsigned sum = 0;
    for (int at = 0; at < TAR_BLOCK; at++)
        sum += (unsigned char)header[at];
    snprintf(header + CHECKSUM_AT, 8, "%06o", sum % 01000000);
    stpcpy(header + TAR_BLOCK, "text\n");
}

static void plant_packed(void)
{
    for (const char *const *name = SEEDS("a.mtx.gz", "a.mtx.xz", "a.mtx.zst", "a.mtx.bz2"); *name;
         name++)
        plant_matrix(*name, kinds[1], false);
    char archive[6][TAR_BLOCK] = {{0}};
    put_member(archive[0], "a/a_b.mtx");
    put_member(archive[2], "a/a.mtx");
    plant_seed(archive, sizeof archive);
    char flat[4][TAR_BLOCK] = {{0}};
    put_member(flat[0], "a.rb");
    plant_seed(flat, sizeof flat);
}

const fuzz_target matrix_targets[] = {
    {"mtx", 800, fuzz_market,
     SEEDS(BANNER "coordinate real general\n% note\n3 4 4\n1 1 4.0\n3 2 -1e3\n1 1 .5\n2 4 inf\n",
           BANNER "coordinate pattern symmetric\n3 3 2\n2 1\n3 3 # last\n",
           BANNER "coordinate real symmetric\n3 3 3\n2 1 1\n\n1 3 2\n1 2 1\n",
           BANNER "coordinate complex hermitian\n2 2 2\n1 1 1 0\n2 1 1.5D+02 -1\n",
           BANNER "array integer skew-symmetric\n3 3\n1\n2\n3\n",
           "\xef\xbb\xbf" BANNER "ARRAY Double General\r\n\r\n2\t1\r\n1\r\n2"),
     NULL},
    {"rb", 500, fuzz_boeing,
     SEEDS(
         "title\n3 1 1 1\nrsa 3 3 4 0\n(4I1) (4I2) (1P,2D9.2)\n1345\n 1 3 2 3\n"
         " 4.00D+00-1.00-100\n 5.00E 01     25.0\n",
         "\n5 1 1 1 1\nCHA 2 2 1 0\n(3I2)(1I2)(2(1X,F4.1))(2F4.1)\nF 1 0\n1 2 2\n2\n1.5 -2\n1 1\n",
         "t\n2 1 1 0\npza 2 2 1\n(1X,3I2) (1I2)\n  1 2 2\n 2\n"),
     NULL},
    {"csr", 500, fuzz_csr,
     SEEDS("title\n5 6 7.5\n2 0 1\n0 2 2 3\n1 2 3\n", "\n\n\n0 0 0\n1\n",
           "t\n\n1 2\n\n0 0\n\n0 2\n\n1\n"),
     NULL},
    {"bin", 500, fuzz_bin, NULL, plant_bin},
    {"bin2", 500, fuzz_bin2, NULL, plant_bin2},
    {"packed", 500, fuzz_input, NULL, plant_packed},
    {"generator", 1000, fuzz_generator,
     SEEDS("stencil27:3:rspd", "stencil7:4:spd", "mesh:2", "banded:3", "random:5", "rmat:6",
           "tetrahedra:3:banded", "elasticity:2", "saddle:2:random", "triangles:5", "coarse:3",
           "roads:3", "lp:2", "circuit:40", "web:90"),
     NULL},
    {"tiled", 200, fuzz_tiling,
     SEEDS(BANNER "coordinate real general\n3 4 2\n1 1 4.0\n3 2 -1e3\n",
           BANNER "coordinate complex hermitian\n2 2 1\n2 1 1 -1\n"),
     NULL},
    {0},
};
