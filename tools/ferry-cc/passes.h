/* The host compiler's passes over a kernel file. */
#ifndef FERRY_CC_PASSES_H
#define FERRY_CC_PASSES_H

#include "host_view.h"

/* Ahead of the user's options, which may override them. */
extern const char *const default_options[];

/* Runs them all at once, and says whether all succeeded. `symbol` is that of the file's text. Adds
 * the names of their objects to `objects`, even so. */
bool compile_passes(const command *compile, const host_view *host, const char *symbol,
                    word_list *objects);

#endif
