/* A preprocessor's output as tokens, each with its place in the user's files. */
#ifndef FERRY_CC_TOKENS_H
#define FERRY_CC_TOKENS_H

#include "text.h"

/* A name, a number, a literal, a whole #pragma, or one character of punctuation. */
typedef struct token {
    const char *at;
    size_t length;
    const char *file;
    int line;
    const struct token *last; /* the bracket that closes this one, or else the token itself */
} token;

typedef struct {
    token *begin, *end; /* `end` is a token without text */
    word_list files;
    const token *after_kernel_h; /* the first once <ferry/kernel.h> has been met, or `end` */
} token_list;

/* The tokens point into `code`. */
token_list read_tokens(const char *code);
void free_tokens(token_list *list);

bool is_token(const token *each, const char *spelling);
bool is_any_token(const token *each, const char *const *spellings); /* up to a NULL */
bool is_name(const token *each);
bool is_same_name(const token *a, const token *b);

/* Neighbouring tokens, such as a macro's argument. */
typedef struct {
    const token *begin, *end;
} phrase;

/* More than any of Ferry's macros takes. The rest are counted, but not kept. */
enum { MOST_ITEMS = 40 };

typedef struct {
    phrase at[MOST_ITEMS];
    int count;
} item_list;

/* What the commas separate within the parentheses that `open` starts. `()` has one empty item. */
item_list items_in(const token *open);

bool is_one_name(phrase words);
bool is_in_parentheses(phrase words);

/* On one line, for the caller to free. */
char *spell(phrase words);

/* The token after the statement that starts at `first`, or `end` if that comes sooner. */
const token *skip_statement(const token *first, const token *end);

#endif
