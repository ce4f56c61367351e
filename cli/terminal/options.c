#include "options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long's code for a flag without a letter is this plus its place in the table. */
enum { FIRST_LONG_CODE = 256 };

static const flag help_flags[] = {{"help", 'h', NULL, "Show this help"}, {0}};

static ferry_status add_flags(arguments *given, const flag *flags)
{
    for (; flags && flags->name; flags++) {
        if (given->flag_count == MAX_FLAGS)
            return ferry_fail(FERRY_ERROR_UNSUPPORTED, "a command has at most %d flags", MAX_FLAGS);
        given->flags[given->flag_count++] = flags;
    }
    return FERRY_OK;
}

static int code_of(const arguments *given, int place)
{
    return given->flags[place]->letter ? given->flags[place]->letter : FIRST_LONG_CODE + place;
}

static int place_of(const arguments *given, int code)
{
    for (int place = 0; place < given->flag_count; place++)
        if (code_of(given, place) == code)
            return place;
    return -1;
}

static ferry_status refuse_flag(const arguments *given, const char *word)
{
    const char *command = given->syntax->name;
    int place = place_of(given, optopt);
    if (place >= 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--%s %s; see 'ferry %s --help'",
                          given->flags[place]->name,
                          given->flags[place]->value ? "needs a value" : "takes no value", command);
    if (optopt)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "unknown flag -%c; see 'ferry %s --help'", optopt,
                          command);
    return ferry_fail(FERRY_ERROR_ARGUMENT, "unknown or ambiguous flag %s; see 'ferry %s --help'",
                      word, command);
}

static int argument_kind(const flag *each)
{
    return !each->value ? no_argument : *each->value == '[' ? optional_argument : required_argument;
}

/* The tables of getopt_long. */
typedef struct {
    struct option all[MAX_FLAGS + 1], preferred[MAX_FLAGS + 1];
    char letters[3 * MAX_FLAGS + 1];
} grammar;

static void make_grammar(const arguments *given, grammar *made)
{
    char *next_letter = made->letters;
    for (int place = 0; place < given->flag_count; place++) {
        const flag *each = given->flags[place];
        int kind = argument_kind(each);
        made->all[place] = (struct option){each->name, kind, NULL, code_of(given, place)};
        if (place < given->syntax->preferred_flags)
            made->preferred[place] = made->all[place];
        if (each->letter)
            *next_letter++ = each->letter;
        for (int colons = 0; each->letter && colons < kind; colons++)
            *next_letter++ = ':';
    }
}

static int next_code(const grammar *known, int argc, char **argv)
{
    int code = getopt_long(argc, argv, known->letters, known->all, NULL);
    if (code != '?' || optopt)
        return code;
    optind--;
    return getopt_long(argc, argv, known->letters, known->preferred, NULL);
}

static void set_value(arguments *given, const flag *found, const char *value, int position)
{
    for (int place = 0; place < given->flag_count; place++) {
        const flag *each = given->flags[place];
        if (!strcmp(each->name, found->name) || (each->letter && each->letter == found->letter)) {
            given->values[place] = value;
            given->positions[place] = position;
        }
    }
}

static ferry_status parse(const command_syntax *syntax, const flag *shared_flags, int argc,
                          char **argv, flag_visitor *each, void *context, arguments *given)
{
    *given = (arguments){.syntax = syntax};
    FERRY_TRY(add_flags(given, syntax->flags));
    FERRY_TRY(add_flags(given, syntax->more_flags));
    FERRY_TRY(add_flags(given, shared_flags));
    FERRY_TRY(add_flags(given, help_flags));
    grammar known = {0};
    make_grammar(given, &known);

    opterr = 0;
    optind = 0;
    for (int code, position = 1; (code = next_code(&known, argc, argv)) != -1; position++) {
        int place = place_of(given, code);
        if (place < 0)
            return refuse_flag(given, argv[optind - 1]);
        const char *value = optarg ? optarg : "";
        if (!optarg && argument_kind(given->flags[place]) == optional_argument && optind < argc &&
            isdigit((unsigned char)*argv[optind]))
            value = argv[optind++];
        set_value(given, given->flags[place], value, position);
        if (each)
            each(given->flags[place], value, context);
    }
    given->operands = (const char *const *)argv + optind;
    given->operand_count = argc - optind;
    return FERRY_OK;
}

ferry_status parse_arguments(const command_syntax *syntax, const flag *shared_flags, int argc,
                             char **argv, arguments *given)
{
    return parse(syntax, shared_flags, argc, argv, NULL, NULL, given);
}

ferry_status parse_repeated_arguments(const command_syntax *syntax, int argc, char **argv,
                                      flag_visitor *each, void *context, arguments *given)
{
    return parse(syntax, NULL, argc, argv, each, context, given);
}

ferry_status refuse_unlisted_operands(const arguments *given)
{
    if (!given->operand_count || given->syntax->operands)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "unexpected argument '%s'; see 'ferry %s --help'",
                      given->operands[0], given->syntax->name);
}

static int place_named(const arguments *given, const char *name)
{
    for (int place = 0; place < given->flag_count; place++)
        if (!strcmp(given->flags[place]->name, name))
            return place;
    return -1;
}

const char *flag_text(const arguments *given, const char *name)
{
    int place = place_named(given, name);
    return place < 0 ? NULL : given->values[place];
}

int flag_position(const arguments *given, const char *name)
{
    int place = place_named(given, name);
    return place < 0 ? 0 : given->positions[place];
}

long long parse_scaled(const char *text, char **end)
{
    static const char letters[] = "KMG";
    long long number = strtoll(text, end, 10);
    const char *letter =
        *end > text && **end ? strchr(letters, toupper((unsigned char)**end)) : NULL;
    if (!letter)
        return number;
    ++*end;
    long long size;
    if (!__builtin_mul_overflow(number, 1LL << 10 * (letter - letters + 1), &size))
        return size;
    errno = ERANGE;
    return number < 0 ? LLONG_MIN : LLONG_MAX;
}

static ferry_status read_whole(const arguments *given, const char *name, bool is_size,
                               int64_t lowest, int64_t highest, int64_t *value)
{
    const char *text = flag_text(given, name);
    if (!text)
        return FERRY_OK;
    char *end;
    errno = 0;
    long long number = is_size ? parse_scaled(text, &end) : strtoll(text, &end, 10);
    if (end == text || *end)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--%s needs a whole number in digits%s, not '%s'",
                          name, is_size ? ", perhaps with K, M or G" : "", text);
    if (number < lowest)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--%s must be at least %" PRId64 ", not %s", name,
                          lowest, text);
    if (errno || number > highest)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--%s must be at most %" PRId64 ", not %s", name,
                          highest, text);
    *value = number;
    return FERRY_OK;
}

ferry_status flag_integer(const arguments *given, const char *name, int64_t lowest, int64_t highest,
                          int64_t *value)
{
    return read_whole(given, name, false, lowest, highest, value);
}

ferry_status flag_size(const arguments *given, const char *name, int64_t lowest, int64_t highest,
                       int64_t *value)
{
    return read_whole(given, name, true, lowest, highest, value);
}

ferry_status flag_real(const arguments *given, const char *name, double *value)
{
    const char *text = flag_text(given, name);
    if (!text)
        return FERRY_OK;
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end || !isfinite(number))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--%s needs a finite number, not '%s'", name, text);
    *value = number;
    return FERRY_OK;
}
