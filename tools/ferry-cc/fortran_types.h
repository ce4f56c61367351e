/* C's types in Fortran's words, and the derived types that a module's structs become. */
#ifndef FERRY_CC_FORTRAN_TYPES_H
#define FERRY_CC_FORTRAN_TYPES_H

#include "c_types.h"

typedef struct {
    const char *name;
    char *c_name, *spelling, *components;
    bool is_public;
    bool has_arrays; /* ferry_allocate and its kin take it */
} derived_type;

typedef struct {
    word_list scope;  /* the module's names */
    derived_type *at; /* each after those that it holds */
    size_t count;
} type_table;

/* FOR_LAYOUT is for a struct that only generated code fills in. */
typedef enum { FOR_LAYOUT, FOR_COMPONENT, FOR_ARRAYS } type_use;

/* Such as "real(c_double)", without any dimensions. Gives NULL, and sets `*problem`, if Fortran has
 * no such type. */
const char *fortran_type(type_table *table, const token_list *file, c_type type, type_use use,
                         const char **problem);

void free_type_table(type_table *table);

#endif
