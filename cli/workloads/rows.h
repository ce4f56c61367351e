/* What scan and sort share: rows of numbers, from a file or at random, and as many results. */
#ifndef CLI_WORKLOADS_ROWS_H
#define CLI_WORKLOADS_ROWS_H

#include "harness/measure.h"
#include "harness/workload.h"

#include <ferry/matrix.h>

typedef struct {
    ferry_type type;
    bool by_rows; /* or else the whole device takes the only one */
    ferry_index rows, size;
    int team_size;
    const void *given; /* the input in host memory, or NULL for a random one */

    ferry_queue *queue;
    void *in, *out, *offsets;
} row_problem;

static inline ferry_index count_of(const row_problem *p)
{
    return p->rows * p->size;
}

/* Makes `in` and `out`, and brings the input if it is given. Even a failure needs free_rows(). */
ferry_status allocate_rows(row_problem *p);
ferry_status poison_rows(void *state);
void free_rows(row_problem *p);

typedef struct {
    double copies;       /* of the input, that the device must hold */
    int survey_halvings; /* of a survey's usual size, for work that takes longer than a copy */
    bool has_rate;       /* its row tells the numbers a second */
    trial (*trial)(row_problem *p, ferry_queue *queue);
} row_operation;

typedef struct {
    const row_operation *operation;
    row_problem wanted; /* a size below 0 follows each device's cache */
    ferry_vector x;
    const char *output_path;
} row_job;

/* Reads --size, --rows, --type, --x and --output. The others are a workload's entries. */
ferry_status prepare_rows(row_job *job, harness *h, const arguments *given);
ferry_status rehearse_rows(void *state, const harness *h, const target *on);
ferry_status run_rows(void *state, harness *h);
void release_rows(void *state);

#endif
