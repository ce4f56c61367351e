/* One of the loops with its arrays on a device, and the answer that its peer gives. */
#ifndef BENCH_EVERYDAY_PROBLEM_H
#define BENCH_EVERYDAY_PROBLEM_H

#include "everyday.h"

typedef enum { EVEN, UNEVEN, LISTED } loop_kind;

typedef struct {
    ferry_queue *queue;
    int number; /* in the tables */
    const char *name;
    loop_kind kind;
    int type;
    size_t element_bytes;
    ferry_index length;
    ferry_shape shape;
    loop_arguments given;
    void *right_x, *right_y;
} problem;

extern const int loop_count;
const char *loop_name(int number);

/* Close it even after a failure. */
ferry_status open_problem(ferry_queue *queue, int number, problem *opened);
void close_problem(problem *opened);

/* Gives x and y their first values again. */
ferry_status reset_outputs(void *of_problem);

/* Takes what one run of `peer` leaves for the right answer. */
ferry_status learn_answer(problem *of, ferry_status (*peer)(void *state), void *state);
ferry_status check_against_answer(void *of_problem);

#endif
