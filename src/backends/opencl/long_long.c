/* OpenCL's `long long` has 128 bits, and its `long` is C's `long long`. No macro can replace two
 * words or a suffix, so the text is edited. Blanks keep all else in its place. */
#include "backends/opencl/dialects.h"
#include "backends/opencl/tokens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const suffixes[] = {"LL",  "ll",  "ULL", "ull", "uLL",
                                       "Ull", "LLU", "llu", "LLu", "llU"};
enum { SUFFIX_COUNT = sizeof suffixes / sizeof *suffixes };

/* What may stand between the two words. */
static const char *const specifiers[] = {
    "signed",   "unsigned", "int",    "const",        "volatile",    "static",        "extern",
    "register", "typedef",  "inline", "FERRY_GLOBAL", "FERRY_LOCAL", "FERRY_CONSTANT"};

typedef struct {
    token before, current;
} cursor;

static cursor start_of(char *text)
{
    return (cursor){.current.start = text};
}

static bool advance(cursor *at)
{
    *at = (cursor){at->current, ferry_opencl_next_token(at->current)};
    return at->current.kind != NO_TOKEN;
}

static bool is_specifier(token word)
{
    for (size_t k = 0; k < sizeof specifiers / sizeof *specifiers; k++) {
        if (ferry_opencl_token_is(word, specifiers[k]))
            return true;
    }
    return false;
}

static bool ends_with(token word, const char *ending)
{
    size_t length = strlen(ending);
    return word.length >= length && strncmp(word.start + word.length - length, ending, length) == 0;
}

static void drop_letter(token *word, char *letter)
{
    char *last = word->start + --word->length;
    memmove(letter, letter + 1, (size_t)(last - letter));
    *last = ' ';
}

static void shorten_suffix(token *word)
{
    for (size_t k = 0; k < SUFFIX_COUNT; k++) {
        if (ends_with(*word, suffixes[k])) {
            drop_letter(word, word->start + word->length - 2);
            return;
        }
    }
}

/* OpenCL's printf knows only `l` for 64 bits. */
static void shorten_conversions(token *format)
{
    for (char *at = format->start; at < format->start + format->length; at++) {
        if (*at != '%')
            continue;
        at += 1 + strspn(at + 1, "-+ #0123456789.*");
        if (at[0] == 'l' && at[1] == 'l')
            drop_letter(format, at);
        else if (*at && strchr("jzt", *at))
            *at = 'l';
    }
}

static bool starts_with(token word, token start)
{
    return word.length >= start.length && strncmp(word.start, start.start, start.length) == 0;
}

/* Whether the two, pasted, give a name that the text has. A macro is taken for a number. */
static bool makes_name(char *text, token stem, const char *suffix)
{
    bool is_there = false;
    for (cursor at = start_of(text); stem.kind == NAME_TOKEN && advance(&at);) {
        if (!starts_with(at.current, stem))
            continue;
        if (at.current.length == stem.length && ferry_opencl_token_is(at.before, "define"))
            return false;
        is_there |=
            at.current.length == stem.length + strlen(suffix) && ends_with(at.current, suffix);
    }
    return is_there;
}

static bool has_argument_that_makes_name(char *text, token macro, const char *suffix)
{
    bool is_in_call = false;
    for (cursor at = start_of(text); advance(&at);) {
        if (at.before.length == macro.length && starts_with(at.before, macro))
            is_in_call = ferry_opencl_token_is(at.current, "(");
        else if (ferry_opencl_token_is(at.current, ")"))
            is_in_call = false;
        else if (is_in_call && makes_name(text, at.current, suffix))
            return true;
    }
    return false;
}

/* Whether this name is there only to be pasted to numbers, as in `n##ULL`, `PASTE(n, ULL)` or
 * `#define SUFFIX ULL`. It could also be a variable, or the end of one: `side##LL` for `flux_LL`.
 */
static bool is_only_a_suffix(char *text, const char *suffix)
{
    token macro = {.start = text}, stem = macro;
    for (cursor at = start_of(text); advance(&at); stem = at.before) {
        if (ferry_opencl_token_is(at.before, "define"))
            macro = at.current;
        if (!ferry_opencl_token_is(at.current, suffix))
            continue;
        token after = ferry_opencl_next_token(at.current);
        bool is_pasted = ferry_opencl_token_is(at.before, "##");
        bool is_body = at.before.start == macro.start && ferry_opencl_token_is(after, "\n");
        bool is_argument =
            ferry_opencl_token_is(at.before, ",") && ferry_opencl_token_is(after, ")");
        if (!(is_pasted || is_body || is_argument) || makes_name(text, stem, suffix) ||
            (is_pasted && has_argument_that_makes_name(text, macro, suffix)))
            return false;
    }
    return true;
}

void ferry_opencl_narrow_long_long(char *text)
{
    bool is_pasted[SUFFIX_COUNT], follows_long = false, is_format = false;
    for (size_t k = 0; k < SUFFIX_COUNT; k++)
        is_pasted[k] = strstr(text, suffixes[k]) && is_only_a_suffix(text, suffixes[k]);

    for (cursor at = start_of(text); advance(&at);) {
        token each = at.current, before = at.before;
        bool is_long = ferry_opencl_token_is(each, "long");
        if (is_long && follows_long)
            memset(each.start, ' ', each.length);
        follows_long = is_long || (follows_long && is_specifier(each));

        if (ferry_opencl_token_is(before, "printf") || ferry_opencl_token_is(each, ",") ||
            ferry_opencl_token_is(each, ")"))
            is_format = ferry_opencl_token_is(each, "(");
        if (each.kind == STRING_TOKEN && is_format)
            shorten_conversions(&each);
        if (each.kind == NUMBER_TOKEN)
            shorten_suffix(&each);
        for (size_t k = 0; k < SUFFIX_COUNT; k++) {
            if (is_pasted[k] && ferry_opencl_token_is(each, suffixes[k]))
                shorten_suffix(&each);
        }
    }
}

char *ferry_opencl_work_out_complements(char *text)
{
    size_t bytes = strlen(text) + 1;
    for (const char *at = text; (at = strchr(at, '~')); at++)
        bytes += sizeof " 0xffffffffffffffffUL";
    char *changed = malloc(bytes), *out = changed, *done = text;
    if (!changed)
        return NULL;
    bool is_condition = false;
    for (cursor at = start_of(text); advance(&at);) {
        if (ferry_opencl_token_is(at.before, "#") || !at.current.is_in_directive)
            is_condition =
                at.current.is_in_directive && (ferry_opencl_token_is(at.current, "if") ||
                                               ferry_opencl_token_is(at.current, "elif"));
        if (at.current.kind != NUMBER_TOKEN || !ferry_opencl_token_is(at.before, "~") ||
            at.before.start + 1 != at.current.start)
            continue;
        char *suffix;
        unsigned long long value = strtoull(at.current.start, &suffix, 0);
        size_t letters = (size_t)(at.current.start + at.current.length - suffix);
        /* In a condition, every unsigned number has 64 bits. */
        if (strspn(suffix, "uUlL") != letters || strspn(suffix, "lL") == letters ||
            (letters == 1 && !is_condition))
            continue;
        out = mempcpy(out, done, (size_t)(at.before.start - done));
        out += sprintf(out, " %#llxUL", ~value);
        done = suffix + letters;
    }
    stpcpy(out, done);
    return changed;
}
