/* The types of declarations in preprocessed C, as far as another language can share them. */
#ifndef FERRY_CC_C_TYPES_H
#define FERRY_CC_C_TYPES_H

#include "tokens.h"

// clang-format off
typedef enum {
    C_VOID, C_BOOL, C_INT8, C_INT16, C_INT, C_INT32, C_INT64, C_SIZE, C_LONG, C_FLOAT, C_DOUBLE,
    C_FLOAT_COMPLEX, C_DOUBLE_COMPLEX, C_STRUCT
} c_base;
// clang-format on

enum { MOST_DIMENSIONS = 7 };

/* An array of `rank` dimensions, of `pointers` levels of pointer, to the base. Unsigned types are
 * their signed twins. */
typedef struct {
    c_base base;
    bool is_const;       /* the base is */
    const token *body;   /* a struct's opening brace */
    const char *problem; /* why the base cannot be shared, as in "a union"; or NULL */
    int pointers, rank;
    long extents[MOST_DIMENSIONS];
} c_type;

typedef struct {
    c_type type;
    const token *name; /* NULL if it has none */
} c_variable;

typedef struct {
    c_variable *at; /* for the caller to free */
    size_t count;
} c_members;

c_variable read_parameter(const token_list *file, phrase words);
c_members read_members(const token_list *file, const token *body);

/* The typedef that defines the struct, or else its tag, or else NULL. */
const token *name_of_struct(const token *body);

#endif
