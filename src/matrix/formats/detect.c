/* Tells a file's format from its first bytes. */
#include "matrix/formats/binary_format.h"
#include "matrix/formats/boeing_header.h"
#include "matrix/formats/market_header.h"

#include <byteswap.h>
#include <endian.h>
#include <stdlib.h>
#include <string.h>

enum { HEAD_BYTES = 1 << 20 };

static const char unknown[] = "unknown";

typedef struct {
    size_t length;
    bool is_whole;
    char bytes[HEAD_BYTES + sizeof "\n"];
} file_head;

static int32_t integer_at(const file_head *head, size_t place)
{
    uint32_t bits;
    memcpy(&bits, head->bytes + place * sizeof bits, sizeof bits);
    return (int32_t)le32toh(bits);
}

/* bin has no mark, so its sizes and row offsets have to agree. */
static bool starts_like_bin(const file_head *head)
{
    enum { ROWS, COLS, ENTRIES, OFFSETS };
    size_t integers = head->length / sizeof(int32_t);
    if (integers <= OFFSETS)
        return false;
    int32_t rows = integer_at(head, ROWS), entries = integer_at(head, ENTRIES);
    if (rows < 0 || integer_at(head, COLS) < 0 || entries < 0 || integer_at(head, OFFSETS) != 0)
        return false;
    size_t end = OFFSETS + (size_t)rows + 1;
    for (size_t k = OFFSETS + 1; k < end && k < integers; k++)
        if (integer_at(head, k) < integer_at(head, k - 1) || integer_at(head, k) > entries)
            return false;
    size_t bytes = end * sizeof(int32_t) + (size_t)entries * (sizeof(int32_t) + sizeof(double));
    return head->is_whole ? bytes == head->length : bytes >= head->length;
}

static bool starts_like_bin2(const file_head *head)
{
    uint32_t mark = head->length >= sizeof mark ? (uint32_t)integer_at(head, 0) : 0;
    return mark == FERRY_BIN2_MARK || bswap_32(mark) == FERRY_BIN2_MARK;
}

static bool reach_data(ferry_lines *lines)
{
    while (ferry_at_line_end(lines))
        if (!ferry_lines_advance(lines))
            return false;
    return true;
}

/* A vector may be an array of one row or one column. */
static bool is_market_vector(ferry_lines lines)
{
    lines.cursor = ferry_skip_blanks(lines.cursor + strcspn(lines.cursor, " \t\n"));
    int64_t rows, cols;
    return ferry_take_keyword(&lines, "matrix") && ferry_take_keyword(&lines, "array") &&
           ferry_lines_advance(&lines) && reach_data(&lines) &&
           ferry_take_count(&lines, 0, INT32_MAX, &rows) &&
           ferry_take_count(&lines, 0, INT32_MAX, &cols) && (rows == 1 || cols == 1);
}

/* Uses up the current line. -1 if it holds anything but numbers and a comment. */
static int count_numbers(ferry_lines *lines)
{
    int count = 0;
    for (double number; !ferry_at_line_end(lines); count++)
        if (!ferry_take_real(lines, &number))
            return -1;
    return count;
}

/* Pairs under a comment are more likely a list of edges, or a table, than complex values. */
static bool is_vector(ferry_lines lines)
{
    int most = ferry_at_line_end(&lines) ? 1 : 2, width = 0;
    do {
        int count = count_numbers(&lines);
        if (count < 0 || count > most || (count && width && count != width))
            return false;
        width = count ? count : width;
    } while (ferry_lines_advance(&lines));
    return width > 0;
}

/* The title is any text, so it is the shape that tells. */
static bool is_csr(ferry_lines lines, bool is_whole)
{
    enum { VALUES, COLUMNS, OFFSETS, X, LINES };
    int counts[LINES] = {0};
    int64_t title = lines.number > 1 ? 0 : 1;
    if (title && !ferry_lines_advance(&lines))
        return false;
    do {
        int64_t place = lines.number - 2;
        bool starts_at_zero = *lines.cursor == '0' && ferry_ends_word(lines.cursor[1]);
        if (place >= LINES || (place == OFFSETS && !starts_at_zero) ||
            (counts[place] = count_numbers(&lines)) <= 0)
            return false;
    } while (ferry_lines_advance(&lines));
    return counts[OFFSETS] ? counts[VALUES] == counts[COLUMNS] : !is_whole;
}

static const char *text_format(const file_head *head)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (memchr(head->bytes, 0, head->length))
        return unknown;
    ferry_lines lines = {.next = head->bytes, .end = head->bytes + head->length + 1};
    if (!strncmp(lines.next, byte_order_mark, strlen(byte_order_mark)))
        lines.next += strlen(byte_order_mark);
    if (!ferry_lines_advance(&lines))
        return head->is_whole ? "empty" : unknown;
    if (ferry_at_market_banner(&lines))
        return is_market_vector(lines) ? "vector" : "mtx";
    if (ferry_at_boeing_header(&lines))
        return "rb";
    if (is_vector(lines))
        return "vector";
    return is_csr(lines, head->is_whole) ? "csr" : unknown;
}

/* A line that was cut, or failing that a word, could pass for something that it is not. */
static void end_text(file_head *head)
{
    const char *cut = NULL;
    if (!head->is_whole) {
        cut = memrchr(head->bytes + HEAD_BYTES / 2, '\n', HEAD_BYTES / 2);
        for (const char *at = head->bytes + HEAD_BYTES - 1; !cut && at > head->bytes; at--)
            cut = ferry_is_blank(*at) ? at : NULL;
    }
    if (cut)
        head->length = (size_t)(cut - head->bytes);
    memcpy(head->bytes + head->length, "\n", sizeof "\n");
}

static ferry_status classify(ferry_input *input, file_head *head, const char **format)
{
    head->is_whole = false;
    for (head->length = 0; head->length < HEAD_BYTES && !head->is_whole;) {
        size_t bytes;
        FERRY_TRY(
            ferry_input_read(input, head->bytes + head->length, HEAD_BYTES - head->length, &bytes));
        head->length += bytes;
        head->is_whole = bytes == 0;
    }
    *format = starts_like_bin(head) ? "bin" : starts_like_bin2(head) ? "bin2" : unknown;
    if (*format == unknown) {
        end_text(head);
        *format = text_format(head);
    }
    return FERRY_OK;
}

static ferry_status detect(const char *path, bool decompresses, file_head *head,
                           const char **format)
{
    ferry_input *input;
    FERRY_TRY(decompresses ? ferry_input_open(path, &input) : ferry_input_open_plain(path, &input));
    bool is_archive = ferry_input_is_archive(input);
    ferry_status status = classify(input, head, format);
    ferry_input_close(input);
    if (is_archive)
        *format = "tar";
    return status;
}

ferry_status ferry_matrix_detect_format(const char *path, const char **format)
{
    if (!path || !format)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the path or the place for the format is NULL");
    if (!ferry_input_is_rereadable(path))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: not a regular file", ferry_input_name(path));
    file_head *head = calloc(1, sizeof *head);
    if (!head)
        return ferry_fail(FERRY_ERROR_MEMORY, "%s: out of memory", path);
    /* First as it is, since the row count of a bin file may look like a compressor's mark. */
    ferry_status status = detect(path, false, head, format);
    if (status == FERRY_OK && *format == unknown)
        status = detect(path, true, head, format);
    free(head);
    return status == FERRY_OK ? FERRY_OK : ferry_fail(status, "%s: %s", path, ferry_error());
}
