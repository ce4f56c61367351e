/* Every loop form of the language, as the text of a kernel. */
#ifndef DIFFERENTIAL_FORMS_H
#define DIFFERENTIAL_FORMS_H

#include <stddef.h>

typedef enum { NO_RESULTS, TWO_RESULTS, WITH_BINS } result_kind;

/* In the text, @(start) stands for a body and the value that it starts with. $1 and $2 stand for
 * the names of two reducers, and %1(v) and %2(v) for folding the body's value into `v` by each. */
typedef struct {
    const char *shape; /* a trial_shape */
    int most_columns;
    result_kind results;
    const char *text;
} form;

/* `tiled_forms` has FERRY_FOR alone, once for each rank. */
extern const form forms[], tiled_forms[];
extern const size_t form_count, tiled_form_count;

#endif
