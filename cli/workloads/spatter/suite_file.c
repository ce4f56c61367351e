#include "suite_file.h"

#include "io/input.h"
#include "machine.h"
#include "outline.h"
#include "terminal.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* What Jansson takes for each element of an array, and at most for an object's member. */
enum { BYTES_PER_ELEMENT = 56, BYTES_PER_MEMBER = 256 };

/* While it loads, a suite is held as the file, as lists of indices, and as a copy of one list. */
enum { COPIES_OF_TEXT = 3, READ_BYTES = 1 << 20 };

/* Linux would kill the process before an allocation failed. */
static ferry_status require_room(size_t need, size_t memory_limit)
{
    if (need <= memory_limit)
        return FERRY_OK;
    short_text room = format_bytes((double)memory_limit);
    return ferry_fail(FERRY_ERROR_MEMORY,
                      "it needs more than the %s of memory that the host can spare", room.text);
}

/* Leaves a string in `*text`, which needs freeing even after a failure. */
static ferry_status read_all(ferry_input *input, size_t memory_limit, char **text)
{
    size_t capacity = 0, length = 0;
    for (size_t got = 1; got; length += got) {
        FERRY_TRY(require_room(COPIES_OF_TEXT * length, memory_limit));
        if (capacity - length <= READ_BYTES) {
            capacity = 2 * (length + READ_BYTES);
            char *grown = realloc(*text, capacity);
            if (!grown)
                return out_of_host_memory();
            *text = grown;
        }
        FERRY_TRY(ferry_input_read(input, *text + length, READ_BYTES, &got));
        if (memchr(*text + length, 0, got))
            return ferry_fail(FERRY_ERROR_FILE, "it is binary or in UTF-16; save it as UTF-8");
        (*text)[length + got] = 0;
    }
    return FERRY_OK;
}

static ferry_status require_room_to_parse(const char *text, size_t memory_limit)
{
    size_t need = 0;
    for (; *text; text++)
        need += *text == ','                   ? BYTES_PER_ELEMENT
                : *text == ':' || *text == '{' ? BYTES_PER_MEMBER
                                               : 2;
    return require_room(need, memory_limit);
}

/* The config and key that well-formed text has reached at `end`. Suites are often one long line. */
static short_text place_at(const char *text, const char *end)
{
    const char *string = text, *string_end = text;
    short_text key = {""};
    size_t config = 0;
    int depth = 0;
    for (const char *at = text; at < end; at = *at == '"' ? string_end : at + 1) {
        if (*at == '"') {
            string = at;
            string_end = spatter_skip_string(at);
        }
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        if (*at == ':' && depth == 2 && string_end - string <= 40)
            key = format_text("key %.*s: ", (int)(string_end - string), string);
        if (*at == ',' && depth == 1) {
            config++;
            key.text[0] = 0;
        }
    }
    bool in_suite = depth > 0 && text[strspn(text, " \t\r\n")] == '[';
    return in_suite ? format_text("config %zu: %s", config, key.text) : (short_text){""};
}

/* The outline has other lines and columns, so a fault is sought again in the text itself. */
static ferry_status parse_whole(const char *path, const char *text, json_t **suite)
{
    json_error_t error;
    *suite = json_loads(text, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    if (!*suite && json_error_code(&error) == json_error_duplicate_key) {
        print_warning("%s:%d:%d: %s; wherever a key repeats, its last value counts", path,
                      error.line, error.column, error.text);
        *suite = json_loads(text, JSON_DECODE_ANY, &error);
    }
    if (*suite)
        return FERRY_OK;
    /* The position is an int, just past the token at fault. */
    bool has_position = error.position > 0 && strlen(text) <= INT_MAX;
    short_text place = place_at(text, text + (has_position ? error.position - 1 : 0));
    bool overflows = json_error_code(&error) == json_error_numeric_overflow;
    return ferry_fail(FERRY_ERROR_FILE, "%s:%d:%d: %s%s: %s", path, error.line, error.column,
                      place.text, overflows ? "a number overflows" : "not valid JSON in UTF-8",
                      error.text);
}

/* Leaves `*suite` NULL if the text has a fault or a repeated key. */
static ferry_status parse_outline(char *text, size_t memory_limit, json_t **suite)
{
    spatter_outline outline;
    ferry_status status = spatter_make_outline(text, &outline);
    if (status == FERRY_OK)
        status = require_room_to_parse(outline.text, memory_limit);
    if (status == FERRY_OK) {
        *suite = json_loads(outline.text, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL);
        status = *suite ? spatter_restore_patterns(&outline, text, *suite)
                        : require_room_to_parse(text, memory_limit);
    }
    spatter_free_outline(&outline);
    return status;
}

/* Windows editors write a mark that Jansson refuses. */
static char *after_byte_order_mark(char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    return strncmp(text, mark, strlen(mark)) ? text : text + strlen(mark);
}

ferry_status spatter_load_suite_file(const char *path, size_t memory_limit, json_t **suite)
{
    show_progress("reading %s", path);
    *suite = NULL;
    ferry_input *input;
    char *text = NULL;
    ferry_status status = ferry_input_open(path, &input);
    if (status == FERRY_OK)
        status = read_all(input, memory_limit, &text);
    ferry_input_close(input);
    if (status == FERRY_OK && text)
        status = parse_outline(after_byte_order_mark(text), memory_limit, suite);
    if (status != FERRY_OK || !text) {
        json_decref(*suite);
        status = ferry_fail(status, "cannot read %s: %s", path, ferry_error());
    } else if (!*suite) {
        status = parse_whole(path, after_byte_order_mark(text), suite);
    }
    free(text);
    return status;
}
