#include "execution.h"

#include "workloads/stream/kernels.h"
#include <ferry/type.h>

#include <stdlib.h>
#include <string.h>

static const variant *variant_of(const execution *s)
{
    const benchmark *b = s->problem->benchmark;
    return s->kind == VARIANT_TUNED ? &b->tuned : s->kind == VARIANT_NAIVE ? &b->naive : NULL;
}

static ferry_status plan_variant(const execution *s, void *data, workspace *space)
{
    *space = (workspace){.device = ferry_queue_device(s->queue)};
    const variant *v = variant_of(s);
    if (v && v->plan)
        v->plan(space, data);
    if (space->count > MAX_WORK_ARRAYS)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED, "a variant has at most %d work arrays",
                          MAX_WORK_ARRAYS);
    return FERRY_OK;
}

static bool needs_restoring(const block_field *block)
{
    return block->role & INPUT && block->role != INPUT;
}

/* Restoring an input over the bus would leave a GPU idle between runs. */
static bool keeps_originals(const execution *s)
{
    return !ferry_queue_device(s->queue)->uses_host_memory;
}

static void add_array(memory_need *need, double bytes)
{
    need->device += bytes;
    need->largest_array = fmax(need->largest_array, bytes);
}

ferry_status require_execution_memory(const execution *s, const machine *host, const target *on)
{
    const problem *p = s->problem;
    memory_need need = {.host = check_host_bytes(p, s->rule)};
    add_array(&need, (double)s->flush_bytes);
    for (int k = 0; p->benchmark->blocks[k].name; k++) {
        const block_field *block = &p->benchmark->blocks[k];
        double bytes = block_bytes(p, k);
        add_array(&need, bytes);
        add_array(&need, needs_restoring(block) && keeps_originals(s) ? bytes : 0);
        need.host += (block->role & INPUT ? bytes : 0) + (block->role & OUTPUT ? bytes : 0);
    }
    /* Only sizes that pass this far are safe for a plan to multiply. */
    FERRY_TRY(require_memory(host, on, need));

    void *data;
    workspace space;
    FERRY_TRY(bind_data(p, NULL, &data));
    ferry_status status = plan_variant(s, data, &space);
    free(data);
    FERRY_TRY(status);
    for (int k = 0; k < space.count; k++)
        add_array(&need, space.arrays[k].bytes);
    return require_memory(host, on, need);
}

static ferry_status allocate_cleared(ferry_queue *queue, void *pointer_address, double bytes)
{
    const uint32_t zero = 0;
    ferry_index words = (ferry_index)ceil(bytes / sizeof zero);
    void *array;
    FERRY_TRY(ferry_allocate(queue, &array, words, sizeof zero));
    memcpy(pointer_address, &array, sizeof array);
    return ferry_fill(queue, array, words, &zero, sizeof zero);
}

/* All ones are NaN in both real types. */
static ferry_status poison(void *state)
{
    const execution *s = state;
    const benchmark *b = s->problem->benchmark;
    for (int k = 0; b->blocks[k].name; k++) {
        uint64_t bits = b->blocks[k].role & ZEROED ? 0 : UINT64_MAX;
        if (!(b->blocks[k].role & INPUT))
            FERRY_TRY(ferry_fill(s->queue, s->arrays.at[k], block_count(s->problem, k), &bits,
                                 ferry_type_bytes(b->type)));
    }
    return FERRY_OK;
}

static ferry_status place_block(execution *s, int k)
{
    const problem *p = s->problem;
    size_t bytes = (size_t)block_bytes(p, k);
    /* Clearing it also spreads its pages over the threads that will use them. */
    FERRY_TRY(allocate_cleared(s->queue, &s->arrays.at[k], (double)bytes));
    if (p->inputs.at[k])
        FERRY_TRY(ferry_copy(s->queue, s->arrays.at[k], p->inputs.at[k], bytes));
    if (!needs_restoring(&p->benchmark->blocks[k]) || !keeps_originals(s))
        return FERRY_OK;
    FERRY_TRY(ferry_allocate(s->queue, &s->originals.at[k], (ferry_index)bytes, 1));
    return ferry_copy(s->queue, s->originals.at[k], s->arrays.at[k], bytes);
}

static ferry_status set_up(void *state)
{
    execution *s = state;
    const benchmark *b = s->problem->benchmark;
    for (int k = 0; b->blocks[k].name; k++)
        if (b->blocks[k].shape)
            FERRY_TRY(place_block(s, k));
    FERRY_TRY(bind_data(s->problem, &s->arrays, &s->data));
    workspace space;
    FERRY_TRY(plan_variant(s, s->data, &space));
    for (int k = 0; k < space.count; k++) {
        FERRY_TRY(allocate_cleared(s->queue, &s->work[k], space.arrays[k].bytes));
        memcpy(space.arrays[k].pointer_address, &s->work[k], sizeof *s->work);
    }
    if (!s->flush_bytes)
        return FERRY_OK;
    return allocate_cleared(s->queue, &s->flushed, (double)s->flush_bytes + sizeof(double));
}

static ferry_status reset(void *state)
{
    const execution *s = state;
    const problem *p = s->problem;
    const block_set *originals = keeps_originals(s) ? &s->originals : &p->inputs;
    for (int k = 0; p->benchmark->blocks[k].name; k++)
        if (needs_restoring(&p->benchmark->blocks[k]))
            FERRY_TRY(
                ferry_copy(s->queue, s->arrays.at[k], originals->at[k], (size_t)block_bytes(p, k)));
    ferry_index count = s->flush_bytes / (ferry_index)sizeof *s->flushed;
    return count ? stream_sum(s->queue, count, s->flushed, s->flushed + count) : FERRY_OK;
}

static ferry_status launch(void *state)
{
    const execution *s = state;
    if (s->graph)
        return ferry_graph_replay(s->graph);
    if (s->kind != VARIANT_REFERENCE)
        return variant_of(s)->launch(s->queue, s->data);
    FERRY_TRY(ferry_wait(s->queue));
    s->problem->benchmark->reference(s->data);
    return FERRY_OK;
}

static ferry_status check(void *state)
{
    execution *s = state;
    problem *p = s->problem;
    FERRY_TRY(allocate_blocks(p, OUTPUT, &s->outputs));
    for (int k = 0; p->benchmark->blocks[k].name; k++)
        if (s->outputs.at[k])
            FERRY_TRY(
                ferry_copy(s->queue, s->outputs.at[k], s->arrays.at[k], (size_t)block_bytes(p, k)));
    return check_outputs(p, s->rule, &s->outputs);
}

const trial_steps execution_steps = {
    .set_up = set_up, .poison = poison, .reset = reset, .launch = launch, .check = check};

void free_execution(execution *s)
{
    ferry_graph_destroy(s->graph);
    for (int k = 0; k < MAX_BLOCKS; k++) {
        ferry_free(s->queue, s->arrays.at[k]);
        ferry_free(s->queue, s->originals.at[k]);
    }
    for (int k = 0; k < MAX_WORK_ARRAYS; k++)
        ferry_free(s->queue, s->work[k]);
    ferry_free(s->queue, s->flushed);
    free_blocks(&s->outputs);
    free(s->data);
}
