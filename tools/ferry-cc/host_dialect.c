#include "host_dialect.h"

#include "job.h"
#include "listed.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* Options that set one thing, and so override each other. */
typedef struct {
    const char *patterns[5];
    const char *mend;
    bool changes_launches; /* whose structs the library reads */
} option_family;

static const option_family families[] = {
    {{"-f*signed-char"}, "write `signed char` or `unsigned char` for plain `char`", false},
    {{"-f*short-enums"}, "keep an enum's values in an integer type, such as uint8_t", false},
    {{"-f*short-wchar"}, "write uint16_t for wchar_t", false},
    {{"-f*single-precision-constant", "-cl-single-precision-constant"},
     "end each float constant in `f`",
     false},
    {{"-f*signed-bitfields"}, "declare each bit-field `signed` or `unsigned`", false},
    {{"-m*ms-bitfields"}, "give a struct's bit-fields one type", false},
    {{"-fexec-charset=*", "-fwide-exec-charset=*"}, "write characters as numbers", false},
    {{"-f*pack-struct*"}, "mark your own structs with __attribute__((packed))", true},
    {{"-fsso-struct=*"}, "swap the bytes yourself", true},
};

/* They put the command line, the time or a file's name into the code, or write other files. */
static const char *const recording[] = {
    "-g*",          "--coverage",    "-coverage",     "-ftest-coverage",
    "-fprofile-*",  "-frecord-*",    "-fverbose-asm", "-save-temps*",
    "-fcoverage-*", "-fstack-usage", "-ftime-trace",  NULL};

static bool matches(const char *option, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, option, 0) != 0)
        patterns++;
    return *patterns;
}

/* The last one holds. NULL if there is none. */
static const char *option_of(const command *compile, const char *const *patterns)
{
    const char *found = NULL;
    for (size_t i = 0; i < compile->options.count; i++) {
        if (matches(compile->options.items[i], patterns))
            found = compile->options.items[i];
    }
    return found;
}

/* Optimised, so that `c == 'a'` is the same code for either kind of char. Empty after an error. */
static text assembly_of(const command *compile, const host_view *host, const option_family *family,
                        bool with_family)
{
    word_list words = {0};
    add_words(&words, &compile->compiler);
    for (char *const *at = compile->options.items; *at; at++) {
        bool is_passed_on = strcmp(*at, "-Xclang") == 0 && at[1];
        const char *option = at[is_passed_on];
        bool is_kept = (with_family || !matches(option, family->patterns)) &&
                       (!matches(option, recording) || starts_with(option, "-gcc-"));
        if (is_kept && is_passed_on)
            add_word(&words, *at);
        if (is_kept)
            add_word(&words, option);
        at += is_passed_on;
    }
    add_include_options(&words, compile);
    add_first_value_options(&words, host);
    if (!family->changes_launches)
        add_word(&words, "-DFERRY_PASS_=_dialect");
    add_all(&words, (const char *[]){"-w", "-O1", "-fno-lto", "-fno-sanitize=all", "-S", "-o", "-",
                                     compile->source, NULL});
    text assembly, messages;
    if (!ask_program(&words, &assembly, &messages))
        *assembly.data = '\0';
    free(messages.data);
    return assembly;
}

static bool changes_code(const command *compile, const host_view *host, const option_family *family)
{
    text with = assembly_of(compile, host, family, true);
    text without = assembly_of(compile, host, family, false);
    bool differs = strcmp(with.data, without.data) != 0;
    free(with.data);
    free(without.data);
    return differs;
}

/* These change nearly all code but few answers, and the builds of Python and PostgreSQL pass them
 * to every file. */
static void warn_of_wrapping(const command *compile)
{
    const char *option = option_of(
        compile, (const char *[]){"-fwrapv", "-fno-wrapv", "-f*strict-overflow", "-ftrapv", NULL});
    if (option && is_one_of(option, (const char *[]){"-fwrapv", "-fno-strict-overflow", NULL}) &&
        !has_word(&compile->options, "-w"))
        fprintf(stderr,
                "%s: warning: %s does not reach a GPU's compiler, so signed overflow in a kernel "
                "stays undefined. Use unsigned types where numbers wrap, and add -fno-wrapv for "
                "this file\n",
                compile->source, option);
}

bool means_the_same_on_devices(const command *compile, const host_view *host)
{
    warn_of_wrapping(compile);
    for (size_t k = 0; k < sizeof families / sizeof *families; k++) {
        const char *option = option_of(compile, families[k].patterns);
        if (option && changes_code(compile, host, &families[k])) {
            fprintf(stderr,
                    "%s: error: %s changes what this file's kernels mean, and does not reach a "
                    "GPU's compiler. Leave it out for this file, and %s\n",
                    compile->source, option, families[k].mend);
            return false;
        }
    }
    return true;
}
