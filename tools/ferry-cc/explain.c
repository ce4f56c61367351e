#include "explain.h"

#include "forms.h"
#include "host_view.h"
#include "job.h"
#include "slips.h"

#include <stdlib.h>
#include <string.h>

/* With the guards of Ferry's headers defined, its macros stay as the user wrote them. What came out
 * before an error still serves. */
static text read_outline(const command *compile)
{
    word_list words = preprocessor_command(compile, (const char *[]){NULL});
    add_all(&words, (const char *[]){"-DFERRY_KERNEL_H", "-DFERRY_TUNE_H", "-DFERRY_HOST_CODE=1",
                                     compile->source, NULL});
    text outline, messages;
    ask_program(&words, &outline, &messages);
    free(messages.data);
    return outline;
}

/* Where the messages first name a line from that of `first` to that of `last`, or NULL. */
static const char *first_mention(const char *messages, const token *first, const token *last)
{
    char *place = formatted("%s:", first->file);
    const char *at = messages;
    for (; (at = strstr(at, place)); at++) {
        char *end;
        long line = strtol(at + strlen(place), &end, 10);
        /* "In file included from FILE:LINE:" has no column, and is about another line. */
        if (line >= first->line && line <= last->line && end[0] == ':' && end[1] != '\n')
            break;
    }
    free(place);
    return at;
}

/* Errors in the user's own lines ahead of the first slip have other causes. */
static void print_earlier_errors(const char *messages, const char *mention)
{
    for (const char *line = messages, *end; (end = strchrnul(line, '\n')) < mention;
         line = end + 1) {
        size_t length = (size_t)(end - line);
        if (memmem(line, length, "error: ", strlen("error: ")) && *line != ' ' &&
            !memmem(line, length, "ferry/lowering/", strlen("ferry/lowering/")) &&
            !memmem(line, length, "ferry/detail/", strlen("ferry/detail/")))
            fprintf(stderr, "%.*s\n", (int)length, line);
    }
}

static bool needs_kernel_h(const token *name)
{
    return find_form(name) ||
           is_any_token(name, (const char *[]){"FERRY_FUNCTION", "FERRY_FORCE_INLINE",
                                               "FERRY_CONSTANT", "FERRY_FOR_GPUS", NULL});
}

static slip missing_header(const token *name)
{
    return (slip){name, formatted("%.*s is not defined yet: put `#include <ferry/kernel.h>` ahead "
                                  "of it",
                                  (int)name->length, name->at)};
}

static bool print_slips(const token_list *tokens, const char *messages)
{
    bool has_printed = false;
    const token *kernel = NULL;
    for (const token *name = tokens->begin; name < tokens->end; name++) {
        if (!needs_kernel_h(name))
            continue;
        bool lacks_header = name < tokens->after_kernel_h;
        slip found = lacks_header ? missing_header(name) : find_slip(name, kernel);
        const form *used = find_form(name);
        if (used && used->kind == KERNEL_FORM)
            kernel = found.message ? NULL : name;
        if (!found.message)
            continue;
        /* A stray token after the macro shows only at the next. */
        const token *last = name[1].last;
        const char *mention =
            first_mention(messages, name, found.where > last ? found.where + 1 : last);
        if (mention && !has_printed)
            print_earlier_errors(messages, mention);
        if (mention)
            fprintf(stderr, "%s:%d: error: %s\n", found.where->file, found.where->line,
                    found.message);
        free(found.message);
        has_printed |= mention != NULL;
        if (lacks_header)
            break;
        name = last;
    }
    return has_printed;
}

bool explain_slips(const command *compile, const char *messages)
{
    text outline = read_outline(compile);
    token_list tokens = read_tokens(outline.data);
    bool has_printed = print_slips(&tokens, messages);
    free_tokens(&tokens);
    free(outline.data);
    return has_printed;
}

void show_failure_of(const command *compile, const char *messages)
{
    if (!explain_slips(compile, messages))
        fputs(messages, stderr);
}

bool has_no_slips(const command *compile)
{
    word_list words = {0};
    add_words(&words, &compile->compiler);
    add_words(&words, &compile->options);
    add_include_options(&words, compile);
    add_all(&words, (const char *[]){"-w", "-fsyntax-only", compile->source, NULL});
    text output, messages;
    bool has_none =
        ask_program(&words, &output, &messages) || !explain_slips(compile, messages.data);
    free(output.data);
    free(messages.data);
    return has_none;
}
