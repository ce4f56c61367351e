#include "matrix/text/text.h"

#include "matrix/text/foreign.h"

#include <stdlib.h>
#include <string.h>

/* A block stays in cache. Lines are limited so that a file without any cannot fill the memory. */
enum { BLOCK_BYTES = 1 << 18, SPARE_BYTES = 4096, LONGEST_LINE_MIB = FERRY_PADDING_MIB };

static const char byte_order_mark[] = "\xef\xbb\xbf";

/* Leaves room for another read after `filled` bytes. */
static ferry_status make_room(ferry_text_buffer *buffer, size_t filled)
{
    if (filled > (size_t)LONGEST_LINE_MIB << 20)
        return ferry_fail(FERRY_ERROR_FILE, "the line is longer than %d MiB", LONGEST_LINE_MIB);
    if (filled + BLOCK_BYTES <= buffer->capacity)
        return FERRY_OK;
    size_t capacity = filled + filled / 2 + BLOCK_BYTES + SPARE_BYTES;
    char *bytes = realloc(buffer->bytes, capacity);
    if (!bytes) {
        ferry_fail(FERRY_ERROR_MEMORY, "out of memory for a line of %zu bytes", filled);
        return FERRY_ERROR_MEMORY;
    }
    *buffer = (ferry_text_buffer){bytes, capacity};
    return FERRY_OK;
}

/* Ends the line at its last blank, if it has one, and gives the length up to there. */
static size_t split_line(char *line, size_t length)
{
    while (length > 0 && !ferry_is_blank(line[length - 1]))
        length--;
    if (length > 0)
        line[length - 1] = '\n';
    return length;
}

/* Reads until the buffer holds a whole line, and gives the length of all the whole ones. Reads
 * have one size, so that blocks, and the place of a failure, do not depend on the buffer. */
static ferry_status read_whole_lines(ferry_text *text, ferry_text_buffer *buffer, size_t *length)
{
    size_t filled = text->unfinished;
    for (*length = 0; *length == 0;) {
        FERRY_TRY(make_room(buffer, filled));
        char *fresh = buffer->bytes + filled;
        size_t bytes;
        FERRY_TRY(ferry_input_read(text->input, fresh, BLOCK_BYTES, &bytes));
        if (bytes == 0 && filled == 0)
            break;
        if (bytes == 0)
            fresh[bytes++] = '\n';
        filled += bytes;
        const char *newline = memrchr(fresh, '\n', bytes);
        if (newline) {
            *length = (size_t)(newline + 1 - buffer->bytes);
        } else if (text->splits_lines && filled >= BLOCK_BYTES) {
            *length = split_line(buffer->bytes, filled);
            text->line_goes_on = *length > 0;
        }
    }
    text->unfinished = filled - *length;
    return FERRY_OK;
}

ferry_status ferry_text_read_block(ferry_text *text, ferry_text_buffer *buffer)
{
    ferry_lines *lines = &text->lines;
    bool is_first = lines->number == 0;
    lines->number -= text->line_goes_on;
    text->line_goes_on = false;
    /* If the unfinished line lies in this very buffer, there is room, and nothing moves. */
    if (text->unfinished > buffer->capacity)
        FERRY_TRY(make_room(buffer, text->unfinished));
    if (text->unfinished > 0)
        memmove(buffer->bytes, lines->end, text->unfinished);
    size_t length = 0;
    FERRY_TRY(read_whole_lines(text, buffer, &length));
    lines->cursor = "\n";
    lines->next = buffer->bytes;
    lines->end = buffer->bytes + length;
    text->ended = length == 0;

    size_t mark_bytes = strlen(byte_order_mark);
    if (is_first && length > mark_bytes && memcmp(lines->next, byte_order_mark, mark_bytes) == 0)
        lines->next += mark_bytes;
    return FERRY_OK;
}

ferry_status ferry_text_next_block(ferry_text *text)
{
    size_t bytes = text->lines.number > 0 ? (size_t)(text->lines.end - text->buffer.bytes) : 0;
    if (ferry_limit_padding(&text->padding, bytes, text->values) != FERRY_OK)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE, "%s", ferry_error());
    text->values = 0;
    ferry_status status = ferry_text_read_block(text, &text->buffer);
    if (status == FERRY_OK)
        return FERRY_OK;
    text->lines.number++;
    return ferry_lines_fail(&text->lines, status, "%s", ferry_error());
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
    *text = (ferry_text){.lines.name = ferry_input_name(path), .splits_lines = splits_lines};
    ferry_status status = ferry_input_open(path, &text->input);
    if (status != FERRY_OK)
        return ferry_fail(status, "%s: %s", text->lines.name, ferry_error());
    FERRY_TRY(ferry_text_next_block(text));
    size_t bytes = (size_t)(text->lines.end - text->buffer.bytes) + text->unfinished;
    status = ferry_refuse_foreign_format(text->buffer.bytes, bytes);
    if (status != FERRY_OK)
        return ferry_fail(status, "%s: %s", text->lines.name, ferry_error());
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
    free(text->buffer.bytes);
    text->input = NULL;
    text->buffer = (ferry_text_buffer){0};
}
