#include "pattern.h"

#include "harness/machine.h"
#include "terminal/terminal.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define BAD_PATTERN(...) ferry_fail(FERRY_ERROR_ARGUMENT, __VA_ARGS__)

/* The parts between colons. */
enum { MAX_FIELDS = 4 };
typedef struct {
    const char *text[MAX_FIELDS];
    size_t count;
} fields;

static ferry_status check_length(ferry_index length, size_t memory_limit)
{
    if ((size_t)length > memory_limit / sizeof(int64_t)) {
        short_text room = format_bytes((double)memory_limit);
        return ferry_fail(FERRY_ERROR_MEMORY,
                          "%" PRId64
                          " entries do not fit in the %s of memory that the host can spare",
                          length, room.text);
    }
    if (length > SPATTER_LONGEST_PATTERN)
        return BAD_PATTERN("a pattern has at most %d entries, not %" PRId64,
                           SPATTER_LONGEST_PATTERN, length);
    return FERRY_OK;
}

ferry_status spatter_new_pattern(ferry_index length, size_t memory_limit, spatter_pattern *pattern)
{
    FERRY_TRY(check_length(length, memory_limit));
    pattern->entries = calloc((size_t)length + 1, sizeof *pattern->entries);
    if (!pattern->entries)
        return out_of_host_memory();
    pattern->length = length;
    return FERRY_OK;
}

void spatter_free_pattern(spatter_pattern *pattern)
{
    free(pattern->entries);
    *pattern = (spatter_pattern){0};
}

static ferry_status overflow(void)
{
    return BAD_PATTERN("its indices overflow 64 bits");
}

/* Reads the first `length` characters. */
static ferry_status parse_number(const char *text, size_t length, int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    if (!isdigit((unsigned char)*text) || end != text + length)
        return BAD_PATTERN("'%.*s' is not a whole number of 0 or more",
                           length < 40 ? (int)length : 40, text);
    return errno ? overflow() : FERRY_OK;
}

static ferry_status parse_positive(const char *text, const char *role, int64_t *value)
{
    FERRY_TRY(parse_number(text, strlen(text), value));
    return *value ? FERRY_OK : BAD_PATTERN("its %s must be at least 1", role);
}

static ferry_status parse_list(const char *text, size_t memory_limit, spatter_pattern *list)
{
    ferry_index length = 1;
    for (const char *letter = text; *letter; letter++)
        length += *letter == ',';
    FERRY_TRY(spatter_new_pattern(length, memory_limit, list));
    for (ferry_index k = 0; k < length; k++) {
        size_t digits = strcspn(text, ",");
        FERRY_TRY(parse_number(text, digits, &list->entries[k]));
        text += digits + 1;
    }
    return FERRY_OK;
}

static ferry_status make_uniform(const fields *given, size_t memory_limit, spatter_pattern *pattern)
{
    if (given->count != 3 && given->count != 4)
        return BAD_PATTERN("the form is UNIFORM:length:stride, then perhaps :delta or :NR");
    int64_t length, stride, span;
    FERRY_TRY(parse_positive(given->text[1], "length", &length));
    FERRY_TRY(parse_number(given->text[2], strlen(given->text[2]), &stride));
    if (!stride)
        return BAD_PATTERN("Spatter 1.x's UNIFORM with a stride of 0 is not supported; list zeros");
    if (__builtin_mul_overflow(length, stride, &span))
        return overflow();
    if (given->count == 4 && !strcmp(given->text[3], "NR"))
        pattern->delta = span;
    else if (given->count == 4)
        FERRY_TRY(parse_positive(given->text[3], "delta", &pattern->delta));
    FERRY_TRY(spatter_new_pattern(length, memory_limit, pattern));
    for (ferry_index k = 0; k < length; k++)
        pattern->entries[k] = k * stride;
    return FERRY_OK;
}

/* Sets each entry to its step from the one before, then adds the steps up. */
static ferry_status apply_gaps(const spatter_pattern *positions, const spatter_pattern *gaps,
                               spatter_pattern *pattern)
{
    if (gaps->length != 1 && gaps->length != positions->length)
        return BAD_PATTERN("MS1 needs one gap, or one for each position");
    for (ferry_index k = 0; k < pattern->length; k++)
        pattern->entries[k] = 1;
    for (ferry_index k = 0; k < positions->length; k++)
        if (positions->entries[k] < pattern->length)
            pattern->entries[positions->entries[k]] = gaps->entries[gaps->length == 1 ? 0 : k];
    int64_t running = -1;
    for (ferry_index k = 0; k < pattern->length; k++) {
        if (__builtin_add_overflow(running, pattern->entries[k], &running))
            return overflow();
        if (running < 0)
            return BAD_PATTERN("a gap of 0 at position 0 gives the index -1");
        pattern->entries[k] = running;
    }
    return FERRY_OK;
}

static ferry_status make_ms1(const fields *given, size_t memory_limit, spatter_pattern *pattern)
{
    if (given->count != 4)
        return BAD_PATTERN("the form is MS1:length:positions:gaps");
    int64_t length;
    FERRY_TRY(parse_positive(given->text[1], "length", &length));
    FERRY_TRY(spatter_new_pattern(length, memory_limit, pattern));
    spatter_pattern positions = {0}, gaps = {0};
    ferry_status status = parse_list(given->text[2], memory_limit, &positions);
    if (status == FERRY_OK)
        status = parse_list(given->text[3], memory_limit, &gaps);
    if (status == FERRY_OK)
        status = apply_gaps(&positions, &gaps, pattern);
    spatter_free_pattern(&positions);
    spatter_free_pattern(&gaps);
    return status;
}

static ferry_status make_laplacian(const fields *given, size_t memory_limit,
                                   spatter_pattern *pattern)
{
    if (given->count != 4)
        return BAD_PATTERN("the form is LAPLACIAN:dimensions:radius:side");
    int64_t dimensions, radius, side, arm;
    FERRY_TRY(parse_positive(given->text[1], "number of dimensions", &dimensions));
    FERRY_TRY(parse_positive(given->text[2], "radius", &radius));
    FERRY_TRY(parse_positive(given->text[3], "side", &side));
    if (__builtin_mul_overflow(dimensions, radius, &arm) || arm >= INT64_MAX / 2)
        return overflow();
    FERRY_TRY(spatter_new_pattern(2 * arm + 1, memory_limit, pattern));

    int64_t centre = radius;
    for (int64_t axis = 1; axis < dimensions; axis++)
        if (__builtin_mul_overflow(centre, side, &centre) || centre > INT64_MAX / 2)
            return overflow();
    int64_t *middle = pattern->entries + arm, step = 1;
    *middle = centre;
    for (int64_t axis = 0; axis < dimensions; axis++) {
        step *= axis ? side : 1;
        for (int64_t r = 1; r <= radius; r++) {
            middle[-(axis * radius + r)] = centre - r * step;
            middle[axis * radius + r] = centre + r * step;
        }
    }
    pattern->delta = 1;
    return FERRY_OK;
}

/* Drops quote marks and one trailing colon, as Spatter does, and cuts at the other colons. */
static fields split_fields(char *text)
{
    size_t length = 0;
    for (const char *letter = text; *letter; letter++)
        if (*letter != '"' && *letter != '\'')
            text[length++] = *letter;
    text[length - (length && text[length - 1] == ':')] = 0;

    fields parts = {.text = {""}};
    for (const char *field; (field = strsep(&text, ":")); parts.count++)
        if (parts.count < MAX_FIELDS)
            parts.text[parts.count] = field;
    return parts;
}

static ferry_status make_pattern(const fields *given, size_t memory_limit, spatter_pattern *pattern)
{
    const char *first = given->text[0];
    if (!strcmp(first, "UNIFORM"))
        return make_uniform(given, memory_limit, pattern);
    if (!strcmp(first, "MS1"))
        return make_ms1(given, memory_limit, pattern);
    if (!strcmp(first, "LAPLACIAN"))
        return make_laplacian(given, memory_limit, pattern);
    if (!strcmp(first, "XKP") || !strcasecmp(first, "HYDRO"))
        return BAD_PATTERN("Spatter 1.x's %s stencil is not supported; list its indices", first);
    if (given->count > 1)
        return BAD_PATTERN("'%.40s' is not UNIFORM, MS1 or LAPLACIAN", first);
    return parse_list(first, memory_limit, pattern);
}

ferry_status spatter_parse_pattern(const char *text, size_t memory_limit, spatter_pattern *pattern)
{
    *pattern = (spatter_pattern){0};
    char *copy = strdup(text);
    if (!copy)
        return out_of_host_memory();
    fields parts = split_fields(copy);
    ferry_status status = make_pattern(&parts, memory_limit, pattern);
    free(copy);
    return status;
}

static ferry_index length_asked_for(const fields *given)
{
    int64_t first, radius;
    if (given->count < 3 || parse_positive(given->text[1], "length", &first) != FERRY_OK)
        return 0;
    if (!strcmp(given->text[0], "UNIFORM") || !strcmp(given->text[0], "MS1"))
        return first;
    bool is_stencil = !strcmp(given->text[0], "LAPLACIAN") &&
                      parse_positive(given->text[2], "radius", &radius) == FERRY_OK &&
                      radius < INT64_MAX / 2 / first;
    return is_stencil ? 2 * first * radius + 1 : 0;
}

ferry_status spatter_check_generator_size(const char *text, size_t memory_limit,
                                          ferry_index *length)
{
    *length = 0;
    if (!text || !strchr(text, ':'))
        return FERRY_OK;
    char *copy = strdup(text);
    if (!copy)
        return out_of_host_memory();
    fields parts = split_fields(copy);
    *length = length_asked_for(&parts);
    free(copy);
    return check_length(*length, memory_limit);
}
