/* Asks ferry-cc for a kernel file's text, so that it is the one that a build would embed. */
#ifndef CLI_COMMANDS_COMPILE_SOURCE_TEXT_H
#define CLI_COMMANDS_COMPILE_SOURCE_TEXT_H

#include <ferry/status.h>

/* `options` end with NULL. Whatever the result, the caller frees `*text`. */
ferry_status read_source_text(const char *path, const char *const *options, char **text);

#endif
