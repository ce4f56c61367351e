/* What a benchmark tells the command. It keeps its sizes, scalars and arrays in a struct of its
 * own, its `data`, which the command fills in by the tables below. */
#ifndef POLYBENCH_BENCHMARK_H
#define POLYBENCH_BENCHMARK_H

#include <ferry/memory.h>
#include <ferry/type.h>

enum { DATASET_COUNT = 5, MAX_SIZES = 5, MAX_BLOCKS = 16, MAX_WORK_ARRAYS = 16 };

typedef struct {
    const char *name;
    size_t offset;
    ferry_index datasets[2][DATASET_COUNT]; /* of the CPU tree, then of the GPU tree or zeros */
} size_field;

typedef enum {
    WORK = 0, /* every variant has it, with nothing in it */
    INPUT = 1,
    OUTPUT = 2, /* checked and saved */
    UPDATED = INPUT | OUTPUT,
    OVERWRITTEN = 4, /* with INPUT: a variant may leave anything in it */
    ZEROED = 8       /* with OUTPUT: it starts as zeros, and some elements stay so */
} block_role;

/* A scalar or an array. Inputs, and then outputs, are saved in the order of their table. */
typedef struct {
    const char *name;
    size_t offset;
    unsigned role;
    const char *shape;         /* such as "NI NJ+1"; NULL for a scalar */
    double conditioned, stock; /* a scalar's values */
} block_field;

typedef struct {
    double flops, elements; /* the latter are those that must be read or written */
} cost;

/* The arrays that one variant asks for. */
typedef struct {
    const ferry_device *device;
    int count;
    struct work_array {
        void *pointer_address;
        double bytes;
    } arrays[MAX_WORK_ARRAYS];
} workspace;

/* The pointer is set later, to device memory that is zeroed once, before the first launch. */
static inline void reserve_array(workspace *space, void *pointer_address, ferry_index count,
                                 size_t element_bytes)
{
    if (space->count < MAX_WORK_ARRAYS)
        space->arrays[space->count] =
            (struct work_array){pointer_address, (double)count * (double)element_bytes};
    space->count++;
}

#define RESERVE(space, pointer, count) reserve_array(space, &(pointer), count, sizeof *(pointer))

typedef struct {
    /* Queues the whole benchmark. All of it is timed. */
    ferry_status (*launch)(ferry_queue *queue, const void *data);
    /* Untimed, and before any array exists: asks for work arrays, and may note its choices for the
     * device in `data`. May be NULL. */
    void (*plan)(workspace *space, void *data);
} variant;

typedef struct {
    const char *name; /* what results call it */
    /* `before` has the inputs and `after` the outputs, which are finite, in host memory. */
    ferry_status (*run)(const void *before, const void *after, double tolerance);
} quick_check;

/* Upstream's dump breaks the line after each value whose counter is a multiple of 20. */
typedef enum { COUNT_BY_ROWS, COUNT_FLAT, COUNT_FIRST_INDEX, COUNT_CELL_ROWS } dump_counter;

typedef struct {
    const char *arrays[2]; /* names, for each tree; NULL for the first output, or as the first */
    dump_counter counter[2];
    bool is_interleaved, breaks_after_each, lacks_last_break;
} dump_format;

typedef struct {
    const char *name;
    ferry_type type;
    size_t data_bytes;
    size_field sizes[MAX_SIZES + 1];
    block_field blocks[MAX_BLOCKS + 1];
    cost (*cost)(const double *sizes);
    double avoidable_flops; /* the part of them that the tuned variant does without */

    /* The rule that the sizes break, or NULL. The function may be NULL. */
    const char *(*broken_rule)(const void *data);
    /* Where the GPU tree computes something else. May be NULL. */
    void (*use_gpu_definition)(void *data);

    /* Writes upstream's input over zeros. NULL if it is no more than those. */
    void (*stock)(void *data, bool is_gpu_tree);
    const char *stock_defect; /* why no result from it can be checked, or NULL */
    /* Adjusts the well-conditioned input, whose arrays start in [-1, 1). May be NULL. */
    void (*condition)(void *data);

    void (*reference)(const void *data);
    variant naive, tuned;

    quick_check quick; /* may be empty, if the reference is never slow */
    /* A factor on the tolerance, where rounding errors grow unusually. May be NULL. */
    double (*leeway)(const void *data);
    dump_format dump;
} benchmark;

#endif
