/* The backend table of a device or a queue that did not survive a fork. */
#include "runtime/forks.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter)

static ferry_status refuse(void *unused)
{
    return ferry_fail(
        FERRY_ERROR_DEVICE,
        "this process was forked after the device's driver had started, or while "
        "another thread was using the queue: fork earlier, or call exec in the child");
}

static ferry_status refuse_open(void *device, void *const *native, void **stream)
{
    return refuse(device);
}

static ferry_status refuse_launch(void *stream, const ferry_launch *launch)
{
    return refuse(stream);
}

static ferry_status refuse_allocation(void *device, ferry_space space, size_t bytes,
                                      ferry_place *place)
{
    return refuse(device);
}

static ferry_status refuse_copy(void *stream, const ferry_place *to, const ferry_place *from,
                                size_t bytes)
{
    return refuse(stream);
}

static ferry_status refuse_new_event(void *device, void **event)
{
    return refuse(device);
}

static ferry_status refuse_event(void *stream, void *event)
{
    return refuse(stream);
}

static ferry_status refuse_timing(void *start, void *stop, double *seconds)
{
    return refuse(start);
}

static void abandon(void *stream_or_event)
{
}

static void abandon_memory(void *device, ferry_space space, const ferry_place *place, size_t bytes)
{
}

/* So that a call gets as far as the refusal that names the cause. */
static bool reaches_anything(void *device, const void *address)
{
    return true;
}

// NOLINTEND(misc-unused-parameters, readability-non-const-parameter)

/* take_failure is only called after a wait that succeeded. */
void ferry_disable_table(ferry_backend *table)
{
    *table = (ferry_backend){.name = table->name,
                             .preference = table->preference,
                             .open = refuse_open,
                             .native_stream = table->native_stream,
                             .close = abandon,
                             .launch = refuse_launch,
                             .allocate = refuse_allocation,
                             .release = abandon_memory,
                             .reaches = reaches_anything,
                             .copy = refuse_copy,
                             .wait = refuse,
                             .create_event = refuse_new_event,
                             .destroy_event = abandon,
                             .record_event = refuse_event,
                             .wait_event = refuse,
                             .queue_after = refuse_event,
                             .seconds_between = refuse_timing};
}

bool ferry_is_disabled(const ferry_backend *table)
{
    return table->launch == refuse_launch;
}
