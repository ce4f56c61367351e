/* Fortran's names ignore case, start with a letter, and have at most 63 characters. */
#ifndef FERRY_CC_FORTRAN_NAMES_H
#define FERRY_CC_FORTRAN_NAMES_H

#include "tokens.h"

bool is_fortran_name(const char *name);
bool is_taken(const word_list *scope, const char *name);

/* A scope that holds the names which generated code uses itself. */
word_list new_scope(void);

/* Adds the nearest name that is legal and free, and gives the scope's copy. */
const char *claim_name(word_list *scope, const char *wanted, size_t length);

#endif
