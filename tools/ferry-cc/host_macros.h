/* Which of the host's macros a device gets, beside those of the files that it reads itself. Most
 * go only to a text that uses them, so that it does not change with each compiler and option. */
#ifndef FERRY_CC_HOST_MACROS_H
#define FERRY_CC_HOST_MACROS_H

#include "host_view.h"

typedef struct {
    word_list names;
    void *tree; /* to look them up */
} name_set;

/* Adds the identifiers in code that has no comments. */
void add_names(name_set *set, const char *code, size_t length);
bool has_name(const name_set *set, const char *name);
void free_names(name_set *set);

typedef struct {
    const host_view *host;
    name_set used;     /* by the text, or by a macro that it gets */
    name_set supplied; /* by every lowering */
    bool *is_left_out; /* for each macro: whether it is in a header that the device does not read */
} macro_choice;

macro_choice start_macro_choice(const host_view *host);
void leave_out(macro_choice *choice, const inclusion *left_out);
/* Call it once the text's own names are in `used`. */
void finish_macro_choice(macro_choice *choice);
void free_macro_choice(macro_choice *choice);

/* Those that hold before any file is read. */
void append_initial_macros(text *to, const macro_choice *choice);

/* Those of a header that was left out. */
void append_macros_of(text *to, const macro_choice *choice, const inclusion *left_out);

#endif
