/* Reads C text as the preprocessor does, without expanding it. */
#ifndef FERRY_BACKENDS_OPENCL_TOKENS_H
#define FERRY_BACKENDS_OPENCL_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { NO_TOKEN, NAME_TOKEN, NUMBER_TOKEN, STRING_TOKEN, OTHER_TOKEN } token_kind;

/* The end of a directive's line is a token too. */
typedef struct {
    token_kind kind;
    char *start;
    size_t length;
    bool is_in_directive;
} token;

/* The token after `last`, which for the first one has only the text's `start`. */
token ferry_opencl_next_token(token last);

bool ferry_opencl_token_is(token given, const char *spelling);

#endif
