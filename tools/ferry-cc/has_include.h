/* A device has no files, so __has_include is answered for it, with the host's search path. */
#ifndef FERRY_CC_HAS_INCLUDE_H
#define FERRY_CC_HAS_INCLUDE_H

#include "directives.h"
#include "headers.h"

/* The directive with 1 or 0 in place of each such question, or NULL if it has none. `aliases`
 * collects the macros that pass their parameter on to it. Exits if the host read the file and a
 * question cannot be answered. */
char *answer_has_include(const host_view *host, const header *file, const directive *line,
                         word_list *aliases);

#endif
