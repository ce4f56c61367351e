#include "target.h"

#include "ranks/ranks.h"
#include "sensors.h"
#include "terminal/terminal.h"

#include <stdlib.h>
#include <string.h>

enum {
    MIB = 1 << 20,
    CACHE_MULTIPLE = 4,
    /* Shorter passes would mostly time the launch. */
    SMALLEST_CPU_ARRAY = 64 * MIB,
    SMALLEST_GPU_ARRAY = 512 * MIB,
    CHECK_ARRAY = MIB / 4, /* its speed means nothing */
    INSPECTED_BYTES = 4 * MIB
};

static size_t last_cache_bytes(const machine *host, const ferry_device *device)
{
    if (device->device_class == FERRY_GPU || !host->cache_levels)
        return device->cache_bytes;
    return reachable_cache_bytes(host->caches[host->cache_levels - 1], device->compute_units);
}

bool is_check_device(const ferry_device *device)
{
    return !strcmp(device->backend, "check");
}

target target_of(const machine *host, ferry_queue *queue)
{
    const ferry_device *device = ferry_queue_device(queue);
    size_t cache = last_cache_bytes(host, device);
    size_t smallest = device->device_class == FERRY_GPU ? SMALLEST_GPU_ARRAY : SMALLEST_CPU_ARRAY;
    if (is_check_device(device))
        smallest = CHECK_ARRAY;
    return (target){
        .device = device,
        .queue = queue,
        .sharers = 1,
        .units = device->compute_units,
        .cache_bytes = cache,
        .beyond_cache_bytes = CACHE_MULTIPLE * cache > smallest ? CACHE_MULTIPLE * cache : smallest,
    };
}

ferry_status open_target(const machine *host, const ferry_device *device, target *opened)
{
    ferry_queue *queue;
    FERRY_TRY(ferry_open(device->name, &queue));
    *opened = target_of(host, queue);
    ferry_status status = open_sensors(ferry_device_uuid(device), &opened->card);
    if (status != FERRY_OK)
        (void)ferry_close(queue);
    return status;
}

ferry_status close_target(target *on)
{
    close_sensors(on->card);
    return ferry_close(on->queue);
}

ferry_status agree_on_target(target *on)
{
    const ferry_device *device = on->device;
    const char *kind = device->device_class == FERRY_GPU ? "a GPU" : "a CPU";
    FERRY_TRY(meet_ranks(
        format_text("%s %s the host's memory", kind, device->uses_host_memory ? "in" : "apart from")
            .text));
    on->sharers = ranks_sharing(device->name);
    on->units = (int)lowest_of_ranks(on->units);
    on->cache_bytes = (size_t)highest_of_ranks((double)on->cache_bytes);
    on->beyond_cache_bytes = (size_t)highest_of_ranks((double)on->beyond_cache_bytes);
    return check_ranks();
}

static ferry_status require_room(double needed, size_t room, const char *where, const char *limit)
{
    if (needed <= (double)room)
        return FERRY_OK;
    short_text needed_text = format_bytes(needed), room_text = format_bytes((double)room);
    return ferry_fail(FERRY_ERROR_MEMORY, "needs %s of memory, but %s %s %s", needed_text.text,
                      where, limit, room_text.text);
}

ferry_status require_memory(const machine *host, const target *on, memory_need need)
{
    const ferry_device *device = on->device;
    double on_host = need.host + (device->device_class == FERRY_CPU ? need.device : 0);
    FERRY_TRY(require_room(need.device, device->memory_bytes / (size_t)on->sharers, device->name,
                           on->sharers > 1 ? "has, for each of its ranks," : "has"));
    FERRY_TRY(require_room(need.largest_array, device->max_allocation_bytes, device->name,
                           "limits one array to"));
    return require_room(on_host, host->memory_bytes, "the host",
                        has_other_ranks() ? "can spare this rank" : "can spare");
}

bool fits_easily(const machine *host, const target *on, memory_need need)
{
    need.device *= 2;
    need.host *= 2;
    return on_all_ranks(require_memory(host, on, need) == FERRY_OK);
}

ferry_status inspect_array(ferry_queue *queue, const void *array, ferry_index count,
                           size_t element_bytes, inspector *inspect, void *context)
{
    void *piece = malloc(INSPECTED_BYTES);
    if (!piece)
        return out_of_host_memory();
    ferry_index step = (ferry_index)(INSPECTED_BYTES / element_bytes);
    ferry_status status = FERRY_OK;
    for (ferry_index first = 0; first < count && status == FERRY_OK; first += step) {
        ferry_index size = count - first < step ? count - first : step;
        status = ferry_copy(queue, piece, (const char *)array + (size_t)first * element_bytes,
                            (size_t)size * element_bytes);
        if (status == FERRY_OK)
            status = inspect(context, first, size, piece);
    }
    free(piece);
    return status;
}

static ferry_status add_words(void *total, ferry_index first, ferry_index count, const void *words)
{
    (void)first;
    for (ferry_index k = 0; k < count; k++)
        *(uint64_t *)total += ((const uint64_t *)words)[k];
    return FERRY_OK;
}

ferry_status sum_of_words(ferry_queue *queue, const uint64_t *words, ferry_index count,
                          uint64_t *total)
{
    *total = 0;
    return inspect_array(queue, words, count, sizeof *words, add_words, total);
}
