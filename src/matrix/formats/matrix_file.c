/* Chooses the reader or the writer for a file. */
#include "matrix/formats/binary_format.h"
#include "matrix/formats/boeing_format.h"
#include "matrix/formats/boeing_header.h"
#include "matrix/formats/csr_format.h"
#include "matrix/formats/market_header.h"
#include "matrix/formats/matrix_market.h"
#include "matrix/generators/generate.h"
#include "matrix/generators/tiled.h"
#include "matrix/text/endings.h"
#include "matrix/text/input.h"

#include <ferry/device.h>

#include <string.h>

/* The length of `path` without the endings of compressors and archives. */
static size_t unpacked_length(const char *path)
{
    static const char *const endings[] = {".gz", ".xz", ".zst", ".bz2", ".tgz", ".tar"};
    size_t length = strlen(path);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (ferry_has_ending(path, length, endings[i]))
            length -= strlen(endings[i]);
    return length;
}

static const struct {
    const char *ending, *name;
} formats[] = {
    {".mtx", "mtx"}, {".mm", "mtx"}, {".csr", "csr"}, {".bin", "bin"}, {".bin2", "bin2"}};

/* Rutherford-Boeing has many names. They all come to "rb". */
static bool names_boeing(const char *path, const char *format)
{
    if (!format)
        return ferry_has_boeing_ending(path, unpacked_length(path));
    return strcmp(format, "rb") == 0 || strcmp(format, "hb") == 0 ||
           (ferry_starts_with_boeing_type(format) && !format[3]);
}

/* If none is given, the ending decides, and if that names none, `*format` stays NULL. */
static ferry_status choose_format(const char *path, const char **format)
{
    if (names_boeing(path, *format)) {
        *format = "rb";
        return FERRY_OK;
    }
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (*format ? strcmp(*format, formats[i].name) == 0
                    : ferry_has_ending(path, unpacked_length(path), formats[i].ending)) {
            *format = formats[i].name;
            return FERRY_OK;
        }
    }
    if (!*format)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "the format must be mtx, csr, bin or bin2, or for reading rb or hb, not '%s'",
                      *format);
}

/* These two formats show what they are, which serves for pipes and archives too. The expected one
 * gets a file that is neither, to say what is amiss. */
static ferry_status read_market_or_boeing(const char *path, bool expects_boeing,
                                          const ferry_matrix_read_options *options,
                                          ferry_matrix_part *part)
{
    ferry_text text;
    ferry_status status = ferry_text_open(path, &text);
    if (status == FERRY_OK) {
        bool is_boeing = !ferry_at_market_banner(&text.lines) &&
                         (expects_boeing || ferry_at_boeing_header(&text.lines));
        status = is_boeing ? ferry_read_boeing(path, &text, options, part)
                           : ferry_read_matrix_market(path, &text, options, part);
    }
    ferry_text_close(&text);
    return status;
}

static ferry_status read_file(const char *path, const ferry_matrix_read_options *options,
                              ferry_matrix_part *part)
{
    const char *format = options->format;
    FERRY_TRY(choose_format(path, &format));
    /* Each part reads the whole of a file, some of them twice. */
    if (part->count > 1 && !ferry_input_is_rereadable(path))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: only a regular file can be read in parts; save the matrix to one",
                          ferry_input_name(path));
    if (!format || strcmp(format, "mtx") == 0)
        return read_market_or_boeing(path, false, options, part);
    if (strcmp(format, "rb") == 0)
        return read_market_or_boeing(path, true, options, part);
    if (strcmp(format, "csr") == 0)
        return ferry_read_csr(path, options, part);
    if (strcmp(format, "bin2") == 0)
        return ferry_read_bin2(path, options, part);
    return ferry_read_bin(path, unpacked_length(path) < strlen(path), options, part);
}

static ferry_status read_part(const char *source, const ferry_matrix_read_options *options,
                              ferry_matrix_part *part)
{
    if (ferry_is_tiled(source))
        return ferry_tile_part(source, read_file, options, part);
    if (ferry_is_generator(source))
        return ferry_matrix_generate_part(source, options, part);
    return read_file(source, options, part);
}

ferry_status ferry_matrix_read(const char *source, const ferry_matrix_read_options *options,
                               ferry_matrix *matrix)
{
    if (matrix)
        *matrix = (ferry_matrix){0};
    if (!source || !matrix)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the source or the matrix is NULL");
    ferry_matrix_read_options chosen = options ? *options : (ferry_matrix_read_options){0};
    if (!chosen.memory_limit && !chosen.check_memory)
        chosen.memory_limit = ferry_host_memory_bytes(1);
    ferry_matrix_part part = {.number = chosen.part, .count = chosen.parts ? chosen.parts : 1};
    if (part.number < 0 || part.number >= part.count)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "there is no part %d among %d", part.number,
                          part.count);
    ferry_status status = read_part(source, &chosen, &part);
    *matrix = part.own;
    matrix->first_row = part.first_row;
    matrix->all_rows = part.all_rows;
    if (status != FERRY_OK)
        ferry_matrix_free(matrix);
    return status;
}

ferry_status ferry_matrix_output_format(const char *path, const ferry_matrix_write_options *options,
                                        const char **format)
{
    if (!path || !format)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the path or the place for the format is NULL");
    const char *packing = path + unpacked_length(path), *chosen = options ? options->format : NULL;
    if (strcasestr(packing, ".tar") || strcasestr(packing, ".tgz"))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: archives are only read; write a compressed file such as .mtx.gz",
                          path);
    if (!chosen && strcmp(path, "-") == 0)
        chosen = "mtx";
    FERRY_TRY(choose_format(path, &chosen));
    if (!chosen)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: the ending must be .mtx, .csr, .bin or .bin2, which .gz, .xz, .zst "
                          "or .bz2 may follow",
                          path);
    if (strcmp(chosen, "rb") == 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: Rutherford-Boeing files are only read; write mtx, csr, bin or bin2",
                          path);
    if (options && options->is_big_endian && strcmp(chosen, "bin2") != 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: only bin2 can be big-endian, not %s", path,
                          chosen);
    *format = chosen;
    return FERRY_OK;
}

static ferry_status check_arrays(const ferry_matrix *a)
{
    if (a->rows < 0 || a->rows > INT32_MAX || a->cols < 0 || a->cols > INT32_MAX)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "a matrix has 0 to %d rows and columns", INT32_MAX);
    if (!a->row_offsets || (a->entries > 0 && (!a->columns || !a->values)))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the row offsets, columns or values are NULL");
    for (ferry_index row = 0; row <= a->rows; row++) {
        int64_t offset = a->row_offsets[row];
        if ((row ? offset < a->row_offsets[row - 1] : offset != 0) ||
            (row == a->rows && offset != a->entries))
            return ferry_fail(FERRY_ERROR_ARGUMENT,
                              "row_offsets[%lld] is %lld, but they must rise from 0 to %lld",
                              (long long)row, (long long)offset, (long long)a->entries);
    }
    for (ferry_index i = 0; i < a->entries; i++)
        if (a->columns[i] < 0 || a->columns[i] >= a->cols)
            return ferry_fail(FERRY_ERROR_ARGUMENT, "columns[%lld] is %d, but cols is %lld",
                              (long long)i, a->columns[i], (long long)a->cols);
    return FERRY_OK;
}

ferry_status ferry_matrix_write(const char *path, const ferry_matrix_write_options *options,
                                const ferry_matrix *matrix)
{
    if (!path || !matrix)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the path or the matrix is NULL");
    const char *format = "";
    FERRY_TRY(ferry_matrix_output_format(path, options, &format));
    bool is_mtx = strcmp(format, "mtx") == 0, is_csr = strcmp(format, "csr") == 0;
    if (!is_mtx && matrix->is_complex)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                          "%s: %s cannot hold complex values; only mtx can", path, format);
    if (!is_mtx && !is_csr && matrix->entries > INT32_MAX)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                          "%s: %s holds at most %d entries, not %lld; mtx and csr hold any number",
                          path, format, INT32_MAX, (long long)matrix->entries);
    FERRY_TRY(check_arrays(matrix));
    if (is_mtx)
        return ferry_write_matrix_market(path, matrix);
    if (is_csr)
        return ferry_write_csr(path, matrix);
    if (strcmp(format, "bin") == 0)
        return ferry_write_bin(path, matrix);
    return ferry_write_bin2(path, matrix, options && options->is_big_endian);
}
