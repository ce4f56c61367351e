/* A benchmark at one size, with its input in host memory. */
#ifndef POLYBENCH_PROBLEM_H
#define POLYBENCH_PROBLEM_H

#include "list.h"
#include "terminal/terminal.h"

enum { MAX_AXES = 3, LARGEST_SIZE = 1000000000 };

typedef enum { INPUT_CONDITIONED, INPUT_STOCK, INPUT_LOADED } input_kind;

/* Memory for each block of a benchmark's table, or NULL. */
typedef struct {
    void *at[MAX_BLOCKS];
} block_set;

typedef struct {
    const benchmark *benchmark;
    bool is_gpu_tree;
    input_kind input;
    ferry_index sizes[MAX_SIZES];
    block_set inputs;
    block_set expected; /* the reference's outputs, once a check has needed them */
} problem;

typedef struct {
    int axes;
    ferry_index extents[MAX_AXES]; /* 1 beyond the axes */
} block_shape;

/* With the sizes of a dataset, and no input yet. */
problem problem_of(const benchmark *b, bool wants_gpu_tree, int dataset);

block_shape shape_of(const problem *p, int block);
/* A real, so that absurd sizes cannot overflow. */
double block_bytes(const problem *p, int block);
/* Needs sizes that fit in memory. */
ferry_index block_count(const problem *p, int block);

cost cost_of(const problem *p);

/* Such as "NI=19 NJ=23". */
short_text format_sizes(const problem *p);

/* Fails with the rule that the sizes break. */
ferry_status require_legal_sizes(const problem *p);

/* Makes the benchmark's struct, for free(). Arrays come from `arrays`, which may be NULL, and
 * scalars from the problem's inputs. */
ferry_status bind_data(const problem *p, const block_set *arrays, void **data);

/* Zeroed host memory for the blocks that have any of `roles`, or for all if that is 0. */
ferry_status allocate_blocks(const problem *p, unsigned roles, block_set *set);
void free_blocks(block_set *set);

void store_value(ferry_type type, void *values, ferry_index index, double value);

/* Makes the inputs, unless they are there. */
ferry_status make_inputs(problem *p);

void free_problem(problem *p);

#endif
