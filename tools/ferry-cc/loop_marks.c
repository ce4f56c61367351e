#include "loop_marks.h"

#include <stdlib.h>
#include <string.h>

/* A Ferry loop expands to: BEGINS NAME, loops that say OWN_FOR, ENDS. */
#define BEGINS "ferry_loop_begins_"
#define ENDS "ferry_loop_ends_"
#define OWN_FOR "ferry_own_for_"
#define UNMARKED "_UNMARKED_"

enum { LINE_OF_NO_LOOP = 1 };

static bool names_loop_form(const char *at)
{
    const form *named = find_form(&(token){.at = at, .length = name_length(at)});
    return named && is_loop_form(named);
}

/* A loop that another of Ferry's macros uses is a part of that one. */
static void append_definition(text *to, const host_macro *macro)
{
    const char *done = macro->directive;
    append_format(to, "#undef %s\n", macro->name);
    for (const char *at = done; (at = next_name(at)); at += name_length(at)) {
        bool is_for = name_length(at) == strlen("for") && starts_with(at, "for");
        if (!is_for && !names_loop_form(at))
            continue;
        append(to, done, (size_t)(at - done) + (is_for ? 0 : name_length(at)));
        append_format(to, "%s", is_for ? OWN_FOR : UNMARKED);
        done = at + name_length(at);
    }
    append_format(to, "%s\n", done);
    if (names_loop_form(macro->name))
        append_format(to, "#define %s(...) " BEGINS " %s %s" UNMARKED "(__VA_ARGS__) " ENDS "\n",
                      macro->name, macro->name, macro->name);
}

text marking_header(const host_view *host)
{
    text header = {0};
    append(&header, "", 0);
    for (size_t i = 0; i < host->inclusion_count && !header.length; i++) {
        const inclusion *each = &host->inclusions[i];
        if (!each->path || !ends_with(each->path, "ferry/kernel.h"))
            continue;
        for (size_t k = each->first_macro; k < each->end_macro; k++) {
            const host_macro *macro = &host->macros[k];
            if (strncasecmp(macro->name, "ferry_", strlen("ferry_")) == 0 &&
                find_macro(host, macro->name, each->end_macro) == macro)
                append_definition(&header, macro);
        }
    }
    return header;
}

typedef struct {
    marked_file out;
    const token *end;
} marker;

static void go_to_line(marker *state, size_t line)
{
    append_format(&state->out.code, "\n# %zu \"" MARKED_FILE "\"\n", line);
}

static size_t new_line(marker *state, long loop)
{
    marked_file *out = &state->out;
    out->loop_at_line = grow(out->loop_at_line, (out->line_count + 1) * sizeof(long));
    out->loop_at_line[out->line_count] = loop;
    return out->line_count++;
}

static long new_loop(marker *state, const token *name)
{
    marked_file *out = &state->out;
    out->loops = grow(out->loops, (out->loop_count + 1) * sizeof *out->loops);
    out->loops[out->loop_count] =
        (user_loop){name, find_form(name), skip_statement(name, state->end)};
    return (long)out->loop_count++;
}

static bool is_users_loop(const token *each)
{
    return is_any_token(each, (const char *[]){"for", "while", "do", NULL}) &&
           !strstr(each->file, "/ferry/lowering/") && !strstr(each->file, "/ferry/header_only/");
}

static void copy_token(marker *state, const token *each, size_t line)
{
    text *code = &state->out.code;
    if (*each->at == '#') {
        append_format(code, "\n%.*s", (int)each->length, each->at);
        go_to_line(state, line);
        return;
    }
    if (is_token(each, OWN_FOR))
        append_format(code, "for");
    else
        append(code, each->at, each->length);
    if (each->at + each->length != each[1].at)
        append(code, " ", 1);
}

/* A loop's head has one line, since gcc names a loop by its test and clang by its keyword. */
static void copy_tokens(marker *state, phrase words, size_t line)
{
    long ferry_loop = -1;
    for (const token *each = words.begin; each < words.end; each++) {
        if (is_token(each, BEGINS)) {
            ferry_loop = new_loop(state, ++each);
        } else if (is_token(each, ENDS)) {
            ferry_loop = -1;
        } else if (is_token(each, OWN_FOR) || is_users_loop(each)) {
            size_t own_line =
                new_line(state, is_token(each, OWN_FOR) ? ferry_loop : new_loop(state, each));
            const token *last = is_token(each + 1, "(") ? each[1].last : each;
            go_to_line(state, own_line);
            copy_token(state, each, own_line);
            copy_tokens(state, (phrase){each + 1, last + 1}, own_line);
            go_to_line(state, line);
            each = last;
        } else if (ferry_loop >= 0 && each->last > each) {
            copy_token(state, each, line);
            copy_tokens(state, (phrase){each + 1, each->last + 1}, line);
            each = each->last;
        } else {
            copy_token(state, each, line);
        }
    }
}

marked_file mark_loops(const token_list *tokens)
{
    marker state = {.end = tokens->end};
    while (state.out.line_count <= LINE_OF_NO_LOOP)
        new_line(&state, -1);
    go_to_line(&state, LINE_OF_NO_LOOP);
    copy_tokens(&state, (phrase){tokens->begin, tokens->end}, LINE_OF_NO_LOOP);
    append(&state.out.code, "\n", 1);
    return state.out;
}

void free_marked_file(marked_file *marked)
{
    free(marked->code.data);
    free(marked->loops);
    free(marked->loop_at_line);
}
