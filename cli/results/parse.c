#include "parse.h"

#include "matrix/text/input.h"
#include "terminal/status.h"
#include "terminal/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE_BYTES = 1 << 16 };

typedef struct {
    char *bytes;
    size_t length, capacity;
    size_t values; /* at most; Jansson takes far more memory for each than its text does */
    bool in_string, is_escaped;
} file_text;

static void count_values(file_text *text, const char *piece, size_t length)
{
    for (const char *at = piece; at < piece + length; at++) {
        if (!text->in_string)
            text->values += *at == ',' || *at == '[' || *at == '{';
        text->in_string ^= *at == '"' && !text->is_escaped;
        text->is_escaped = *at == '\\' && !text->is_escaped;
    }
}

static ferry_status add_piece(ferry_input *input, file_text *text, size_t *added)
{
    if (text->length + PIECE_BYTES > text->capacity) {
        size_t wanted = text->length + text->length / 2 + PIECE_BYTES;
        char *larger = realloc(text->bytes, wanted);
        if (!larger)
            return out_of_host_memory();
        text->bytes = larger;
        text->capacity = wanted;
    }
    char *piece = text->bytes + text->length;
    FERRY_TRY(ferry_input_read(input, piece, PIECE_BYTES, added));
    text->length += *added;
    count_values(text, piece, *added);
    if (memchr(piece, 0, *added))
        return ferry_fail(FERRY_ERROR_FILE, "it is binary or in UTF-16, and results are in UTF-8");
    if (text->length > SAVED_MOST_BYTES)
        return ferry_fail(FERRY_ERROR_FILE, "it passes the limit of %d MiB for a result file",
                          SAVED_MOST_BYTES >> 20);
    if (text->values <= SAVED_MOST_VALUES)
        return FERRY_OK;
    short_text most = format_count(SAVED_MOST_VALUES);
    return ferry_fail(FERRY_ERROR_FILE, "it passes the limit of %s values for a result file",
                      most.text);
}

static ferry_status parse_text(const char *name, const file_text *text, json_t **root)
{
    size_t mark = text->length >= 3 && !memcmp(text->bytes, "\xef\xbb\xbf", 3) ? 3 : 0;
    if (text->length == mark)
        return ferry_fail(FERRY_ERROR_FILE, "%s: it is empty", name);
    json_error_t error;
    *root = json_loadb(text->bytes + mark, text->length - mark, JSON_REJECT_DUPLICATES, &error);
    if (*root)
        return FERRY_OK;
    /* Jansson leaves no message where an allocation failed. */
    if (!*error.text)
        return ferry_fail(FERRY_ERROR_MEMORY, "%s: the host is out of memory", name);
    return ferry_fail(FERRY_ERROR_FILE, "%s:%d:%d: not the JSON that --json prints: %s", name,
                      error.line, error.column, error.text);
}

ferry_status saved_parse(const char *path, json_t **root)
{
    *root = NULL;
    file_text text = {0};
    ferry_input *input;
    ferry_status status = ferry_input_open(path, &input);
    for (size_t added = 1; added && status == FERRY_OK;)
        status = add_piece(input, &text, &added);
    ferry_input_close(input);
    const char *name = ferry_input_name(path);
    status = status == FERRY_OK ? parse_text(name, &text, root)
                                : ferry_fail(status, "%s: %s", name, ferry_error());
    free(text.bytes);
    return status;
}

/* Whether the object that `text` opens has the member itself. `key` includes its quotes. */
static bool has_member(const char *text, const char *key)
{
    bool in_string = false, is_escaped = false;
    for (int depth = 0; *text; text++) {
        if (!in_string && depth == 1 && !strncmp(text, key, strlen(key)) &&
            text[strlen(key) + strspn(text + strlen(key), " \t\r")] == ':')
            return true;
        if (!in_string)
            depth += (*text == '{' || *text == '[') - (*text == '}' || *text == ']');
        in_string ^= *text == '"' && !is_escaped;
        is_escaped = *text == '\\' && !is_escaped;
    }
    return false;
}

bool starts_like_results(const char *text)
{
    return *text == '{' && has_member(text, "\"format\"") && has_member(text, "\"results\"");
}
