#include "response_files.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_RESPONSE_DEPTH = 32 };

static void add_expanded(word_list *words, const char *word, int depth);

/* Returns its end. Unlike in a shell, a backslash escapes within either kind of quotes. */
static const char *take_word(const char *at, text *word)
{
    append(word, "", 0);
    for (char quote = 0; *at && (quote || !isspace((unsigned char)*at)); at++) {
        if (*at == '\\' && at[1])
            append(word, ++at, 1);
        else if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else
            append(word, at, 1);
    }
    return at;
}

static void add_file(word_list *words, const char *path, int depth)
{
    if (depth == MAX_RESPONSE_DEPTH)
        die("%s: response files nest more than %d deep; does one name itself?", path, depth);
    text content = read_file(path);
    for (const char *at = content.data; *at;) {
        if (isspace((unsigned char)*at)) {
            at++;
            continue;
        }
        text word = {0};
        at = take_word(at, &word);
        add_expanded(words, word.data, depth + 1);
        free(word.data);
    }
    free(content.data);
}

static void add_expanded(word_list *words, const char *word, int depth)
{
    if (*word == '@' && access(word + 1, R_OK) == 0)
        add_file(words, word + 1, depth);
    else
        add_word(words, word);
}

word_list expand_response_files(char *const *words)
{
    word_list expanded = {0};
    for (; *words; words++)
        add_expanded(&expanded, *words, 0);
    return expanded;
}
