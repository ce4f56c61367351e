/* A precompiled header serves one set of macros and options, and each pass has its own. So the
 * passes read the header's text. */
#ifndef FERRY_CC_PRECOMPILED_H
#define FERRY_CC_PRECOMPILED_H

#include "host_view.h"

/* The command's -include options, in a form that takes no precompiled header. */
void add_forced_includes(word_list *words, const command *compile, const host_view *host);

#endif
