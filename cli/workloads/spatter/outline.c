#include "outline.h"

#include "config.h"
#include "harness/machine.h"
#include "settings.h"

#include <stdio.h>
#include <stdlib.h>

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static const char *skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')
        at++;
    return at;
}

const char *spatter_skip_string(const char *quote)
{
    const char *at = quote + 1;
    while (*at && *at != '"')
        at += *at == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

/* Just past the array that opens at `at`, or NULL if it holds anything but plain whole numbers. */
static const char *skip_plain_array(const char *at)
{
    do {
        at = skip_blanks(at + 1);
        if (!is_digit(*at) || (*at == '0' && is_digit(at[1])))
            return NULL;
        while (is_digit(*at))
            at++;
        at = skip_blanks(at);
    } while (*at == ',');
    return *at == ']' ? at + 1 : NULL;
}

ferry_status spatter_make_outline(const char *text, spatter_outline *outline)
{
    *outline = (spatter_outline){.starts = json_array()};
    FILE *out = open_memstream(&outline->text, &outline->length);
    if (!out)
        return out_of_host_memory();
    bool lost = false;
    const char *copied = text, *at = text;
    while (*at) {
        const char *end = *at == '[' ? skip_plain_array(at) : NULL;
        if (!end) {
            at = *at == '"' ? spatter_skip_string(at) : at + 1;
            continue;
        }
        lost |= json_array_append_new(outline->starts, json_integer(at + 1 - text)) != 0;
        fwrite(copied, 1, (size_t)(at - copied), out);
        fprintf(out, "[%zu]", json_array_size(outline->starts));
        copied = at = end;
    }
    fputs(copied, out);
    lost |= ferror(out) != 0;
    /* If its last allocation fails, glibc leaves no text and reports nothing. */
    return fclose(out) || lost || !outline->text ? out_of_host_memory() : FERRY_OK;
}

void spatter_free_outline(spatter_outline *outline)
{
    free(outline->text);
    json_decref(outline->starts);
}

static json_t *list_at(char *start)
{
    char *end = start;
    for (const char *at = start; *at != ']'; at++)
        if (*at > ' ')
            *end++ = *at;
    return json_stringn_nocheck(start, (size_t)(end - start));
}

ferry_status spatter_restore_patterns(const spatter_outline *outline, char *text, json_t *suite)
{
    for (size_t index = 0; index < json_array_size(suite); index++) {
        json_t *config = json_array_get(suite, index);
        for (spatter_role role = 0; role < SPATTER_ROLES; role++) {
            const char *key = spatter_key_name(SPATTER_KEY_PATTERN + role);
            const json_t *array = json_object_get(config, key);
            json_int_t number = json_integer_value(json_array_get(array, 0));
            if (json_array_size(array) != 1 || number < 1)
                continue;
            json_int_t start =
                json_integer_value(json_array_get(outline->starts, (size_t)number - 1));
            if (json_object_set_new(config, key, list_at(text + start)))
                return out_of_host_memory();
        }
    }
    return FERRY_OK;
}
