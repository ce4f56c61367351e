/* Writes the random body of one iteration to standard output. */
#ifndef DIFFERENTIAL_BODY_H
#define DIFFERENTIAL_BODY_H

#include <stdbool.h>
#include <stdint.h>

/* Where slot s of iteration i lies. */
typedef enum { INTERLEAVED, RUN_TIME_PITCH, REVERSED, PERMUTED, PLANES, LAYOUT_COUNT } layout;

/* What a body may have beyond updates of slots. Few of these at once leave it vectorisable. */
enum {
    RUN_TIME_SLOTS = 1 << 0,
    LOCAL_ARRAY = 1 << 1,
    LOCAL_STRUCT = 1 << 2,
    SELECTIONS = 1 << 3,
    BRANCHES = 1 << 4,
    INNER_LOOPS = 1 << 5,
    GATHERS = 1 << 6,
    CALLS = 1 << 7,
    FEATURE_COUNT = 8
};

typedef struct {
    uint64_t random;
    bool is_floating;
    layout layout;
    int slots;
    bool has_spare_slot;
    unsigned features;
    bool is_short; /* enough for a GPU to take several iterations a lane, or spare registers */
    bool spares_outputs; /* a short body that only stores to a and b */
    int loop_depth;      /* around the statement being written */
} body;

int pick_below(body *state, int limit);

/* Statements that see the iteration `i` and the element type T, and leave a variable `value`, which
 * starts as `start`. */
void write_body(body *state, const char *start);

#endif
