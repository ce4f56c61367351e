/* A trace is nearly all indices, and Jansson spends 50 bytes and a third of a microsecond on each.
 * So it gets an outline of the suite, in which the k-th array of plain whole numbers is [k]. */
#ifndef CLI_SPATTER_OUTLINE_H
#define CLI_SPATTER_OUTLINE_H

#include <ferry/status.h>

#include <jansson.h>

typedef struct {
    char *text;
    size_t length;
    json_t *starts; /* where in the original each array's numbers start */
} spatter_outline;

/* The outline is well formed exactly if `text` is. It needs freeing even after a failure. */
ferry_status spatter_make_outline(const char *text, spatter_outline *outline);
void spatter_free_outline(spatter_outline *outline);

/* Puts the patterns back into the parsed outline, as strings such as "3,1,4". Spoils `text`. */
ferry_status spatter_restore_patterns(const spatter_outline *outline, char *text, json_t *suite);

/* Just past the string whose opening quote is at `quote`, or the end of the text. */
const char *spatter_skip_string(const char *quote);

#endif
