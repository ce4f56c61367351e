#include "head.h"

#include "matrix/formats/binary_format.h"
#include "matrix/formats/market_header.h"
#include "results/parse.h"

#include <byteswap.h>
#include <endian.h>
#include <string.h>

static int32_t integer_at(const file_head *head, size_t place)
{
    uint32_t bits;
    memcpy(&bits, head->bytes + place * sizeof bits, sizeof bits);
    return (int32_t)le32toh(bits);
}

bool starts_like_bin(const file_head *head)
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

static bool starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

static bool reach_data(ferry_lines *lines)
{
    while (ferry_at_line_end(lines))
        if (!ferry_lines_advance(lines))
            return false;
    return true;
}

/* A vector may be an array of one row or one column. */
static file_kind market_kind(ferry_lines lines)
{
    lines.cursor = ferry_skip_blanks(lines.cursor + strcspn(lines.cursor, " \t\n"));
    if (!ferry_take_keyword(&lines, "matrix") || !ferry_take_keyword(&lines, "array"))
        return KIND_MTX;
    int64_t rows, cols;
    bool is_vector = ferry_lines_advance(&lines) && reach_data(&lines) &&
                     ferry_take_count(&lines, 0, INT32_MAX, &rows) &&
                     ferry_take_count(&lines, 0, INT32_MAX, &cols) && (rows == 1 || cols == 1);
    return is_vector ? KIND_VECTOR : KIND_MTX;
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

static bool is_block_file(ferry_lines lines)
{
    if (*lines.cursor != '#' || !memchr(lines.cursor, '=', (size_t)(lines.next - lines.cursor)))
        return false;
    return ferry_lines_advance(&lines) && reach_data(&lines) &&
           (ferry_take_keyword(&lines, "input") || ferry_take_keyword(&lines, "array"));
}

static file_kind kind_of_text(ferry_lines lines, bool is_whole)
{
    const char *text = lines.cursor;
    if (ferry_at_market_banner(&lines))
        return market_kind(lines);
    if (starts_like_results(text))
        return KIND_RESULTS;
    if (starts_with(text, "<!DOCTYPE html>") && strstr(text, "Ferry report</title>"))
        return KIND_REPORT;
    if (starts_with(text, "file,host,date,workload,"))
        return KIND_EXPORT;
    if (is_block_file(lines))
        return KIND_BLOCKS;
    if (is_vector(lines))
        return KIND_VECTOR;
    return is_csr(lines, is_whole) ? KIND_CSR : KIND_OTHER;
}

file_kind kind_of_head(const file_head *head)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (starts_like_bin2(head))
        return KIND_BIN2;
    if (memchr(head->bytes, 0, head->length))
        return KIND_OTHER;
    ferry_lines lines = {.next = head->bytes, .end = head->bytes + head->length + 1};
    if (starts_with(lines.next, byte_order_mark))
        lines.next += strlen(byte_order_mark);
    if (ferry_lines_advance(&lines))
        return kind_of_text(lines, head->is_whole);
    return head->is_whole ? KIND_EMPTY : KIND_OTHER;
}
