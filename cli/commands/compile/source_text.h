/* Asks ferry-cc about a kernel file, so that the answer is the one that a build would get. Here
 * `options` end with NULL, and may start with a compiler's name. The default is cc. */
#ifndef CLI_COMMANDS_COMPILE_SOURCE_TEXT_H
#define CLI_COMMANDS_COMPILE_SOURCE_TEXT_H

#include <ferry/status.h>

#include <stdio.h>

/* `question` is ferry-cc's own option, and its value or NULL. Fails with FERRY_ERROR_COMPILE if
 * ferry-cc refuses the file, which then says why on standard error. */
ferry_status ask_driver(const char *const question[2], const char *path, const char *const *options,
                        FILE *output);

/* The text that a build would embed. Whatever the result, the caller frees `*text`. */
ferry_status read_source_text(const char *path, const char *const *options, char **text);

/* Says whether the file misuses one of Ferry's macros, and if so prints how. */
bool explain_slips_in(const char *path, const char *const *options);

#endif
