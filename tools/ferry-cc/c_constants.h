/* Integer constant expressions of preprocessed C, such as an array's length. */
#ifndef FERRY_CC_C_CONSTANTS_H
#define FERRY_CC_C_CONSTANTS_H

#include "tokens.h"

/* False for more than numbers, enumerators and operators, such as sizeof or a cast. */
bool evaluate_constant(const token_list *file, phrase words, long *value);

/* The token after `each`, or after a function's body that starts there. */
const token *next_outside_functions(const token_list *file, const token *each);

#endif
