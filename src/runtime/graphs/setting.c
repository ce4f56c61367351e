/* Changing a graph's arguments between replays. */
#include "runtime/graphs/graph.h"

typedef struct {
    const char *launch, *parameter;
    const void *value;
    size_t bytes;
} setting;

/* The library's own calls have checked their arguments in ways that a launch cannot repeat. */
static bool is_named(const ferry_graph *graph, const graph_step *step, const char *name)
{
    const char *kernel = step->kernel->name;
    const bool is_librarys =
        kernel[strlen(kernel) - 1] == '_' || strncmp(kernel, "ferry_", strlen("ferry_")) == 0;
    if (is_librarys && graph->is_users)
        return false;
    return strcmp(kernel, name) == 0 ||
           (step->shape.label_ && strcmp(step->shape.label_, name) == 0);
}

/* A result's name ends as FERRY_RESULT_NAME_ makes it. */
static bool has_name(const ferry_parameter_ *parameter, const char *name)
{
    const size_t length = strlen(name);
    return strncmp(parameter->name, name, length) == 0 &&
           strcmp(parameter->name + length,
                  parameter->kind >= FERRY_RESULT_KIND_ ? "_result_" : "") == 0;
}

static ferry_status find_parameter(const ferry_kernel_ *kernel, const setting *wanted, int *place)
{
    const ferry_parameter_ *first = kernel->parameters, *each = first;
    while (each < first + kernel->parameter_count && !has_name(each, wanted->parameter))
        each++;
    *place = (int)(each - first);
    if (*place == kernel->parameter_count)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "it has no parameter %s", wanted->parameter);
    if (each->kind >= FERRY_RESULT_KIND_ || (each > first && each[-1].kind == FERRY_RESULTS_KIND_))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s belongs to a result, which cannot be set",
                          wanted->parameter);
    if (each->bytes != wanted->bytes)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s has %zu bytes, not %zu", wanted->parameter,
                          each->bytes, wanted->bytes);
    return FERRY_OK;
}

/* Planning it shows whether a kernel can be had for a new constant. */
static ferry_status make_changed(const ferry_graph *graph, const graph_step *old,
                                 const setting *wanted, graph_step **changed)
{
    ferry_queue *queue = graph->queue;
    void *arguments[FERRY_MAX_PARAMETERS];
    ferry_place places[FERRY_MAX_PARAMETERS];
    request pending;
    int place;
    FERRY_TRY(find_parameter(old->kernel, wanted, &place));
    ferry_copy_addresses(old, arguments)[place] = (void *)wanted->value;
    FERRY_TRY(
        ferry_check_request(queue->device, old->kernel, &old->shape, arguments, places, &pending));
    tuned_shape *no_trial = NULL;
    if (!queue->is_autotuning)
        FERRY_TRY(ferry_plan_request(queue, &pending, &no_trial));
    FERRY_TRY(ferry_make_step(&pending, graph->is_users, changed));
    (*changed)->position = old->position;
    return FERRY_OK;
}

/* All the new steps are made first, so that a refusal changes nothing. */
static ferry_status make_all_changed(const ferry_graph *graph, const setting *wanted,
                                     graph_step **changed)
{
    bool has_any = false;
    for (size_t k = 0; k < graph->steps.count; k++) {
        const graph_step *old = ferry_step_at(graph, k);
        if (!is_named(graph, old, wanted->launch))
            continue;
        FERRY_TRY(ferry_blame_kernel(old->kernel, make_changed(graph, old, wanted, &changed[k])));
        has_any = true;
    }
    return has_any
               ? FERRY_OK
               : ferry_fail(FERRY_ERROR_ARGUMENT,
                            "the graph has no kernel or label of yours called %s", wanted->launch);
}

static ferry_status set(ferry_graph *graph, const setting *wanted)
{
    const size_t count = graph->steps.count;
    graph_step **changed = calloc(count + 1, sizeof(graph_step *));
    if (!changed)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to change a graph");
    const ferry_status status = make_all_changed(graph, wanted, changed);
    for (size_t k = 0; k < count; k++) {
        graph_step *unused = changed[k];
        if (changed[k] && status == FERRY_OK) {
            unused = ferry_step_at(graph, k);
            graph->steps.items[k] = changed[k];
            ferry_update_plan(graph, changed[k]);
        }
        ferry_destroy_step(unused);
    }
    free(changed);
    return status;
}

ferry_status ferry_graph_set(ferry_graph *graph, const char *launch, const char *parameter,
                             const void *value, size_t bytes)
{
    REQUIRE_POINTER(graph);
    REQUIRE_POINTER(launch);
    REQUIRE_POINTER(parameter);
    REQUIRE_POINTER(value);
    FERRY_TRY(ferry_lock_graph(graph));
    const ferry_status status = set(graph, &(setting){launch, parameter, value, bytes});
    pthread_mutex_unlock(&graph->queue->buffer_lock);
    return status ? ferry_fail(status, "ferry_graph_set: %s", ferry_error()) : FERRY_OK;
}
