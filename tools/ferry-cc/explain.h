/* A slip in a macro's arguments gives hundreds of errors from within Ferry's headers. This puts one
 * message in their place. It runs only once the compiler has failed. */
#ifndef FERRY_CC_EXPLAIN_H
#define FERRY_CC_EXPLAIN_H

#include "command.h"

/* Prints the slips whose lines the compiler's `messages` name, and says whether there were any. If
 * not, it prints nothing. */
bool explain_slips(const command *compile, const char *messages);

/* The same, or else the messages themselves. */
void show_failure_of(const command *compile, const char *messages);

/* For a file that another compiler has refused: asks this one, and prints only slips. */
bool has_no_slips(const command *compile);

#endif
