/* The Fortran function that stands for a launch function, or for a scan of FERRY_DEFINE_SCAN. */
#ifndef FERRY_CC_FORTRAN_LAUNCHES_H
#define FERRY_CC_FORTRAN_LAUNCHES_H

#include "fortran_types.h"

/* The name in the next definition of either that is not Ferry's own, or NULL. Start from NULL. */
const token *next_launch(const token_list *file, const token *previous);

/* Appends the function. If Fortran lacks a parameter's type, this warns and gives false. */
bool append_launch(text *to, type_table *types, const token_list *file, const token *c_name,
                   const char *name);

#endif
