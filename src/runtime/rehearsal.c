#include "runtime/rehearsal.h"

#include "runtime/allocations.h"
#include "runtime/graphs/recording.h"
#include "runtime/jit/batch.h"
#include "runtime/jit/modules.h"

#include <ferry/compile.h>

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
    return ferry_is_on_device(stand_in->device, &target)
               ? FERRY_OK
               : ferry_refuse_stand_in(stand_in, "copies to the host");
}

static ferry_status refuse_event(void *stream, void *event)
{
    (void)event;
    return ferry_refuse_stand_in(stream, "events");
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
    if (ferry_is_stand_in(queue))
        return run(queue, context);
    const ferry_backend table = stand_in_table(device->backend);
    ferry_queue stand_in = {.device = device,
                            .backend = &table,
                            .stream = &stand_in,
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .buffer_lock = PTHREAD_MUTEX_INITIALIZER};
    const casting outer = ferry_cast_stand_in((casting){queue, &stand_in});
    ferry_status status = ferry_compile_in_batches(run_once, &(rehearsal){&stand_in, run, context});
    ferry_cast_stand_in(outer);
    ferry_outdate_graphs(&stand_in, NULL, "it was recorded in a rehearsal");
    ferry_release_queue_memory(&stand_in);
    return status;
}
