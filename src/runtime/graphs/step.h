/* One recorded launch, with its own copies of the shape and the arguments. */
#ifndef FERRY_RUNTIME_GRAPHS_STEP_H
#define FERRY_RUNTIME_GRAPHS_STEP_H

#include "runtime/allocations.h"
#include "runtime/request.h"

#include <string.h>

/* Where a step's part of the graph's plan starts. */
typedef struct {
    size_t launch, delivery, staging_offset;
} step_position;

typedef struct {
    ferry_kernel_ *kernel;
    ferry_shape shape;
    void **arguments; /* the address of each */
    /* What a planned launch points to. A staged result has another address here. */
    void **planned_arguments;
    ferry_place *places;
    step_position position;
    hold *holds;
    size_t hold_count;
} graph_step;

static inline size_t ferry_argument_bytes(const ferry_parameter_ *parameter)
{
    return parameter->kind >= FERRY_RESULT_KIND_ ? sizeof(void *) : parameter->bytes;
}

/* If it `holds_memory`, no allocation that an argument points into can be freed. */
ferry_status ferry_make_step(const request *checked, bool holds_memory, graph_step **step);

/* NULL is ignored. */
void ferry_destroy_step(graph_step *step);

/* A launch may overwrite the addresses that it is given. */
static inline void **ferry_copy_addresses(const graph_step *step, void **to)
{
    return memcpy(to, step->arguments, (size_t)step->kernel->parameter_count * sizeof *to);
}

#endif
