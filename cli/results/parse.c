#include "parse.h"

#include "terminal/terminal.h"
#include <ferry/file.h>

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { READ_BYTES = 1 << 16, EXCERPT_BYTES = 40 };

/* Blanks take time but no memory, so they have a limit of their own, as in matrix files. */
enum { PADDING_MIB = 16, TEXT_BYTES_PER_VALUE = 1024 };

/* What Jansson allocates at most for an array's element, and for a member or a container. */
enum { ELEMENT_BYTES = 56, MEMBER_BYTES = 256, COPIES_OF_TEXT = 3 };

/* Limits apply before parsing, which is slow and takes up to 100 times the text's size. They rest
 * on how often each byte occurs, so punctuation inside strings counts too. */
typedef struct {
    char *bytes;
    size_t length, capacity;
    size_t histogram[UCHAR_MAX + 1];
    int64_t padding;
} file_text;

static int64_t count_separators(const file_text *text)
{
    return (int64_t)(text->histogram[','] + text->histogram[':']);
}

static ferry_status read_more(ferry_input *input, file_text *text, size_t *added)
{
    if (text->length + READ_BYTES > text->capacity) {
        size_t wanted = text->length + text->length / 2 + READ_BYTES;
        char *larger = realloc(text->bytes, wanted);
        if (!larger)
            return out_of_host_memory();
        text->bytes = larger;
        text->capacity = wanted;
    }
    char *piece = text->bytes + text->length;
    FERRY_TRY(ferry_input_read(input, piece, READ_BYTES, added));
    text->length += *added;
    int64_t before = count_separators(text);
    for (size_t k = 0, count = *added; k < count; k++)
        text->histogram[(unsigned char)piece[k]]++;
    text->padding += (int64_t)*added - (count_separators(text) - before) * TEXT_BYTES_PER_VALUE;
    text->padding = text->padding < 0 ? 0 : text->padding;
    return FERRY_OK;
}

static ferry_status check_count(size_t count, size_t most, const char *unit, const char *kind)
{
    if (count <= most)
        return FERRY_OK;
    short_text limit = format_count((int64_t)most);
    return ferry_fail(FERRY_ERROR_FILE, "it passes the limit of %s %s for %s", limit.text, unit,
                      kind);
}

static ferry_status check_limits(const file_text *text, const parse_limits *limits)
{
    const size_t *count = text->histogram;
    size_t containers = count['['] + count['{'];
    if (count[0])
        return ferry_fail(FERRY_ERROR_FILE, "it is binary or in UTF-16; save it as UTF-8");
    if (text->padding > PADDING_MIB << 20)
        return ferry_fail(FERRY_ERROR_FILE, "more than %d MiB of text hold few values or none",
                          PADDING_MIB);
    if (text->length > limits->text_bytes)
        return ferry_fail(FERRY_ERROR_FILE, "it passes the limit of %zu MiB for %s",
                          limits->text_bytes >> 20, limits->kind);
    FERRY_TRY(check_count(count[','] + containers, limits->values, "values", limits->kind));
    FERRY_TRY(check_count(count['{'], limits->objects, "objects", limits->kind));

    /* Linux would kill the process before an allocation failed. */
    size_t memory = COPIES_OF_TEXT * text->length + ELEMENT_BYTES * (count[','] + count['"'] / 2) +
                    MEMBER_BYTES * (count[':'] + containers);
    if (memory <= limits->memory_bytes)
        return FERRY_OK;
    short_text room = format_bytes((double)limits->memory_bytes);
    return ferry_fail(FERRY_ERROR_MEMORY,
                      "it needs more than the %s of memory that the host can spare", room.text);
}

/* The token at fault ends at `end`. If it closes a list after a comma, gives that comma. */
static const char *find_trailing_comma(const char *text, const char *end, const json_error_t *error)
{
    if (json_error_code(error) != json_error_invalid_syntax || end == text)
        return NULL;
    const char *token = end - 1, *before = token;
    while (before > text && strchr(" \t\r\n", before[-1]))
        before--;
    return strchr("]}", *token) && before > text && before[-1] == ',' ? before - 1 : NULL;
}

/* Jansson names the bracket's place, which is often a line below the comma's. */
static const char *blame_comma(const char *text, const char *end, json_error_t *error)
{
    const char *comma = find_trailing_comma(text, end, error);
    if (!comma || !memchr(comma, '\n', (size_t)(end - comma)))
        return end;
    for (const char *at = comma; at < end; at++)
        error->line -= *at == '\n';
    error->column = 1;
    for (const char *at = comma; at > text && at[-1] != '\n'; at--)
        error->column += (at[-1] & 0xc0) != 0x80;
    return comma + 1;
}

/* Jansson's own words leave these causes unclear. */
static const char *name_cause(const char *text, const char *end, const json_error_t *error)
{
    if (json_error_code(error) == json_error_numeric_overflow)
        return "a number overflows";
    if (json_error_code(error) == json_error_null_character)
        return "a string holds a null character";
    if (json_error_code(error) != json_error_invalid_syntax || end == text)
        return "not valid JSON in UTF-8";
    if (find_trailing_comma(text, end, error))
        return "JSON allows no trailing comma";
    return end[-1] == '/' ? "JSON allows no comments" : "not valid JSON in UTF-8";
}

/* Suites are often one long line, so the message also quotes what leads up to the error. */
static ferry_status report_error(const char *name, const char *text, size_t length,
                                 json_error_t *error)
{
    /* The position is an int, just past the token at fault. */
    const char *end = text + (length <= INT_MAX ? error->position : 0);
    const char *cause = name_cause(text, end, error);
    end = blame_comma(text, end, error);
    const char *start = end;
    while (start > text && end - start < EXCERPT_BYTES && start[-1] != '\n')
        start--;
    return ferry_fail(FERRY_ERROR_FILE, "%s:%d:%d: %s: %s%s%.*s", name, error->line, error->column,
                      cause, error->text, start < end ? ", in: " : "", (int)(end - start), start);
}

static ferry_status parse_text(const char *name, const char *text, size_t length,
                               bool allows_duplicate_keys, json_t **root)
{
    if (!length)
        return ferry_fail(FERRY_ERROR_FILE, "%s: it is empty", name);
    json_error_t error;
    *root = json_loadb(text, length, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    if (!*root && allows_duplicate_keys && json_error_code(&error) == json_error_duplicate_key) {
        print_warning("%s:%d:%d: %s; wherever a key repeats, its last value counts", name,
                      error.line, error.column, error.text);
        *root = json_loadb(text, length, JSON_DECODE_ANY, &error);
    }
    if (*root)
        return FERRY_OK;
    /* Jansson leaves no message where an allocation failed. */
    if (!*error.text)
        return ferry_fail(FERRY_ERROR_MEMORY, "%s: the host is out of memory", name);
    return report_error(name, text, length, &error);
}

const char *input_name(const char *path)
{
    return strcmp(path, "-") ? path : "standard input";
}

ferry_status parse_json_file(const char *path, const parse_limits *limits, json_t **root)
{
    *root = NULL;
    file_text text = {0};
    ferry_input *input;
    ferry_status status = ferry_input_open(path, &input);
    for (size_t added = 1; added && status == FERRY_OK;) {
        status = read_more(input, &text, &added);
        if (status == FERRY_OK)
            status = check_limits(&text, limits);
    }
    ferry_input_close(input);
    if (status == FERRY_OK) {
        size_t mark = text.length >= 3 && !memcmp(text.bytes, "\xef\xbb\xbf", 3) ? 3 : 0;
        status = parse_text(input_name(path), text.bytes + mark, text.length - mark,
                            limits->allows_duplicate_keys, root);
    } else {
        status = ferry_fail(status, "%s: %s", input_name(path), ferry_error());
    }
    free(text.bytes);
    return status;
}

/* A key is the outermost object's own if a value and one brace after it complete the document.
 * Only its first few occurrences are tried, since each costs a parse. */
static bool has_top_level_key(const char *text, const char *quoted_key)
{
    json_t *object = NULL;
    const char *end = text;
    for (int tries = 8; tries && !object && (end = strstr(end, quoted_key)); tries--) {
        end += strlen(quoted_key);
        json_t *completed = json_sprintf("%.*s: 0}", (int)(end - text), text);
        object = completed ? json_loads(json_string_value(completed), 0, NULL) : NULL;
        json_decref(completed);
    }
    bool is_found = object;
    json_decref(object);
    return is_found;
}

bool starts_like_results(const char *text)
{
    return has_top_level_key(text, "\"format\"") && has_top_level_key(text, "\"results\"");
}
