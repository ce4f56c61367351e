/* Command lines. One table of flags drives both parsing and help. */
#ifndef CLI_TERMINAL_OPTIONS_H
#define CLI_TERMINAL_OPTIONS_H

#include <ferry/status.h>

/* A table of flags ends with one that has no name. Flags that share a name or a letter are one.
 * A value in brackets is optional: it is attached to the flag, or is a number in the next word. */
typedef struct {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* what help calls the value, or NULL if the flag takes none */
    const char *help;  /* NULL to leave the flag out of the help */
} flag;

typedef struct {
    const char *name;
    const char *operands; /* as help shows them, or NULL if there are none */
    const char *summary, *description, *examples;
    const flag *flags, *more_flags; /* may be NULL */
    int preferred_flags; /* an abbreviation that only one of the first so many flags has is theirs
                          */
} command_syntax;

enum { MAX_FLAGS = 64 };

typedef struct {
    const command_syntax *syntax;
    int flag_count;
    const flag *flags[MAX_FLAGS];
    const char *values[MAX_FLAGS];
    int positions[MAX_FLAGS];
    const char *const *operands;
    int operand_count;
} arguments;

/* Takes the command's own flags, `shared_flags` and --help. argv[0] is the command's name. The
 * caller decides about operands that the syntax does not list. */
ferry_status parse_arguments(const command_syntax *syntax, const flag *shared_flags, int argc,
                             char **argv, arguments *given);

/* The same without shared flags, for a command that needs every value of a flag: `each` is called
 * for the flags in their order. */
typedef void flag_visitor(const flag *found, const char *value, void *context);
ferry_status parse_repeated_arguments(const command_syntax *syntax, int argc, char **argv,
                                      flag_visitor *each, void *context, arguments *given);

/* The flag's last value, "" if it takes none, or NULL if it was not given. */
const char *flag_text(const arguments *given, const char *name);

/* Which flag on the command line gave that value, from 1, or 0. */
int flag_position(const arguments *given, const char *name);

ferry_status refuse_unlisted_operands(const arguments *given);

/* These leave `*value` alone if the flag was not given. */
ferry_status flag_integer(const arguments *given, const char *name, int64_t lowest, int64_t highest,
                          int64_t *value);
ferry_status flag_size(const arguments *given, const char *name, int64_t lowest, int64_t highest,
                       int64_t *value);
ferry_status flag_real(const arguments *given, const char *name, double *value);

/* As strtoll, but K, M or G may follow the digits, for 2^10, 2^20 or 2^30. flag_size() reads so. */
long long parse_scaled(const char *text, char **end);

#endif
