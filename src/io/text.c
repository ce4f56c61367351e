#include "io/text.h"

#include <stdlib.h>
#include <string.h>

/* A block stays in cache. Lines are limited so that a file without any cannot fill the memory. */
enum { BLOCK_BYTES = 1 << 18, LONGEST_LINE_MIB = 256 };

static const char byte_order_mark[] = "\xef\xbb\xbf";

static ferry_status grow_buffer(ferry_text *text)
{
    size_t capacity = text->capacity < BLOCK_BYTES ? BLOCK_BYTES : 2 * text->capacity;
    if (capacity > (size_t)LONGEST_LINE_MIB << 20)
        return ferry_fail(FERRY_ERROR_FILE, "the line is longer than %d MiB", LONGEST_LINE_MIB);
    char *buffer = realloc(text->buffer, capacity);
    if (!buffer)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory for a line of %zu bytes", capacity);
    text->buffer = buffer;
    text->capacity = capacity;
    return FERRY_OK;
}

/* Ends the line at its last blank, if it has one, and gives the length up to there. */
static size_t split_line(ferry_text *text)
{
    size_t length = text->filled;
    while (length > 0 && !ferry_is_blank(text->buffer[length - 1]))
        length--;
    if (length > 0)
        text->buffer[length - 1] = '\n';
    text->line_goes_on = length > 0;
    return length;
}

/* Reads until the buffer holds a whole line, and gives the length of all the whole ones. */
static ferry_status read_whole_lines(ferry_text *text, size_t *length)
{
    for (;;) {
        if (text->filled == text->capacity) {
            if (text->splits_lines && (*length = split_line(text)) > 0)
                return FERRY_OK;
            FERRY_TRY(grow_buffer(text));
        }
        char *fresh = text->buffer + text->filled;
        size_t bytes;
        FERRY_TRY(ferry_input_read(text->input, fresh, text->capacity - text->filled, &bytes));
        if (bytes == 0) {
            if (text->filled > 0)
                text->buffer[text->filled++] = '\n';
            *length = text->filled;
            return FERRY_OK;
        }
        text->filled += bytes;
        const char *newline = memrchr(fresh, '\n', bytes);
        if (newline) {
            *length = (size_t)(newline + 1 - text->buffer);
            return FERRY_OK;
        }
    }
}

ferry_status ferry_text_next_block(ferry_text *text)
{
    ferry_lines *lines = &text->lines;
    text->filled -= (size_t)(lines->end - text->buffer);
    memmove(text->buffer, lines->end, text->filled);
    bool is_first = lines->number == 0;
    lines->number -= text->line_goes_on;
    text->line_goes_on = false;
    size_t length = 0;
    ferry_status status = read_whole_lines(text, &length);
    if (status != FERRY_OK) {
        lines->number++;
        return ferry_lines_fail(lines, status, "%s", ferry_error());
    }
    lines->cursor = "\n";
    lines->next = text->buffer;
    lines->end = text->buffer + length;
    text->ended = length == 0;

    size_t mark_bytes = strlen(byte_order_mark);
    if (is_first && length > mark_bytes && memcmp(lines->next, byte_order_mark, mark_bytes) == 0)
        lines->next += mark_bytes;
    return FERRY_OK;
}

ferry_status ferry_text_next_line(ferry_text *text)
{
    while (!text->ended && !ferry_lines_advance(&text->lines))
        FERRY_TRY(ferry_text_next_block(text));
    return FERRY_OK;
}

ferry_status ferry_text_next_data(ferry_text *text)
{
    while (!text->ended && ferry_at_line_end(&text->lines))
        FERRY_TRY(ferry_text_next_line(text));
    return FERRY_OK;
}

/* A file whose lines end in CR alone would pass as one line, with a misleading message. */
static ferry_status check_line_ending(const ferry_lines *lines)
{
    const char *carriage_return =
        memchr(lines->cursor, '\r', (size_t)(lines->next - lines->cursor));
    if (carriage_return && *ferry_skip_blanks(carriage_return) > ' ')
        return ferry_lines_fail(lines, FERRY_ERROR_FILE, "lines must end in LF or CRLF, not CR");
    return FERRY_OK;
}

static ferry_status open_text(const char *path, bool splits_lines, ferry_text *text)
{
    *text = (ferry_text){.lines.name = ferry_input_name(path),
                         .splits_lines = splits_lines,
                         .capacity = BLOCK_BYTES};
    ferry_status status = ferry_input_open(path, &text->input);
    if (status != FERRY_OK)
        return ferry_fail(status, "%s: %s", text->lines.name, ferry_error());
    text->lines.next = text->lines.end = text->buffer = malloc(text->capacity);
    if (!text->buffer)
        return ferry_fail(FERRY_ERROR_MEMORY, "%s: out of memory", text->lines.name);
    FERRY_TRY(ferry_text_next_line(text));
    return text->ended ? FERRY_OK : check_line_ending(&text->lines);
}

ferry_status ferry_text_open(const char *path, ferry_text *text)
{
    return open_text(path, false, text);
}

ferry_status ferry_text_open_split(const char *path, ferry_text *text)
{
    return open_text(path, true, text);
}

void ferry_text_close(ferry_text *text)
{
    ferry_input_close(text->input);
    free(text->buffer);
}
