/* The host compiler's passes over a kernel file. */
#ifndef FERRY_CC_PASSES_H
#define FERRY_CC_PASSES_H

#include "host_view.h"

/* Runs them all at once, and says whether all succeeded. `symbol` is that of the file's text. Adds
 * the names of their objects to `objects`, even so. */
bool compile_passes(const command *compile, const host_view *host, const char *symbol,
                    word_list *objects);

/* The rules pass alone, with its messages. Gives the options of the narrow passes, if any. */
bool obeys_rules(const command *compile, const host_view *host, word_list *narrow);

/* After a failed link: names each function and variable that every pass defines, and that the
 * linker's `messages` name. Says whether there were any. */
bool explain_duplicates(const command *compile, const host_view *host, const char *messages);

/* All that the pass for an instruction set gets, but for files. Its name is "baseline", "avx2" or
 * "avx512". With `narrow`, it is that pass's narrow one, and empty if there is none. A
 * parameter with a list has its first value. */
word_list options_of_pass(const command *compile, const host_view *host, const char *name,
                          const word_list *narrow);

#endif
