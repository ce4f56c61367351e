#include "runtime/aliasing.h"
#include "runtime/allocations.h"
#include "runtime/plans.h"
#include "runtime/profilers/profilers.h"
#include "runtime/queue.h"
#include "runtime/tuning/shapes.h"

#include <ferry/lowering/core/planning.h>

/* A launch on its way to the backend. */
typedef struct {
    ferry_launch launch;
    void **arguments;
    ferry_place places[FERRY_MAX_PARAMETERS];
    location locations[FERRY_MAX_PARAMETERS];   /* by parameter; set for all but plain values */
    void *host_results[FERRY_MAX_PARAMETERS];   /* by parameter; NULL for the rest */
    size_t result_counts[FERRY_MAX_PARAMETERS]; /* by parameter */
    result_sizes results;
    bool has_host_results;
} request;

static ferry_status unreachable(const device_record *device, const char *name,
                                const location *where)
{
    if (where->owner)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s points to memory of %s, which %s cannot reach",
                          name, where->owner->name, device->name);
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "%s points to host memory or freed memory, which %s cannot reach", name,
                      device->name);
}

static size_t result_bytes(const request *pending, int i)
{
    return pending->launch.kernel->parameters[i].bytes * pending->result_counts[i];
}

static ferry_status place_result(const device_record *device, request *pending, int i,
                                 const location *where)
{
    const ferry_parameter_ *parameter = &pending->launch.kernel->parameters[i];
    size_t bytes = result_bytes(pending, i);
    pending->results.any = true;
    if (parameter->kind == FERRY_RESULTS_KIND_)
        pending->results.array_bytes += bytes;
    if (bytes == 0)
        pending->places[i] = (ferry_place){0};
    else if (!where->place.address || where->bytes_left < bytes)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s is NULL or has no room for %zu bytes",
                          parameter->name, bytes);
    if (bytes == 0 || ferry_is_on_device(device, where))
        return FERRY_OK;
    if (ferry_is_private(where))
        return unreachable(device, parameter->name, where);
    pending->host_results[i] = where->place.address;
    pending->has_host_results = true;
    return FERRY_OK;
}

static ferry_status check_view_fits(const ferry_parameter_ *parameter, const void *view,
                                    const location *where)
{
    const ferry_index *extent = (const ferry_index *)view + 1;
    size_t rank = parameter->bytes / sizeof *extent / 2 - 1, last = 0;
    for (size_t d = 0; d < rank; d++) {
        if (extent[d] < 1)
            return FERRY_OK;
        last += (size_t)(extent[d] - 1) * (size_t)extent[rank + d];
    }
    if (last < where->bytes_left / parameter->element_bytes)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "the view %s spans %zu elements, but its allocation ends after %zu",
                      parameter->name, last + 1, where->bytes_left / parameter->element_bytes);
}

static ferry_status place_arguments(const device_record *device, const ferry_shape *shape,
                                    request *pending)
{
    const ferry_kernel_ *kernel = pending->launch.kernel;
    for (int i = 0; i < kernel->parameter_count; i++) {
        const ferry_parameter_ *parameter = &kernel->parameters[i];
        pending->host_results[i] = NULL;
        FERRY_TRY(
            ferry_count_results_(kernel, shape, pending->arguments, i, &pending->result_counts[i]));
        if (parameter->kind == FERRY_VALUE_KIND_)
            continue;
        void *address;
        __builtin_memcpy(&address, pending->arguments[i], sizeof address);
        location where = ferry_locate(address);
        pending->locations[i] = where;
        pending->places[i] = where.place;
        if (parameter->kind == FERRY_RESULT_KIND_ || parameter->kind == FERRY_RESULTS_KIND_)
            FERRY_TRY(place_result(device, pending, i, &where));
        else if (address && !ferry_can_reach(device, &where))
            return unreachable(device, parameter->name, &where);
        else if (parameter->kind == FERRY_VIEW_KIND_)
            FERRY_TRY(check_view_fits(parameter, pending->arguments[i], &where));
    }
    return FERRY_OK;
}

static size_t padded(size_t bytes)
{
    return (bytes + FERRY_PARTIALS_ALIGNMENT_ - 1) & ~(size_t)(FERRY_PARTIALS_ALIGNMENT_ - 1);
}

/* The workspace holds each result's partials, and then the results that go to the host. */
static ferry_status lay_out_workspace(ferry_queue *queue, request *pending)
{
    const ferry_kernel_ *kernel = pending->launch.kernel;
    size_t partial_bytes = 0, staged_bytes = 0;
    for (int i = 0; i < kernel->parameter_count; i++) {
        size_t of_block = ferry_partial_bytes_(&kernel->parameters[i], pending->result_counts[i],
                                               pending->launch.lanes);
        partial_bytes += padded(of_block * (size_t)pending->launch.blocks);
        if (pending->host_results[i])
            staged_bytes += padded(result_bytes(pending, i));
    }
    FERRY_TRY(ferry_reserve_workspace(queue, partial_bytes + staged_bytes));
    pending->launch.partials = queue->workspace;
    size_t offset = partial_bytes;
    for (int i = 0; i < kernel->parameter_count; i++) {
        if (!pending->host_results[i])
            continue;
        pending->places[i] = (ferry_place){(char *)queue->workspace.address + offset,
                                           queue->workspace.allocation, offset};
        pending->arguments[i] = &pending->places[i].address;
        offset += padded(result_bytes(pending, i));
    }
    return FERRY_OK;
}

static ferry_status fetch_results(ferry_queue *queue, const request *pending)
{
    const ferry_kernel_ *kernel = pending->launch.kernel;
    ferry_status status = FERRY_OK;
    for (int i = 0; status == FERRY_OK && i < kernel->parameter_count; i++) {
        ferry_place host = {pending->host_results[i], NULL, 0};
        if (host.address)
            status = queue->backend->copy(queue->stream, &host, &pending->places[i],
                                          result_bytes(pending, i));
    }
    ferry_status waited = ferry_wait_locked(queue);
    return status ? status : waited;
}

static ferry_status reduce(ferry_queue *queue, request *pending)
{
    ferry_launch *launch = &pending->launch;
    if (launch->blocks == 0)
        launch->blocks = 1; /* to store the identities */
    FERRY_TRY(lay_out_workspace(queue, pending));
    launch->work.partial_count = (int32_t)launch->blocks;
    if (launch->blocks > 1) {
        launch->work.stores_partials = true;
        FERRY_TRY(queue->backend->launch(queue->stream, launch));
        launch->work.stores_partials = false;
        launch->work.partials_to_join = launch->work.partial_count;
        launch->work.count = 0;
        launch->blocks = 1;
    }
    return queue->backend->launch(queue->stream, launch);
}

/* An empty shape without results gets no blocks. */
static ferry_status plan(ferry_queue *queue, const launch_facts *facts, request *pending,
                         tuned_shape **trial)
{
    ferry_launch *launch = &pending->launch;
    plan_key key;
    ferry_make_plan_key(facts, pending->results, pending->arguments, &key);
    const bool is_known = !queue->is_autotuning && ferry_recall_plan(facts->kernel, &key, launch);
    if (!is_known)
        *launch = (ferry_launch){.kernel = facts->kernel};
    launch->arguments = pending->arguments;
    launch->places = pending->places;
    if (is_known)
        return FERRY_OK;
    FERRY_TRY(ferry_plan_grid(facts->device, facts->shape, pending->results, launch));
    if (launch->blocks == 0 && !facts->has_results)
        return FERRY_OK;
    launch->work.inputs_are_unaliased = !facts->inputs_may_alias;
    FERRY_TRY(ferry_choose_tuned_launch(queue, facts, launch, trial));
    if (!queue->is_autotuning)
        ferry_remember_plan(facts->kernel, &key, launch);
    return FERRY_OK;
}

static ferry_status submit(ferry_queue *queue, ferry_kernel_ *kernel, const ferry_shape *shape,
                           void **arguments)
{
    if (!queue)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the queue is NULL");
    request pending; /* its arrays are large, and set only as far as the kernel has parameters */
    pending.launch.kernel = kernel;
    pending.arguments = arguments;
    pending.results = (result_sizes){0};
    pending.has_host_results = false;
    FERRY_TRY(ferry_vet_constants_(kernel, arguments));
    FERRY_TRY(place_arguments(queue->device, shape, &pending));
    const launch_facts facts = {
        queue->device, kernel, shape, pending.results.any,
        ferry_inputs_may_alias(queue->device, kernel, arguments, pending.locations)};
    tuned_shape *trial = NULL;
    FERRY_TRY(plan(queue, &facts, &pending, &trial));
    if (pending.launch.blocks == 0 && !pending.results.any)
        return FERRY_OK;

    pthread_mutex_lock(&queue->lock);
    activity running;
    ferry_begin_launch(&running, queue,
                       shape->of_scan_       ? ACTIVITY_SCAN
                       : pending.results.any ? ACTIVITY_REDUCE
                                             : ACTIVITY_FOR,
                       shape->label_ ? shape->label_ : kernel->name);
    ferry_status status = pending.results.any
                              ? reduce(queue, &pending)
                              : queue->backend->launch(queue->stream, &pending.launch);
    ferry_end_activity(&running);
    if (status == FERRY_OK && pending.has_host_results)
        status = fetch_results(queue, &pending);
    pthread_mutex_unlock(&queue->lock);
    if (trial)
        ferry_end_trial(trial, status == FERRY_OK);
    return status;
}

ferry_status ferry_launch_(ferry_queue *queue, ferry_kernel_ *kernel, const ferry_shape *shape,
                           void **arguments)
{
    ferry_status status = submit(queue, kernel, shape, arguments);
    /* A kernel's own failure already names the kernel, which may be an earlier one. */
    if (status == FERRY_OK || status == FERRY_ERROR_KERNEL)
        return status;
    return ferry_fail(status, "kernel %s: %s", kernel->name, ferry_error());
}
