#include "matrix/formats/binary_format.h"

#include <ferry/file.h>

#include <endian.h>
#include <math.h>
#include <string.h>

typedef struct {
    const ferry_matrix *matrix;
    bool is_bin2, is_big_endian;
    ferry_bin2_kind kind;
} binary_job;

typedef struct {
    FILE *file;
    bool is_big_endian;
    size_t filled;
    char bytes[1 << 16];
} byte_sink;

static void flush(byte_sink *sink)
{
    if (!ferror(sink->file))
        fwrite(sink->bytes, 1, sink->filled, sink->file);
    sink->filled = 0;
}

static void put_bytes(byte_sink *sink, const void *bytes, size_t count)
{
    if (sink->filled + count > sizeof sink->bytes)
        flush(sink);
    memcpy(sink->bytes + sink->filled, bytes, count);
    sink->filled += count;
}

static void put_integer(byte_sink *sink, int64_t integer)
{
    uint32_t bits = sink->is_big_endian ? htobe32((uint32_t)integer) : htole32((uint32_t)integer);
    put_bytes(sink, &bits, sizeof bits);
}

static void put_real(byte_sink *sink, double real)
{
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    bits = sink->is_big_endian ? htobe64(bits) : htole64(bits);
    put_bytes(sink, &bits, sizeof bits);
}

static void write_content(FILE *file, const void *content)
{
    const binary_job *job = content;
    const ferry_matrix *matrix = job->matrix;
    byte_sink sink = {.file = file, .is_big_endian = job->is_big_endian};
    if (job->is_bin2) {
        put_integer(&sink, FERRY_BIN2_MARK);
        put_integer(&sink, FERRY_BIN2_VERSION);
        put_integer(&sink, job->kind);
    }
    put_integer(&sink, matrix->rows);
    put_integer(&sink, matrix->cols);
    put_integer(&sink, matrix->entries);
    for (ferry_index row = 0; row <= matrix->rows; row++)
        put_integer(&sink, matrix->row_offsets[row]);
    for (ferry_index i = 0; i < matrix->entries; i++)
        put_integer(&sink, matrix->columns[i]);
    for (ferry_index i = 0; job->kind != FERRY_BIN2_PATTERN && i < matrix->entries; i++) {
        if (job->kind == FERRY_BIN2_INTEGER)
            put_integer(&sink, (int64_t)matrix->values[i]);
        else
            put_real(&sink, matrix->values[i]);
    }
    flush(&sink);
}

static ferry_bin2_kind smallest_kind(const ferry_matrix *matrix)
{
    bool all_ones = true;
    for (ferry_index i = 0; i < matrix->entries; i++) {
        double value = matrix->values[i];
        bool is_integer = value >= INT32_MIN && value <= INT32_MAX && value == (int32_t)value;
        if (!is_integer || (value == 0 && signbit(value)))
            return FERRY_BIN2_REAL;
        all_ones &= value == 1;
    }
    return all_ones ? FERRY_BIN2_PATTERN : FERRY_BIN2_INTEGER;
}

ferry_status ferry_write_bin(const char *path, const ferry_matrix *matrix)
{
    return ferry_write_file(path, write_content, &(binary_job){matrix, .kind = FERRY_BIN2_REAL});
}

ferry_status ferry_write_bin2(const char *path, const ferry_matrix *matrix, bool is_big_endian)
{
    return ferry_write_file(path, write_content,
                            &(binary_job){matrix, true, is_big_endian, smallest_kind(matrix)});
}
