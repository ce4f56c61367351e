/* A compiler's command line, sorted into what ferry-cc treats differently. */
#ifndef FERRY_CC_COMMAND_H
#define FERRY_CC_COMMAND_H

#include "text.h"

typedef struct {
    word_list compiler;           /* the words ahead of the first option: "ccache", "gcc" */
    word_list options;            /* for every pass */
    word_list dependency_options; /* -MD and its kin, for the first pass alone */
    word_list quote_folders;      /* -iquote */
    word_list include_folders;    /* -I, then -isystem */
    word_list forced_includes;    /* -include */
    text definitions;             /* -D and -U, as directives */
    char *source, *output;
} command;

command parse_command(char *const *words);
void free_command(command *parsed);

#endif
