#include "runtime/request.h"

#include "runtime/aliasing.h"
#include "runtime/allocations.h"
#include "runtime/plans.h"

#include <ferry/lowering/core/planning.h>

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

static ferry_status place_result(const device_record *device, request *pending, int i,
                                 const location *where)
{
    const ferry_parameter_ *parameter = &pending->facts.kernel->parameters[i];
    size_t bytes = ferry_result_bytes(pending, i);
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
    pending->has_host_results = true;
    if (!ferry_can_reach(device, where)) {
        pending->staged_results[i] = where->place.address;
        pending->has_staged_results = true;
    }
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

static ferry_status place_arguments(request *pending, location *locations)
{
    const device_record *device = pending->facts.device;
    const ferry_kernel_ *kernel = pending->facts.kernel;
    for (int i = 0; i < kernel->parameter_count; i++) {
        const ferry_parameter_ *parameter = &kernel->parameters[i];
        pending->staged_results[i] = NULL;
        FERRY_TRY(ferry_count_results_(kernel, pending->arguments, i, &pending->result_counts[i]));
        if (parameter->kind == FERRY_VALUE_KIND_)
            continue;
        void *address;
        __builtin_memcpy(&address, pending->arguments[i], sizeof address);
        location where = ferry_locate(address);
        locations[i] = where;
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

ferry_status ferry_check_request(const device_record *device, ferry_kernel_ *kernel,
                                 const ferry_shape *shape, void **arguments, ferry_place *places,
                                 request *made)
{
    location locations[FERRY_MAX_PARAMETERS]; /* set for all but plain values */
    made->facts = (launch_facts){.device = device, .kernel = kernel, .shape = shape};
    made->arguments = arguments;
    made->places = places;
    made->results = (result_sizes){0};
    made->has_host_results = made->has_staged_results = false;
    FERRY_TRY(ferry_vet_constants_(kernel, arguments));
    FERRY_TRY(place_arguments(made, locations));
    made->facts.has_results = made->results.any;
    made->facts.inputs_may_alias = ferry_inputs_may_alias(device, kernel, arguments, locations);
    return FERRY_OK;
}

ferry_status ferry_plan_request(ferry_queue *queue, request *pending, tuned_shape **trial)
{
    const launch_facts *facts = &pending->facts;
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
    if (facts->has_results) {
        if (launch->blocks == 0)
            launch->blocks = 1; /* to store the identities */
        launch->work.partial_count = (int32_t)launch->blocks;
        launch->work.stores_partials = launch->blocks > 1;
    }
    if (!queue->is_autotuning)
        ferry_remember_plan(facts->kernel, &key, launch);
    return FERRY_OK;
}

ferry_status ferry_blame_kernel(const ferry_kernel_ *kernel, ferry_status status)
{
    /* A kernel's own failure already names the kernel, which may be an earlier one. */
    if (status == FERRY_OK || status == FERRY_ERROR_KERNEL)
        return status;
    return ferry_fail(status, "kernel %s: %s", kernel->name, ferry_error());
}
