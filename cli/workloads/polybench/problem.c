#include "problem.h"

#include "harness/machine.h"
#include "probes.h"
#include <ferry/type.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

problem problem_of(const benchmark *b, bool wants_gpu_tree, int dataset)
{
    problem p = {.benchmark = b, .is_gpu_tree = wants_gpu_tree && is_in_gpu_tree(b)};
    for (int s = 0; b->sizes[s].name; s++)
        p.sizes[s] = b->sizes[s].datasets[p.is_gpu_tree][dataset];
    return p;
}

block_shape shape_of(const problem *p, int block)
{
    const char *text = p->benchmark->blocks[block].shape;
    block_shape shape = {text ? 0 : 1, {1, 1, 1}};
    while (text && *text && shape.axes < MAX_AXES) {
        size_t length = strcspn(text, " +");
        int size = find_size(p->benchmark, text, length);
        shape.extents[shape.axes++] = (size < 0 ? 1 : p->sizes[size]) + (text[length] == '+');
        text += strcspn(text, " ");
        text += strspn(text, " ");
    }
    return shape;
}

double block_bytes(const problem *p, int block)
{
    block_shape shape = shape_of(p, block);
    double bytes = (double)ferry_type_bytes(p->benchmark->type);
    for (int axis = 0; axis < shape.axes; axis++)
        bytes *= (double)shape.extents[axis];
    return bytes;
}

ferry_index block_count(const problem *p, int block)
{
    block_shape shape = shape_of(p, block);
    return shape.extents[0] * shape.extents[1] * shape.extents[2];
}

cost cost_of(const problem *p)
{
    double sizes[MAX_SIZES];
    for (int s = 0; s < MAX_SIZES; s++)
        sizes[s] = (double)p->sizes[s];
    return p->benchmark->cost(sizes);
}

short_text format_sizes(const problem *p)
{
    short_text all = {""};
    for (int s = 0; p->benchmark->sizes[s].name; s++)
        all = format_text("%s%s%s=%" PRId64, all.text, s ? " " : "", p->benchmark->sizes[s].name,
                          p->sizes[s]);
    return all;
}

ferry_status bind_data(const problem *p, const block_set *arrays, void **data)
{
    const benchmark *b = p->benchmark;
    char *bytes = *data = calloc(1, b->data_bytes);
    if (!bytes)
        return out_of_host_memory();
    for (int s = 0; b->sizes[s].name; s++)
        memcpy(bytes + b->sizes[s].offset, &p->sizes[s], sizeof *p->sizes);
    for (int k = 0; b->blocks[k].name; k++) {
        if (b->blocks[k].shape && arrays)
            memcpy(bytes + b->blocks[k].offset, &arrays->at[k], sizeof *arrays->at);
        else if (!b->blocks[k].shape && p->inputs.at[k])
            memcpy(bytes + b->blocks[k].offset, p->inputs.at[k], ferry_type_bytes(b->type));
        else if (!b->blocks[k].shape) /* a rehearsal has no inputs, and zeros would skip work */
            store_value(b->type, bytes + b->blocks[k].offset, 0, b->blocks[k].conditioned);
    }
    if (p->is_gpu_tree && b->use_gpu_definition)
        b->use_gpu_definition(bytes);
    return FERRY_OK;
}

ferry_status require_legal_sizes(const problem *p)
{
    void *data;
    FERRY_TRY(bind_data(p, NULL, &data));
    const char *rule = p->benchmark->broken_rule ? p->benchmark->broken_rule(data) : NULL;
    free(data);
    return rule ? ferry_fail(FERRY_ERROR_ARGUMENT, "%s", rule) : FERRY_OK;
}

ferry_status allocate_blocks(const problem *p, unsigned roles, block_set *set)
{
    const benchmark *b = p->benchmark;
    for (int k = 0; b->blocks[k].name; k++)
        if (!set->at[k] && (!roles || b->blocks[k].role & roles))
            FERRY_TRY(allocate_zeros(&set->at[k], block_count(p, k), ferry_type_bytes(b->type)));
    return FERRY_OK;
}

void free_blocks(block_set *set)
{
    for (int k = 0; k < MAX_BLOCKS; k++)
        free(set->at[k]);
    *set = (block_set){0};
}

void store_value(ferry_type type, void *values, ferry_index index, double value)
{
    if (type == FERRY_F32)
        ((float *)values)[index] = (float)value;
    else if (type == FERRY_F64)
        ((double *)values)[index] = value;
    else
        ((int32_t *)values)[index] = (int32_t)value;
}

/* Reals in [-1, 1) or integers from -9 to 9, by a quadratic hash of the index. */
static void fill_conditioned(ferry_type type, void *values, ferry_index count, int array_number)
{
#pragma omp parallel for if (count > 1 << 16)
    for (ferry_index at = 0; at < count; at++) {
        int64_t m = (at + 1 + 1000 * array_number) % 65521;
        int hash = (int)((31 * m * m + 17 * m) % 65521 % 1024);
        store_value(type, values, at, type == FERRY_I32 ? hash % 19 - 9 : hash / 512.0 - 1);
    }
}

ferry_status make_inputs(problem *p)
{
    const benchmark *b = p->benchmark;
    for (int k = 0; b->blocks[k].name; k++)
        if (p->inputs.at[k])
            return FERRY_OK;
    bool is_stock = p->input == INPUT_STOCK;
    FERRY_TRY(allocate_blocks(p, INPUT, &p->inputs));
    for (int k = 0, arrays = 0; b->blocks[k].name; k++) {
        const block_field *block = &b->blocks[k];
        if (!p->inputs.at[k])
            continue;
        if (!block->shape)
            store_value(b->type, p->inputs.at[k], 0, is_stock ? block->stock : block->conditioned);
        else if (!is_stock)
            fill_conditioned(b->type, p->inputs.at[k], block_count(p, k), ++arrays);
    }
    void *data;
    FERRY_TRY(bind_data(p, &p->inputs, &data));
    if (is_stock && b->stock)
        b->stock(data, p->is_gpu_tree);
    if (!is_stock && b->condition)
        b->condition(data);
    for (int k = 0; b->blocks[k].name; k++)
        if (p->inputs.at[k] && !b->blocks[k].shape)
            memcpy(p->inputs.at[k], (char *)data + b->blocks[k].offset, ferry_type_bytes(b->type));
    free(data);
    return FERRY_OK;
}

void free_problem(problem *p)
{
    free_blocks(&p->inputs);
    free_blocks(&p->expected);
}
