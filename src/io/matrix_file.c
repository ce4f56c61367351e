#include "io/matrix_file.h"

#include "io/binary_format.h"
#include "io/csr_format.h"
#include "io/matrix_market.h"

#include <string.h>

#define PACKED_ENDINGS ".gz", ".xz", ".zst", ".bz2", ".tgz", ".tar"

const char *const ferry_matrix_endings[] = {PACKED_ENDINGS, ".mtx",  ".mm", ".csr",
                                            ".bin",         ".bin2", NULL};

static bool ends_with(const char *path, size_t length, const char *ending)
{
    size_t ending_length = strlen(ending);
    return length > ending_length &&
           strncasecmp(path + length - ending_length, ending, ending_length) == 0;
}

/* The length of `path` without the endings of compressors and archives. */
static size_t unpacked_length(const char *path)
{
    static const char *const endings[] = {PACKED_ENDINGS};
    size_t length = strlen(path);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (ends_with(path, length, endings[i]))
            length -= strlen(endings[i]);
    return length;
}

/* NULL if the ending names none. */
static const char *format_by_ending(const char *path)
{
    static const char *const formats[][2] = {
        {".mtx", "mtx"}, {".mm", "mtx"}, {".csr", "csr"}, {".bin", "bin"}, {".bin2", "bin2"}};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (ends_with(path, unpacked_length(path), formats[i][0]))
            return formats[i][1];
    return NULL;
}

ferry_status ferry_read_matrix(const char *path, const char *format, size_t memory_limit,
                               ferry_matrix *matrix, double **x)
{
    *matrix = (ferry_matrix){0};
    if (x)
        *x = NULL;
    if (!format)
        format = format_by_ending(path);
    if (!format || strcmp(format, "mtx") == 0)
        return ferry_read_matrix_market(path, memory_limit, matrix);
    if (strcmp(format, "csr") == 0)
        return ferry_read_csr(path, memory_limit, matrix, x);
    if (strcmp(format, "bin2") == 0)
        return ferry_read_bin2(path, memory_limit, matrix);
    if (strcmp(format, "bin") == 0)
        return ferry_read_bin(path, unpacked_length(path) < strlen(path), memory_limit, matrix);
    return ferry_fail(FERRY_ERROR_ARGUMENT, "the format must be mtx, csr, bin or bin2, not '%s'",
                      format);
}
