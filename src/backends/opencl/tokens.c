#include "backends/opencl/tokens.h"

#include <ctype.h>
#include <string.h>

static size_t splice_length(const char *at)
{
    return strncmp(at, "\\\n", 2) == 0 ? 2 : strncmp(at, "\\\r\n", 3) == 0 ? 3 : 0;
}

static char *skip_blanks(char *at, bool stops_at_line_end)
{
    for (;;) {
        if (splice_length(at)) {
            at += splice_length(at);
        } else if (strncmp(at, "/*", 2) == 0) {
            char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else if (strncmp(at, "//", 2) == 0) {
            while (*at && *at != '\n')
                at += splice_length(at) ? splice_length(at) : 1;
        } else if (isspace((unsigned char)*at) && !(*at == '\n' && stops_at_line_end)) {
            at++;
        } else {
            return at;
        }
    }
}

static bool is_in_name(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$' || letter & 0x80;
}

static char *end_of_literal(char *at)
{
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += splice_length(at) ? splice_length(at) : *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

token ferry_opencl_next_token(token last)
{
    bool is_in_directive = last.is_in_directive && *last.start != '\n';
    char *start = skip_blanks(last.start + last.length, is_in_directive), *end = start;
    token_kind kind = OTHER_TOKEN;
    if (!*start) {
        kind = NO_TOKEN;
    } else if (isdigit((unsigned char)start[*start == '.'])) {
        kind = NUMBER_TOKEN;
        while (is_in_name(*end) || *end == '.' ||
               ((*end == '+' || *end == '-') && strchr("eEpP", end[-1])))
            end++;
    } else if (is_in_name(*start)) {
        kind = NAME_TOKEN;
        while (is_in_name(*end))
            end++;
    } else if (*start == '"' || *start == '\'') {
        kind = *start == '"' ? STRING_TOKEN : OTHER_TOKEN;
        end = end_of_literal(start);
    } else {
        end += strncmp(start, "##", 2) == 0 ? 2 : 1;
    }
    return (token){kind, start, (size_t)(end - start), is_in_directive || *start == '#'};
}

bool ferry_opencl_token_is(token given, const char *spelling)
{
    return given.length == strlen(spelling) && strncmp(given.start, spelling, given.length) == 0;
}
