/* Loads a vendor's library at run time, so that building needs no toolkit. */
#ifndef FERRY_BACKENDS_LIBRARY_H
#define FERRY_BACKENDS_LIBRARY_H

#include <ferry/status.h>

typedef struct {
    const char *name;
    void *pointer_address; /* of the function pointer to set */
} ferry_symbol;

#define FERRY_SYMBOL(name, pointer) {#name, &(pointer)},

/* Opens the first of `files` that loads, for good, and finds every symbol. Both lists end with a
 * NULL name. `what` names the library in messages. */
ferry_status ferry_load_library(const char *what, const char *const *files,
                                const ferry_symbol *symbols);

/* The same for a library that is open. */
ferry_status ferry_find_symbols(const char *what, void *library, const ferry_symbol *symbols);

#endif
