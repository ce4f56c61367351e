/* What the generated kernels and the program that compares them know of each other.
 *
 * Iteration i of `rows` by `columns` owns a record of a few slots in each of a, b and x, and
 * touches no other. So every kernel is legal even where those pointers are equal. */
#ifndef DIFFERENTIAL_TRIAL_H
#define DIFFERENTIAL_TRIAL_H

#include <ferry/ferry.h>

enum { TABLE_MARGIN = 8, BIN_COUNT = 5, FIRST_ROW = 3, FIRST_COLUMN = -2, ROWS_OF_PLANE = 11 };

/* The second index of RANGE_3D has one value, and that of RANGE_OF_PLANES has ROWS_OF_PLANE. */
typedef enum { RANGE_1D, RANGE_2D, RANGE_3D, RANGE_OF_PLANES, TEAMS, TEAMS_OF_COLUMNS } trial_shape;
typedef enum { OF_FLOAT, OF_DOUBLE, OF_UNSIGNED } trial_type;

typedef struct {
    ferry_index rows, columns;
    int axis, depth;      /* numbers below the slot count, which no compiler can know */
    int pitch;            /* the record's slots, and the spare one if it has that */
    const int32_t *order; /* a permutation of the iterations */
    const void *table;    /* read anywhere, up to TABLE_MARGIN past the last iteration */
    const void *x;
    void *a, *b;
    void *totals;  /* one for each row */
    void *results; /* two, then BIN_COUNT */
} trial_arguments;

typedef struct {
    const char *name;
    ferry_status (*launch)(ferry_queue *queue, ferry_shape shape, const trial_arguments *given);
    trial_shape shape;
    int most_columns; /* 0 for any number */
    trial_type type;
    size_t element_bytes;
    int slots;
    bool has_spare_slot; /* so a pointer may also start one element on */
    bool has_results;
} trial;

/* The same bodies, through Ferry and in plain loops. A trial without a name ends each. */
extern const trial ferry_trials[], plain_trials[];

#endif
