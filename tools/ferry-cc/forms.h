/* The macros of the kernel language that take arguments, and what each takes. */
#ifndef FERRY_CC_FORMS_H
#define FERRY_CC_FORMS_H

#include "tokens.h"

typedef enum {
    KERNEL_FORM,      /* (name, parameters...), perhaps with something between them */
    RANGE_FORM,       /* (indices...) */
    REDUCE_FORM,      /* (index or (indices...), reducers...) */
    LOOP_FORM,        /* the other loops */
    REDUCER_FORM,     /* (type, variable, ...) */
    DECLARATION_FORM, /* the rest */
} form_kind;

typedef struct {
    const char *name;
    form_kind kind;
    /* A letter for each argument: n a name, t a type, e an expression, r a reducer, R one or more
     * of them, s a team size, v a constant and its values, P any number of parameters. */
    const char *arguments;
    const char *example; /* of the arguments */
} form;

/* The last has no name. */
extern const form forms[];

/* NULL if the token names none. */
const form *find_form(const token *name);

bool is_loop_form(const form *each);

#endif
