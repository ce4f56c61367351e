#include "tokens.h"

#include "host_view.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static size_t token_length(const char *at)
{
    size_t length = 1;
    if (*at == '"' || *at == '\'') {
        while (at[length] && at[length] != *at && at[length] != '\n')
            length += at[length] == '\\' && at[length + 1] ? 2 : 1;
        return length + (at[length] == *at);
    }
    bool is_number = isdigit((unsigned char)*at);
    while (is_in_word(*at) &&
           (is_in_word(at[length]) || (is_number && (at[length] == '.' || at[length] == '\''))))
        length++;
    return length;
}

/* # LINE "NAME" */
static const char *read_marker(const char *at, word_list *files, int *line)
{
    char *marker = formatted("%.*s", (int)strcspn(at, "\n"), at), *name = strchr(marker, '"');
    if (name)
        unquote_file_name(name + 1);
    add_word(files, name ? name + 1 : "");
    *line = (int)strtol(marker + 2, NULL, 10) - 1;
    free(marker);
    return files->items[files->count - 1];
}

/* A bracket that nothing closes reaches to the end. */
static void pair_brackets(token_list *list)
{
    token **open = grow(NULL, (size_t)(list->end - list->begin + 1) * sizeof(token *));
    size_t depth = 0;
    for (token *each = list->begin; each < list->end; each++) {
        each->last = each;
        if (strchr("([{", *each->at))
            open[depth++] = each;
        else if (strchr(")]}", *each->at) && depth > 0)
            open[--depth]->last = each;
    }
    while (depth > 0)
        open[--depth]->last = list->end - 1;
    list->end->last = list->end;
    free(open);
}

token_list read_tokens(const char *code)
{
    token_list list = {.begin = grow(NULL, sizeof(token))};
    size_t count = 0, capacity = 1, ahead_of_kernel_h = (size_t)-1;
    const char *file = "";
    int line = 1;
    for (const char *at = code; *at;) {
        bool is_directive = *at == '#' && (at == code || at[-1] == '\n');
        size_t length = is_directive ? strcspn(at, "\n") : token_length(at);
        if (is_directive && at[1] == ' ' && isdigit((unsigned char)at[2])) {
            file = read_marker(at, &list.files, &line);
            if (count < ahead_of_kernel_h &&
                (ends_with(file, "ferry/kernel.h") || ends_with(file, "ferry/tune.h")))
                ahead_of_kernel_h = count;
        } else if (!isspace((unsigned char)*at)) {
            if (count + 1 == capacity)
                list.begin = grow(list.begin, (capacity *= 2) * sizeof(token));
            list.begin[count++] = (token){at, length, file, line, NULL};
        }
        line += *at == '\n';
        at += length;
    }
    list.end = list.begin + count;
    *list.end = (token){"", 0, file, line, NULL};
    list.after_kernel_h = ahead_of_kernel_h < count ? list.begin + ahead_of_kernel_h : list.end;
    pair_brackets(&list);
    return list;
}

void free_tokens(token_list *list)
{
    free(list->begin);
    free_words(&list->files);
}

bool is_token(const token *each, const char *spelling)
{
    return each->length == strlen(spelling) && starts_with(each->at, spelling);
}

bool is_any_token(const token *each, const char *const *spellings)
{
    while (*spellings && !is_token(each, *spellings))
        spellings++;
    return *spellings;
}

bool is_name(const token *each)
{
    return is_in_word(*each->at) && !isdigit((unsigned char)*each->at);
}

bool is_same_name(const token *a, const token *b)
{
    return a->length == b->length && strncmp(a->at, b->at, a->length) == 0;
}

item_list items_in(const token *open)
{
    item_list items = {0};
    for (const token *first = open + 1, *each = first; each <= open->last; each = each->last + 1) {
        if (each < open->last && !is_token(each, ","))
            continue;
        if (items.count < MOST_ITEMS)
            items.at[items.count] = (phrase){first, each};
        items.count++;
        first = each + 1;
    }
    return items;
}

bool is_one_name(phrase words)
{
    return words.end == words.begin + 1 && is_name(words.begin);
}

bool is_in_parentheses(phrase words)
{
    return words.begin < words.end && is_token(words.begin, "(") &&
           words.begin->last + 1 == words.end;
}

char *spell(phrase words)
{
    text spelling = {0};
    append(&spelling, "", 0);
    for (const token *each = words.begin; each < words.end; each++) {
        if (each > words.begin && each[-1].at + each[-1].length != each->at)
            append(&spelling, " ", 1);
        append(&spelling, each->at, each->length);
    }
    return spelling.data;
}

const token *skip_statement(const token *first, const token *end)
{
    const token *each = first;
    while (each < end && !is_token(each, ";") && !is_token(each, "{")) {
        if (is_token(each, "do")) {
            each = skip_statement(each + 1, end);
        } else if (is_token(each, "if")) {
            each = skip_statement(each + 1, end);
            return is_token(each, "else") ? skip_statement(each + 1, end) : each;
        } else {
            each = each->last + 1;
        }
    }
    return each < end ? each->last + 1 : end;
}
