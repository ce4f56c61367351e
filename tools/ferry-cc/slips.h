/* Finds a use of one of Ferry's macros that cannot be right, and says how to mend it. The macro
 * is read as the user wrote it, but with the user's own macros expanded. */
#ifndef FERRY_CC_SLIPS_H
#define FERRY_CC_SLIPS_H

#include "tokens.h"

typedef struct {
    const token *where;
    char *message; /* for the caller to free; NULL if nothing is wrong */
} slip;

/* The first slip in the macro whose name is `name`. `kernel` is the name of the macro that started
 * the latest kernel, or NULL. */
slip find_slip(const token *name, const token *kernel);

#endif
