/* A compiler's command line, sorted into what ferry-cc treats differently. What the options mean
 * for the preprocessor is the compiler's to say: see host_view.h. */
#ifndef FERRY_CC_COMMAND_H
#define FERRY_CC_COMMAND_H

#include "text.h"

/* -MD and its kin. */
typedef struct {
    const char *option; /* "-MD", "-MMD", or NULL if none is wanted */
    char *path;
    text targets; /* as make spells them, each followed by a blank */
    bool has_phony_targets;
} dependency_request;

typedef struct {
    word_list compiler;           /* the words ahead of the first option: "ccache", "gcc" */
    word_list options;            /* for every pass */
    word_list first_pass_options; /* those that write a file about the compilation */
    word_list forced_includes;    /* -include */
    char *precompiled;            /* -include-pch */
    dependency_request dependencies;
    word_list include_folders; /* -I, for when there is no compiler to ask */
    word_list definitions;     /* -D and -U as directives, likewise */
    char *source, *output;
} command;

command parse_command(char *const *words);
void free_command(command *parsed);

/* Whether only the precompiled file knows its header. CMake names that too. */
bool needs_header_of_precompiled(const command *compile);

/* -include and -include-pch, as the user gave them. */
void add_include_options(word_list *words, const command *compile);

/* Appends a file's name as make spells it, and a blank. */
void append_for_make(text *to, const char *path);

#endif
