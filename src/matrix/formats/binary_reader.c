/* Messages name the byte at which the fault lies, counted from 0. */
#include "matrix/formats/binary_format.h"

#include "matrix/formats/own_rows.h"
#include "matrix/text/input.h"

#include <byteswap.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH_ITEMS = 1 << 13 };

typedef struct {
    ferry_input *input;
    long long position; /* of the next byte */
    bool is_swapped;
    int32_t kind;
    const ferry_matrix_read_options *options;
    ferry_own_rows own;
    ferry_list columns, values;
} binary_file;

/* `what` is for the message. */
static ferry_status read_bytes(binary_file *file, const char *what, void *buffer, size_t length)
{
    for (size_t done = 0, bytes; done < length; done += bytes) {
        FERRY_TRY(ferry_input_read(file->input, (char *)buffer + done, length - done, &bytes));
        file->position += (long long)bytes;
        if (bytes == 0)
            return ferry_fail(FERRY_ERROR_FILE, "byte %lld: the file ends within the %s",
                              file->position, what);
    }
    return FERRY_OK;
}

static ferry_status read_integers(binary_file *file, const char *what, int32_t *integers, int count)
{
    FERRY_TRY(read_bytes(file, what, integers, (size_t)count * sizeof *integers));
    for (int i = 0; file->is_swapped && i < count; i++)
        integers[i] = (int32_t)bswap_32((uint32_t)integers[i]);
    return FERRY_OK;
}

/* For an integer that began `back` integers ago. */
static ferry_status refuse_integer(const binary_file *file, int back, const char *what,
                                   long long least, long long most, int32_t found)
{
    long long position = file->position - back * (long long)sizeof found;
    if (least == most)
        return ferry_fail(FERRY_ERROR_FILE, "byte %lld: expected %s of %lld, found %d", position,
                          what, least, found);
    return ferry_fail(FERRY_ERROR_FILE, "byte %lld: expected %s from %lld to %lld, found %d",
                      position, what, least, most, found);
}

static ferry_status read_field(binary_file *file, const char *what, int32_t least, int32_t most,
                               int32_t *field)
{
    FERRY_TRY(read_integers(file, "header", field, 1));
    return *field >= least && *field <= most ? FERRY_OK
                                             : refuse_integer(file, 1, what, least, most, *field);
}

static ferry_status read_preamble(binary_file *file)
{
    int32_t mark = 0, version = 0;
    FERRY_TRY(read_integers(file, "header", &mark, 1));
    file->is_swapped = bswap_32((uint32_t)mark) == FERRY_BIN2_MARK;
    if (mark != FERRY_BIN2_MARK && !file->is_swapped)
        return ferry_fail(FERRY_ERROR_FILE, "byte 0: the mark of a bin2 file, %#x, is missing",
                          (unsigned)FERRY_BIN2_MARK);
    FERRY_TRY(read_field(file, "a version", FERRY_BIN2_VERSION, FERRY_BIN2_VERSION, &version));
    return read_field(file, "a kind of value", FERRY_BIN2_PATTERN, FERRY_BIN2_REAL_PART,
                      &file->kind);
}

static int batch_length(int64_t from, int64_t end)
{
    return end - from < BATCH_ITEMS ? (int)(end - from) : BATCH_ITEMS;
}

static ferry_status read_offsets(binary_file *file)
{
    ferry_list *list = &file->own.offsets;
    const ferry_index rows = file->own.whole.rows, entries = file->own.whole.entries;
    int32_t batch[BATCH_ITEMS] = {0}, previous = 0;
    for (ferry_index row = 0; row <= rows;) {
        int count = batch_length(row, rows + 1);
        FERRY_TRY(
            ferry_check_matrix_memory(file->options, (double)list->count * sizeof(int64_t), NULL));
        FERRY_TRY(ferry_list_reserve(list, list->count + count, rows + 1));
        FERRY_TRY(read_integers(file, "row offsets", batch, count));
        for (int i = 0; i < count; previous = batch[i++], row++) {
            int64_t least = row == rows ? entries : previous, most = row == 0 ? 0 : entries;
            if (batch[i] < least || batch[i] > most)
                return refuse_integer(file, count - i, "a row offset", least, most, batch[i]);
            ferry_offer_offset(&file->own, row, batch[i]);
        }
    }
    return FERRY_OK;
}

typedef ferry_status batch_reader(binary_file *file, void *items, int count);

static ferry_status read_column_batch(binary_file *file, void *items, int count)
{
    int32_t *batch = items, cols = (int32_t)file->own.whole.cols;
    FERRY_TRY(read_integers(file, "columns", batch, count));
    for (int i = 0; i < count; i++)
        if (batch[i] < 0 || batch[i] >= cols)
            return refuse_integer(file, count - i, "a column", 0, cols - 1, batch[i]);
    return FERRY_OK;
}

static ferry_status read_value_batch(binary_file *file, void *items, int count)
{
    double *values = items;
    if (file->kind == FERRY_BIN2_PATTERN) {
        for (int i = 0; i < count; i++)
            values[i] = 1;
    } else if (file->kind == FERRY_BIN2_INTEGER) {
        int32_t integers[BATCH_ITEMS] = {0};
        FERRY_TRY(read_integers(file, "values", integers, count));
        for (int i = 0; i < count; i++)
            values[i] = integers[i];
    } else {
        FERRY_TRY(read_bytes(file, "values", values, (size_t)count * sizeof *values));
        for (int i = 0; file->is_swapped && i < count; i++) {
            uint64_t bits;
            memcpy(&bits, &values[i], sizeof bits);
            bits = bswap_64(bits);
            memcpy(&values[i], &bits, sizeof bits);
        }
    }
    return FERRY_OK;
}

/* The entries of other parts are checked too, so that all parts refuse a bad file alike. */
static ferry_status pass_over(binary_file *file, batch_reader *read_batch, int64_t count)
{
    void *batch = malloc(BATCH_ITEMS * sizeof(double));
    ferry_status status = batch ? FERRY_OK : ferry_fail(FERRY_ERROR_MEMORY, "out of memory");
    for (int64_t done = 0; batch && status == FERRY_OK && done < count; done += BATCH_ITEMS)
        status = read_batch(file, batch, batch_length(done, count));
    free(batch);
    return status;
}

static ferry_status read_array(binary_file *file, batch_reader *read_batch, ferry_list *list)
{
    const int64_t wanted = file->own.end_entry - file->own.first_entry;
    FERRY_TRY(pass_over(file, read_batch, file->own.first_entry));
    for (int count; list->count < wanted; list->count += count) {
        count = batch_length(list->count, wanted);
        FERRY_TRY(ferry_list_reserve(list, list->count + count, wanted));
        FERRY_TRY(
            read_batch(file, (char *)list->items + (size_t)list->count * list->item_bytes, count));
    }
    return pass_over(file, read_batch, file->own.whole.entries - file->own.end_entry);
}

static ferry_status check_memory(const binary_file *file, ferry_matrix sizes)
{
    double bytes = ferry_matrix_bytes((double)sizes.rows, (double)sizes.entries);
    if (ferry_check_matrix_memory(file->options, bytes, &sizes) == FERRY_OK)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_MEMORY, "with %lld rows and %lld entries, %s",
                      (long long)sizes.rows, (long long)sizes.entries, ferry_error());
}

static ferry_status read_content(binary_file *file, bool is_bin2, ferry_matrix_part *part)
{
    int32_t rows = 0, cols = 0, entries = 0;
    if (is_bin2)
        FERRY_TRY(read_preamble(file));
    FERRY_TRY(read_field(file, "a row count", 0, INT32_MAX, &rows));
    FERRY_TRY(read_field(file, "a column count", 0, INT32_MAX, &cols));
    if (!is_bin2 && rows == FERRY_BIN2_MARK && cols == FERRY_BIN2_VERSION)
        return ferry_fail(FERRY_ERROR_FILE, "byte 0: this file has the format bin2, not bin");
    FERRY_TRY(read_field(file, "an entry count", 0, rows && cols ? INT32_MAX : 0, &entries));
    file->own.whole = (ferry_matrix){.rows = rows, .cols = cols, .entries = entries};
    FERRY_TRY(check_memory(file, ferry_average_part(file->own.whole, part->count)));
    FERRY_TRY(read_offsets(file));
    part->all_rows = rows;
    part->own = ferry_own_sizes(&file->own);
    if (part->count > 1)
        FERRY_TRY(check_memory(file, part->own));
    FERRY_TRY(read_array(file, read_column_batch, &file->columns));
    FERRY_TRY(read_array(file, read_value_batch, &file->values));

    char extra;
    size_t bytes;
    FERRY_TRY(ferry_input_read(file->input, &extra, 1, &bytes));
    if (bytes > 0)
        return ferry_fail(FERRY_ERROR_FILE, "byte %lld: the matrix ends here, but the file goes on",
                          file->position);
    return FERRY_OK;
}

static ferry_status read_file(const char *path, bool is_bin2, bool may_be_compressed,
                              const ferry_matrix_read_options *options, ferry_matrix_part *part)
{
    binary_file file = {.is_swapped = !is_bin2 && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__,
                        .kind = FERRY_BIN2_REAL,
                        .options = options,
                        .own = {.part = part, .offsets.item_bytes = sizeof(int64_t)},
                        .columns.item_bytes = sizeof(int32_t),
                        .values.item_bytes = sizeof(double)};
    ferry_matrix *matrix = &part->own;
    ferry_status status = may_be_compressed ? ferry_input_open(path, &file.input)
                                            : ferry_input_open_plain(path, &file.input);
    if (status == FERRY_OK)
        status = read_content(&file, is_bin2, part);
    ferry_input_close(file.input);
    matrix->row_offsets = file.own.offsets.items;
    matrix->columns = file.columns.items;
    matrix->values = file.values.items;
    if (status == FERRY_OK)
        status = ferry_matrix_sort_rows(matrix);
    if (status == FERRY_OK)
        return FERRY_OK;
    return ferry_fail(status, "%s: %s", ferry_input_name(path), ferry_error());
}

ferry_status ferry_read_bin(const char *path, bool is_compressed,
                            const ferry_matrix_read_options *options, ferry_matrix_part *part)
{
    return read_file(path, false, is_compressed, options, part);
}

ferry_status ferry_read_bin2(const char *path, const ferry_matrix_read_options *options,
                             ferry_matrix_part *part)
{
    return read_file(path, true, true, options, part);
}
