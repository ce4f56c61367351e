/* The text that a device's compiler gets. */
#ifndef FERRY_CC_EMBED_H
#define FERRY_CC_EMBED_H

#include "command.h"

/* The command's definitions and source, with the text of each header in place of its #include.
 * Conditionals are left for the device's compiler, and #line keeps the user's positions. */
text flatten_source(const command *compile);

/* A kernel file's text starts with this, then Ferry's version, so that `ferry compile` can find it
 * in a program. */
#define KERNEL_FILE_MARK "// A kernel file for Ferry "
#define KERNEL_FILE_HEADING KERNEL_FILE_MARK FERRY_CC_VERSION "\n"

text flatten_kernel_file(const command *compile);

/* Writes C that defines `declaration` as the text. */
void write_as_string(const char *path, const char *declaration, const text *content);

#endif
