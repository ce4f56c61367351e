#include "runtime/graphs/step.h"

/* Enough for any argument, vectors included. */
enum { ALIGNMENT = 64 };

static size_t aligned(size_t bytes, size_t alignment)
{
    return (bytes + alignment - 1) / alignment * alignment;
}

/* A type's alignment divides its size. */
static size_t alignment_of(const ferry_parameter_ *parameter)
{
    const size_t lowest_bit = parameter->bytes & -parameter->bytes;
    return parameter->kind != FERRY_VALUE_KIND_        ? sizeof(void *)
           : lowest_bit == 0 || lowest_bit > ALIGNMENT ? ALIGNMENT
                                                       : lowest_bit;
}

/* A value may be a pointer, or a struct with some. */
static size_t possible_pointers(const ferry_parameter_ *parameter)
{
    return parameter->kind == FERRY_VALUE_KIND_ ? parameter->bytes / sizeof(void *) : 1;
}

static void *word_of(const void *argument, size_t place)
{
    void *word;
    memcpy(&word, (const char *)argument + place * sizeof word, sizeof word);
    return word;
}

static size_t count_holds(const ferry_kernel_ *kernel, void *const *arguments)
{
    size_t count = 0;
    for (int i = 0; i < kernel->parameter_count; i++) {
        for (size_t w = 0; w < possible_pointers(&kernel->parameters[i]); w++)
            count += ferry_locate(word_of(arguments[i], w)).owner != NULL;
    }
    return count;
}

static void take_holds(graph_step *step, size_t room)
{
    const ferry_kernel_ *kernel = step->kernel;
    for (int i = 0; i < kernel->parameter_count; i++) {
        const ferry_parameter_ *parameter = &kernel->parameters[i];
        for (size_t w = 0; w < possible_pointers(parameter) && step->hold_count < room; w++) {
            hold *next = &step->holds[step->hold_count];
            *next = (hold){.kernel = step->shape.label_ ? step->shape.label_ : kernel->name,
                           .parameter = parameter->name};
            step->hold_count += ferry_hold_allocation(word_of(step->arguments[i], w), next);
        }
    }
}

/* Everything lies in one block: the step, its arrays, the arguments, and the label. */
ferry_status ferry_make_step(const request *checked, bool holds_memory, graph_step **step)
{
    ferry_kernel_ *kernel = checked->facts.kernel;
    const char *label = checked->facts.shape->label_;
    const size_t count = (size_t)kernel->parameter_count;
    const size_t holds = holds_memory ? count_holds(kernel, checked->arguments) : 0;
    size_t offsets[FERRY_MAX_PARAMETERS];
    size_t bytes =
        sizeof **step + count * (2 * sizeof(void *) + sizeof(ferry_place)) + holds * sizeof(hold);
    for (size_t i = 0; i < count; i++) {
        offsets[i] = aligned(bytes, alignment_of(&kernel->parameters[i]));
        bytes = offsets[i] + ferry_argument_bytes(&kernel->parameters[i]);
    }
    const size_t label_bytes = label ? strlen(label) + 1 : 0;
    graph_step *made = aligned_alloc(ALIGNMENT, aligned(bytes + label_bytes, ALIGNMENT));
    if (!made) {
        ferry_fail(FERRY_ERROR_MEMORY, "no host memory to record it");
        return FERRY_ERROR_MEMORY;
    }
    *made = (graph_step){
        .kernel = kernel, .shape = *checked->facts.shape, .arguments = (void **)(made + 1)};
    made->planned_arguments = made->arguments + count;
    made->places = (ferry_place *)(made->planned_arguments + count);
    made->holds = (hold *)(made->places + count);
    for (size_t i = 0; i < count; i++)
        made->arguments[i] = memcpy((char *)made + offsets[i], checked->arguments[i],
                                    ferry_argument_bytes(&kernel->parameters[i]));
    if (label)
        made->shape.label_ = memcpy((char *)made + bytes, label, label_bytes);
    take_holds(made, holds);
    *step = made;
    return FERRY_OK;
}

void ferry_destroy_step(graph_step *step)
{
    for (size_t k = 0; step && k < step->hold_count; k++)
        ferry_drop_hold(&step->holds[k]);
    free(step);
}
