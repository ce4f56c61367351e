/* The text that a device's compiler gets. */
#ifndef FERRY_CC_EMBED_H
#define FERRY_CC_EMBED_H

#include "host_view.h"

typedef struct {
    text content;
    word_list files;    /* that it was made from */
    word_list defaults; /* macros that it defines if they are not, after a header of host code */
} device_text;

/* The host's macros and the source, with the text of each header in place of its #include.
 * Conditionals are left for the device's compiler, and #line keeps the user's positions. */
device_text flatten_source(const char *source, const host_view *host, const char *heading);
void free_device_text(device_text *flat);

/* A kernel file's text starts with this, then Ferry's version, so that `ferry compile` can find it
 * in a program. */
#define KERNEL_FILE_MARK "// A kernel file for Ferry "
#define KERNEL_FILE_HEADING KERNEL_FILE_MARK FERRY_CC_VERSION "\n"

/* Writes C that defines `declaration` as the text. */
void write_as_string(const char *path, const char *declaration, const text *content);

#endif
