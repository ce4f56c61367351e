#include "runtime/rehearsal.h"

#include "runtime/aliasing.h"
#include "runtime/jit/batch.h"
#include "runtime/jit/modules.h"
#include "runtime/tuning/shapes.h"

#include <ferry/compile.h>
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
        FERRY_TRY(ferry_count_results_(kernel, shape, arguments, i, &count));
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

static ferry_status refuse(const char *what)
{
    return ferry_fail(FERRY_ERROR_ARGUMENT, "nothing runs in a rehearsal, so it has no %s", what);
}

static ferry_status skip_wait(void *stream)
{
    (void)stream;
    return FERRY_OK;
}

static ferry_status take_no_failure(void *stream, ferry_failure *failure)
{
    (void)stream;
    failure->cause = FERRY_NOT_FAILED_;
    return FERRY_OK;
}

static ferry_status skip_copy(void *stream, const ferry_place *to, const ferry_place *from,
                              size_t bytes)
{
    (void)from, (void)bytes;
    const ferry_queue *stand_in = stream;
    const location target = ferry_locate(to->address);
    return ferry_is_on_device(stand_in->device, &target) ? FERRY_OK : refuse("copies to the host");
}

static ferry_status refuse_event(void *stream, void *event)
{
    (void)stream, (void)event;
    return refuse("events");
}

static ferry_backend stand_in_table(const ferry_backend *real)
{
    ferry_backend table = *real;
    ferry_disable_table(&table);
    table.native_stream = NULL;
    table.wait = skip_wait;
    table.take_failure = take_no_failure;
    table.copy = skip_copy;
    table.create_event = real->create_event;
    table.record_event = table.queue_after = refuse_event;
    return table;
}

typedef struct {
    ferry_queue *stand_in;
    ferry_status (*run)(ferry_queue *stand_in, void *context);
    void *context;
} rehearsal;

static ferry_status run_once(void *context)
{
    const rehearsal *asked = context;
    return asked->run(asked->stand_in, asked->context);
}

ferry_status ferry_rehearse(ferry_queue *queue,
                            ferry_status (*run)(ferry_queue *stand_in, void *context),
                            void *context)
{
    REQUIRE_POINTER(queue);
    REQUIRE_POINTER(run);
    const device_record *device = queue->device;
    if (!device->backend->compiler || ferry_takes_whole_files(device))
        return FERRY_OK;
    const ferry_backend table = stand_in_table(device->backend);
    ferry_queue stand_in = {.device = device,
                            .backend = &table,
                            .stream = &stand_in,
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .buffer_lock = PTHREAD_MUTEX_INITIALIZER};
    ferry_status status = ferry_compile_in_batches(run_once, &(rehearsal){&stand_in, run, context});
    ferry_release_queue_memory(&stand_in);
    return status;
}
