#include "matrix/formats/matrix_file.h"

#include "matrix/formats/binary_format.h"
#include "matrix/formats/csr_format.h"
#include "matrix/formats/matrix_market.h"
#include "matrix/generators/generate.h"
#include "matrix/text/endings.h"
#include "matrix/text/input.h"

#include <string.h>

#define PACKED_ENDINGS ".gz", ".xz", ".zst", ".bz2", ".tgz", ".tar"

const char *const ferry_matrix_endings[] = {PACKED_ENDINGS, ".mtx",  ".mm", ".csr",
                                            ".bin",         ".bin2", NULL};

/* The length of `path` without the endings of compressors and archives. */
static size_t unpacked_length(const char *path)
{
    static const char *const endings[] = {PACKED_ENDINGS};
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

/* If none is given, the ending decides, and if that names none, `*format` stays NULL. */
static ferry_status choose_format(const char *path, const char **format)
{
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (*format ? strcmp(*format, formats[i].name) == 0
                    : ferry_has_ending(path, unpacked_length(path), formats[i].ending)) {
            *format = formats[i].name;
            return FERRY_OK;
        }
    }
    if (!*format)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "the format must be mtx, csr, bin or bin2, not '%s'",
                      *format);
}

/* Each part reads the whole of a file, some of them twice. */
static ferry_status check_rereadable(const char *path)
{
    if (ferry_input_is_rereadable(path))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "%s: only a regular file can be read in parts; save the matrix to one",
                      ferry_input_name(path));
}

static ferry_status read_part(const char *path, const char *format, ferry_matrix_limit limit,
                              ferry_matrix_part *part, double **x)
{
    FERRY_TRY(choose_format(path, &format));
    if (part->count > 1)
        FERRY_TRY(check_rereadable(path));
    if (!format || strcmp(format, "mtx") == 0)
        return ferry_read_matrix_market(path, limit, part);
    if (strcmp(format, "csr") == 0)
        return ferry_read_csr(path, limit, part, x);
    if (strcmp(format, "bin2") == 0)
        return ferry_read_bin2(path, limit, part);
    return ferry_read_bin(path, unpacked_length(path) < strlen(path), limit, part);
}

ferry_status ferry_load_matrix_part(const char *source, const char *format,
                                    ferry_matrix_limit limit, ferry_matrix_part *part, double **x)
{
    *part = (ferry_matrix_part){.number = part->number, .count = part->count};
    if (x)
        *x = NULL;
    if (part->number < 0 || part->number >= part->count)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "there is no part %d among %d", part->number,
                          part->count);
    ferry_status status = ferry_is_generator(source)
                              ? ferry_matrix_generate_part(source, limit, part)
                              : read_part(source, format, limit, part, x);
    if (status != FERRY_OK)
        ferry_matrix_free(&part->own);
    return status;
}

ferry_status ferry_read_matrix(const char *source, const char *format, ferry_matrix_limit limit,
                               ferry_matrix *matrix, double **x)
{
    ferry_matrix_part whole = {.count = 1};
    ferry_status status = ferry_load_matrix_part(source, format, limit, &whole, x);
    *matrix = whole.own;
    return status;
}

static bool names_archive(const char *path)
{
    const char *inner = path + unpacked_length(path);
    return strcasestr(inner, ".tar") || strcasestr(inner, ".tgz");
}

bool ferry_names_matrix(const char *path)
{
    const char *format = NULL;
    return names_archive(path) || (choose_format(path, &format) == FERRY_OK && format);
}

ferry_status ferry_choose_output_format(const char *path, ferry_write_options *options)
{
    if (names_archive(path))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: archives are only read; write a compressed file such as .mtx.gz",
                          path);
    if (!options->format && strcmp(path, "-") == 0)
        options->format = "mtx";
    FERRY_TRY(choose_format(path, &options->format));
    if (!options->format)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: the ending must be .mtx, .csr, .bin or .bin2, which .gz, .xz, .zst "
                          "or .bz2 may follow",
                          path);
    if (options->is_big_endian && strcmp(options->format, "bin2") != 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: only bin2 can be big-endian, not %s", path,
                          options->format);
    return FERRY_OK;
}

ferry_status ferry_write_matrix(const char *path, const ferry_matrix *matrix,
                                ferry_write_options options)
{
    FERRY_TRY(ferry_choose_output_format(path, &options));
    const char *format = options.format ? options.format : "mtx";
    if (strcmp(format, "mtx") == 0)
        return ferry_write_matrix_market(path, matrix);
    if (matrix->is_complex)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                          "%s: %s cannot hold complex values; only mtx can", path, format);
    if (strcmp(format, "csr") == 0)
        return ferry_write_csr(path, matrix, options.x);
    if (matrix->entries > INT32_MAX)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                          "%s: %s holds at most %d entries, not %lld; mtx and csr hold any number",
                          path, format, INT32_MAX, (long long)matrix->entries);
    return strcmp(format, "bin") == 0 ? ferry_write_bin(path, matrix)
                                      : ferry_write_bin2(path, matrix, options.is_big_endian);
}
