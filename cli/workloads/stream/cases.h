/* The seven STREAM cases: what each runs, costs and must give. */
#ifndef CLI_STREAM_CASES_H
#define CLI_STREAM_CASES_H

#include "harness/measure.h"

#include <ferry/type.h>

typedef enum {
    STREAM_COPY,
    STREAM_SCALE,
    STREAM_ADD,
    STREAM_TRIAD,
    STREAM_DOT,
    STREAM_SUM,
    STREAM_FILL,
    STREAM_CASES
} stream_case;

static const double stream_scalar = 0.7182818284590452;

/* Cases read b and c, which never change, and write a or the total. */
typedef struct {
    ferry_queue *queue;
    ferry_index n;
    ferry_type type;
    void *a, *b, *c;
    double *total;
    stream_case running;
} stream_arrays;

const char *stream_case_name(stream_case which);
memory_need stream_memory_need(ferry_type type, ferry_index n);

/* An array's length beyond the caches, as far as memory allows. */
ferry_index stream_full_length(const harness *h, const target *on, ferry_type type);

/* The arrays need stream_free_arrays() even after a failure. */
ferry_status stream_make_arrays(ferry_queue *queue, ferry_type type, ferry_index n,
                                stream_arrays *arrays);
void stream_free_arrays(stream_arrays *arrays);

/* Every case's launch, for the stand-in of a rehearsal. */
ferry_status stream_rehearse(ferry_queue *stand_in, ferry_type type, ferry_index n);

/* Measure it before asking for the next. */
trial stream_trial(stream_arrays *arrays, stream_case which);

#endif
