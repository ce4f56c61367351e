/* Turns a graph's steps into launches that a backend replays itself. */
#include "runtime/graphs/graph.h"
#include "runtime/graphs/recording.h"
#include "runtime/jit/batch.h"
#include "runtime/profilers/profilers.h"
#include "runtime/reduction.h"
#include "runtime/rehearsal.h"

bool ferry_replays_natively(const ferry_queue *queue)
{
    return queue->device->abilities.graphs && !queue->is_autotuning && !ferry_is_profiled() &&
           !ferry_is_disabled(queue->backend);
}

/* The queue must not be autotuning. */
static ferry_status plan_step(ferry_queue *queue, graph_step *step, request *planned)
{
    tuned_shape *no_trial = NULL;
    ferry_status status = ferry_check_request(queue->device, step->kernel, &step->shape,
                                              ferry_copy_addresses(step, step->planned_arguments),
                                              step->places, planned);
    if (status == FERRY_OK)
        status = ferry_plan_request(queue, planned, &no_trial);
    return ferry_blame_kernel(step->kernel, status);
}

/* In a graph a second launch costs less than tickets do, and it gives the same bits. */
static size_t launches_of(const request *planned)
{
    return planned->launch.blocks == 0 ? 0 : planned->launch.work.stores_partials ? 2 : 1;
}

typedef struct {
    size_t launches, results, partial_bytes, staged_bytes;
} needs;

static ferry_status measure(const ferry_graph *graph, needs *found)
{
    for (size_t k = 0; k < graph->steps.count; k++) {
        request planned;
        FERRY_TRY(plan_step(graph->queue, ferry_step_at(graph, k), &planned));
        found->launches += launches_of(&planned);
        if (!planned.results.any)
            continue;
        const size_t partial_bytes = ferry_partials_bytes(&planned);
        if (partial_bytes > found->partial_bytes)
            found->partial_bytes = partial_bytes;
        found->staged_bytes += ferry_staged_bytes(&planned);
        for (int i = 0; i < planned.facts.kernel->parameter_count; i++)
            found->results += planned.staged_results[i] != NULL;
    }
    return FERRY_OK;
}

/* Only results and the shape decide how far `next` moves, and neither can be set. */
static ferry_status place_step(ferry_graph *graph, graph_step *step, step_position *next)
{
    graph_plan *plan = &graph->plan;
    request planned;
    FERRY_TRY(plan_step(graph->queue, step, &planned));
    step->position = *next;
    plan->has_host_results |= planned.has_host_results;
    if (planned.results.any) {
        next->delivery += ferry_use_workspace(&planned, &plan->reducing, next->staging_offset,
                                              plan->deliveries + next->delivery);
        next->staging_offset += ferry_staged_bytes(&planned);
    }
    const size_t count = launches_of(&planned);
    for (size_t k = 0; k < count; k++)
        plan->launches[next->launch++] = planned.launch;
    if (count == 2)
        ferry_make_joining(&plan->launches[next->launch - 1]);
    return FERRY_OK;
}

static ferry_status build(ferry_graph *graph, needs wanted)
{
    ferry_queue *queue = graph->queue;
    graph_plan *plan = &graph->plan;
    plan->launches = malloc(wanted.launches * sizeof *plan->launches);
    plan->deliveries = malloc((wanted.results + 1) * sizeof *plan->deliveries);
    plan->delivery_count = wanted.results;
    if (!plan->launches || !plan->deliveries)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a graph");
    /* A new workspace is allocated without a use of the stream, so this needs no lock. */
    FERRY_TRY(
        ferry_reserve_workspace(queue, &plan->reducing, wanted.partial_bytes, wanted.staged_bytes));
    step_position next = {0};
    for (size_t k = 0; k < graph->steps.count; k++)
        FERRY_TRY(place_step(graph, ferry_step_at(graph, k), &next));
    return queue->device->abilities.graphs->build(queue->stream, plan->launches, wanted.launches,
                                                  &plan->native);
}

static ferry_status prepare_steps(void *context)
{
    const ferry_graph *graph = context;
    for (size_t k = 0; k < graph->steps.count; k++) {
        graph_step *step = ferry_step_at(graph, k);
        FERRY_TRY(ferry_blame_kernel(step->kernel,
                                     ferry_prepare_launch(graph->queue->device, step->kernel,
                                                          &step->shape, step->arguments)));
    }
    return FERRY_OK;
}

ferry_status ferry_plan_graph(ferry_graph *graph)
{
    if (graph->queue->backend->compiler)
        FERRY_TRY(ferry_compile_in_batches(prepare_steps, graph));
    if (!ferry_replays_natively(graph->queue))
        return FERRY_OK;
    needs wanted = {0};
    FERRY_TRY(measure(graph, &wanted));
    if (wanted.launches == 0)
        return FERRY_OK;
    const ferry_status status = build(graph, wanted);
    if (status != FERRY_OK)
        ferry_drop_plan(graph);
    return status;
}

void ferry_update_plan(ferry_graph *graph, graph_step *step)
{
    const graph_calls *calls = graph->queue->device->abilities.graphs;
    if (!graph->plan.native)
        return;
    step_position next = step->position;
    bool has_failed = ferry_is_disabled(graph->queue->backend) || place_step(graph, step, &next);
    for (size_t k = step->position.launch; !has_failed && calls->update && k < next.launch; k++)
        has_failed = calls->update(graph->plan.native, k, &graph->plan.launches[k]);
    if (has_failed)
        ferry_drop_plan(graph);
}

void ferry_drop_plan(ferry_graph *graph)
{
    ferry_queue *queue = graph->queue;
    graph_plan *plan = &graph->plan;
    pthread_mutex_lock(&queue->lock);
    if (plan->native && !ferry_is_disabled(queue->backend)) {
        ferry_drain_locked(queue);
        queue->device->abilities.graphs->destroy(plan->native);
    }
    ferry_release_workspace(queue, &plan->reducing);
    pthread_mutex_unlock(&queue->lock);
    free(plan->launches);
    free(plan->deliveries);
    *plan = (graph_plan){0};
}
