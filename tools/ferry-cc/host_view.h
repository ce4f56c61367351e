/* What the host's preprocessor makes of a kernel file. The compiler itself is asked, so it does not
 * matter whether a macro or a folder came from an option, the environment or a wrapper. */
#ifndef FERRY_CC_HOST_VIEW_H
#define FERRY_CC_HOST_VIEW_H

#include "command.h"

#include <sys/stat.h>

/* The places of macros, beside the numbers of inclusions. */
enum { BUILT_IN = -1, COMMAND_LINE = -2 };

typedef struct {
    char *directive; /* #define or #undef, without a line end */
    char *name;
    int place;
} host_macro;

/* One #include that the host reached, a file that an option forced in, or the kernel file. */
typedef struct {
    char *name; /* with its quotes or brackets, and macros expanded; NULL unless an #include */
    char *path; /* NULL if a guard made the host skip the file */
    struct stat file;
    int includer, line;            /* the includer is negative unless this is an #include */
    size_t first_macro, end_macro; /* of the file and all that it includes */
    bool is_forced, gives_only_macros;
} inclusion;

typedef struct {
    bool is_clang;
    word_list folders;         /* the search path */
    size_t first_angle_folder; /* those ahead of it are for "quoted" names alone */
    host_macro *macros;        /* in the order in which the host read them */
    size_t macro_count;
    inclusion *inclusions; /* likewise; the kernel file is the first */
    size_t inclusion_count;
    word_list lists; /* what FERRY_ANNOUNCE_LISTED_ says of each parameter with a list */
} host_view;

/* Preprocesses the file with `defaults` ahead of the command's options, and with or without its
 * host code. If that fails, gives the compiler's messages for the caller to free, and else NULL. */
char *ask_host(const command *compile, const char *const *defaults, bool with_host_code,
               host_view *view);

/* The words that preprocess a file, but for its name. */
word_list preprocessor_command(const command *compile, const char *const *defaults);

/* Undoes the escapes of a line marker's name in place, and returns what follows its last quote. */
const char *unquote_file_name(char *name);

/* As much as -I and -D say. */
host_view assume_host(const command *compile);

void free_host_view(host_view *view);

/* The definition that holds after the first `count` macros, or NULL. */
const host_macro *find_macro(const host_view *view, const char *name, size_t count);

/* The major version of gcc or clang. */
long major_version_of(const host_view *view);

bool is_defined_by_options(const host_view *view, const char *name);

/* What follows the name of a definition. */
const char *macro_body(const host_macro *macro);

bool is_same_file(const struct stat *a, const struct stat *b);

#endif
