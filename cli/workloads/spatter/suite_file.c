#include "suite_file.h"

#include "config.h"
#include "harness/machine.h"
#include "matrix/text/input.h"
#include "matrix/text/padding.h"
#include "outline.h"
#include "settings.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* What Jansson takes for each element of an array, and at most for a member or a container. */
enum { BYTES_PER_ELEMENT = 56, BYTES_PER_MEMBER = 256 };

/* While it loads, a suite is held as the file, as lists of indices, and as a copy of one list. */
enum { COPIES_OF_TEXT = 3, READ_BYTES = 1 << 20 };

enum { LARGEST_SUITE_GIB = 4, MOST_CONFIGS = 100000, DEEPEST_NESTING = 64 };

/* Linux would kill the process before an allocation failed. */
static ferry_status require_room(size_t need, size_t memory_limit)
{
    if (need <= memory_limit)
        return FERRY_OK;
    short_text room = format_bytes((double)memory_limit);
    return ferry_fail(FERRY_ERROR_MEMORY,
                      "it needs more than the %s of memory that the host can spare", room.text);
}

/* How far the reading has got. The commas and colons within configs stand for the values. */
typedef struct {
    int64_t filler, depth, configs;
    bool in_string, is_escaped;
} progress;

/* Applies the limits to each piece of text as it comes, so that no more than that is read. */
static ferry_status check_piece(const char *piece, size_t length, progress *so_far)
{
    progress now = *so_far;
    int64_t values = 0;
    for (const char *at = piece; at < piece + length; at++) {
        if (now.in_string) {
            now.in_string = now.is_escaped || *at != '"';
            now.is_escaped = !now.is_escaped && *at == '\\';
        } else if (*at == '"') {
            now.in_string = true;
        } else if (*at == '[' || *at == '{') {
            now.configs += now.depth == 1;
            if (++now.depth > DEEPEST_NESTING)
                return ferry_fail(FERRY_ERROR_FILE, "its brackets nest more than %d deep",
                                  DEEPEST_NESTING);
        } else if (*at == ']' || *at == '}') {
            now.depth--;
        }
        values += (*at == ',' || *at == ':') && now.depth > 1;
    }
    *so_far = now;
    if (now.configs > MOST_CONFIGS)
        return ferry_fail(FERRY_ERROR_FILE, "it holds more than %d configs", MOST_CONFIGS);
    return ferry_limit_filler(&so_far->filler, length, values);
}

/* Leaves a string in `*text`, which needs freeing even after a failure. */
static ferry_status read_all(ferry_input *input, size_t memory_limit, char **text)
{
    size_t capacity = 0, length = 0;
    progress so_far = {0};
    for (size_t got = 1; got; length += got) {
        if (length > (size_t)LARGEST_SUITE_GIB << 30)
            return ferry_fail(FERRY_ERROR_FILE, "it holds more than %d GiB of text",
                              LARGEST_SUITE_GIB);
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
        FERRY_TRY(check_piece(*text + length, got, &so_far));
        (*text)[length + got] = 0;
    }
    return FERRY_OK;
}

static ferry_status require_room_to_parse(const char *text, size_t memory_limit)
{
    size_t need = 0;
    for (; *text; text++)
        need += *text == ','                                   ? BYTES_PER_ELEMENT
                : *text == ':' || *text == '{' || *text == '[' ? BYTES_PER_MEMBER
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

/* Generators take far more room than their text, so their sum is checked before any is made. */
static ferry_status admit_generators(const char *path, const json_t *suite, size_t memory_left)
{
    for (size_t index = 0; index < json_array_size(suite); index++) {
        for (spatter_role role = 0; role < SPATTER_ROLES; role++) {
            const char *key = spatter_key_name(SPATTER_KEY_PATTERN + role);
            const char *text =
                json_string_value(json_object_get(json_array_get(suite, index), key));
            ferry_index length;
            ferry_status status = spatter_admit_generator(text, memory_left, &length);
            if (status != FERRY_OK)
                return ferry_fail(status, "%s: config %zu: key \"%s\": %s", path, index, key,
                                  ferry_error());
            memory_left -= (size_t)length * sizeof(int64_t);
        }
    }
    return FERRY_OK;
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
    if (status != FERRY_OK || !text)
        status = ferry_fail(status, "cannot read %s: %s", path, ferry_error());
    else if (!*suite)
        status = parse_whole(path, after_byte_order_mark(text), suite);
    free(text);
    if (status == FERRY_OK)
        status = admit_generators(path, *suite, memory_limit);
    if (status != FERRY_OK)
        json_decref(*suite);
    return status;
}
