#include "fortran_names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NAME = 63, ROOM_FOR_SUFFIX = 5 };

bool is_fortran_name(const char *name)
{
    return isalpha((unsigned char)*name) && name_length(name) == strlen(name) &&
           strlen(name) <= LONGEST_NAME;
}

bool is_taken(const word_list *scope, const char *name)
{
    for (size_t k = 0; k < scope->count; k++) {
        if (strcasecmp(scope->items[k], name) == 0)
            return true;
    }
    return false;
}

word_list new_scope(void)
{
    word_list scope = {0};
    add_all(&scope,
            (const char *[]){"c_bool", "c_int8_t", "c_int16_t", "c_int", "c_int32_t", "c_int64_t",
                             "c_size_t", "c_long", "c_float", "c_double", "c_float_complex",
                             "c_double_complex", "c_ptr", "ferry_queue", "ferry_shape", NULL});
    return scope;
}

const char *claim_name(word_list *scope, const char *wanted, size_t length)
{
    char *stem =
        formatted("%s%.*s", isalpha((unsigned char)*wanted) ? "" : "c", (int)length, wanted);
    for (char *letter = stem; *letter; letter++) {
        if (!isalnum((unsigned char)*letter))
            *letter = '_';
    }
    char *name = formatted("%.*s", LONGEST_NAME, stem);
    for (int number = 2; is_taken(scope, name); number++) {
        free(name);
        name = formatted("%.*s_%d", LONGEST_NAME - ROOM_FOR_SUFFIX, stem, number);
    }
    add_word(scope, name);
    free(name);
    free(stem);
    return scope->items[scope->count - 1];
}
