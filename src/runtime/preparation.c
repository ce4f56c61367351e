/* Plans a launch only to have its code made. */
#include "runtime/aliasing.h"
#include "runtime/jit/batch.h"
#include "runtime/rehearsal.h"
#include "runtime/tuning/shapes.h"

#include <ferry/lowering/core/planning.h>

#include <string.h>

typedef struct {
    launch_facts facts;
    ferry_launch launch;
} coming_launch;

static ferry_status choose_code(void *context)
{
    coming_launch *coming = context;
    tuned_shape *no_trial;
    return ferry_choose_tuned_launch(NULL, &coming->facts, &coming->launch, &no_trial);
}

ferry_status ferry_prepare_launch(const device_record *device, ferry_kernel_ *kernel,
                                  const ferry_shape *shape, void *const *arguments)
{
    FERRY_TRY(ferry_vet_constants_(kernel, arguments));
    location locations[FERRY_MAX_PARAMETERS];
    result_sizes results = {0};
    for (int i = 0; i < kernel->parameter_count; i++) {
        const ferry_parameter_ *parameter = &kernel->parameters[i];
        size_t count;
        FERRY_TRY(ferry_count_results_(kernel, arguments, i, &count));
        if (parameter->kind == FERRY_VALUE_KIND_)
            continue;
        void *address;
        memcpy(&address, arguments[i], sizeof address);
        locations[i] = ferry_locate(address);
        results.any |= parameter->kind >= FERRY_RESULT_KIND_;
        if (parameter->kind == FERRY_RESULTS_KIND_)
            results.array_bytes += count * parameter->bytes;
    }
    coming_launch coming = {
        .facts = {.device = device,
                  .kernel = kernel,
                  .shape = shape,
                  .has_results = results.any,
                  .inputs_may_alias = ferry_inputs_may_alias(device, kernel, arguments, locations)},
        .launch = {.kernel = kernel, .arguments = arguments}};
    FERRY_TRY(ferry_plan_grid(device, shape, results, &coming.launch));
    if (coming.launch.blocks == 0 && !results.any)
        return FERRY_OK;
    return ferry_allow_postponing(choose_code, &coming);
}
