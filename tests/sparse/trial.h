/* A plan under test, with host copies of all that it was given. */
#ifndef TESTS_SPARSE_TRIAL_H
#define TESTS_SPARSE_TRIAL_H

#include "reference.h"

/* Where an array is handed over. */
typedef struct {
    bool on_host;
    int shift; /* in bytes past a 128-byte boundary */
} place;

typedef struct {
    char *allocation, *start;
    bool on_host;
} placed_array;

typedef struct {
    ferry_spmv_options options;
    ferry_type type;
    bool wide_offsets, whole;
    place offsets, columns, values;
    int x_shift, y_shift;
} settings;

typedef struct {
    settings settings;
    product product; /* tests may change its factors and vectors between products */
    placed_array offsets, columns, values;
    ferry_csr matrix;
    ferry_spmv_plan *plan;
    numbers result;
} trial;

/* Draws all but the strategy and the type. */
settings random_settings(const char *strategy, ferry_type type, uint64_t *seed);

/* Draws the values and operands, and plans. `p` must outlive the trial. */
trial begin_trial(const pattern *p, settings chosen, uint64_t *seed);
void end_trial(trial *t);

void plan_again(trial *t);

/* Draws new values and operands of the other kind, whole or not, and refreshes the plan from the
 * old array, or from a new one if `to` is given. */
void refresh_trial(trial *t, const place *to, uint64_t *seed);

/* Multiplies, and checks the result and the memory around it. */
void check_product(trial *t);

/* Multiplies, and wants the bits that check_product saw. */
void check_same_bits(trial *t);

/* Keeps what is being done, for the teardown. */
void note_step(const trial *t, const char *step);

/* A test's teardown, which says what it was doing if it failed. */
int report_unfinished_trial(void **state);

#endif
