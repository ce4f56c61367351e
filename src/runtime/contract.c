#include "runtime/contract.h"

#include <string.h>
#include <time.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyz"

static ferry_status check_name(const char *name)
{
    size_t length = strlen(name);
    if (strspn(name, LETTERS) > 0 && strspn(name, LETTERS "0123456789_") == length &&
        length <= MAX_BACKEND_NAME_LENGTH && strcmp(name, "auto") != 0 && strcmp(name, "all") != 0)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "a backend cannot be called \"%.64s\": rename it with up to %d of a-z, 0-9 "
                      "and _, starting with a letter, and not auto or all",
                      name, MAX_BACKEND_NAME_LENGTH);
}

static ferry_status lacks(const char *type, const char *member)
{
    return ferry_fail(FERRY_ERROR_ARGUMENT, "its %s lacks %s: set it as <ferry/backend.h> says",
                      type, member);
}

#define REQUIRE_MEMBER(type, object, member) \
    FERRY_TRY((object)->member ? FERRY_OK : lacks(#type, #member))

static ferry_status check_compiler(const ferry_compiler *compiler)
{
    REQUIRE_MEMBER(ferry_compiler, compiler, lowering);
    REQUIRE_MEMBER(ferry_compiler, compiler, version);
    REQUIRE_MEMBER(ferry_compiler, compiler, compile);
    REQUIRE_MEMBER(ferry_compiler, compiler, load);
    REQUIRE_MEMBER(ferry_compiler, compiler, find_function);
    return FERRY_OK;
}

static ferry_status check_waiting(const ferry_backend *table)
{
    if (!table->wait && !table->create_event && !table->destroy_event && !table->record_event &&
        !table->wait_event && !table->queue_after && !table->seconds_between)
        return FERRY_OK;
    REQUIRE_MEMBER(ferry_backend, table, wait);
    REQUIRE_MEMBER(ferry_backend, table, create_event);
    REQUIRE_MEMBER(ferry_backend, table, destroy_event);
    REQUIRE_MEMBER(ferry_backend, table, record_event);
    REQUIRE_MEMBER(ferry_backend, table, wait_event);
    REQUIRE_MEMBER(ferry_backend, table, queue_after);
    REQUIRE_MEMBER(ferry_backend, table, seconds_between);
    return FERRY_OK;
}

ferry_status ferry_check_table(const ferry_backend *table)
{
    if (!table->name)
        return lacks("ferry_backend", "name");
    FERRY_TRY(check_name(table->name));
    REQUIRE_MEMBER(ferry_backend, table, probe);
    REQUIRE_MEMBER(ferry_backend, table, open);
    REQUIRE_MEMBER(ferry_backend, table, close);
    REQUIRE_MEMBER(ferry_backend, table, launch);
    REQUIRE_MEMBER(ferry_backend, table, take_failure);
    REQUIRE_MEMBER(ferry_backend, table, allocate);
    REQUIRE_MEMBER(ferry_backend, table, release);
    REQUIRE_MEMBER(ferry_backend, table, copy);
    FERRY_TRY(check_waiting(table));
    return table->compiler ? check_compiler(table->compiler) : FERRY_OK;
}

static ferry_status require_within(const char *member, int value, int least, int most)
{
    if (value >= least && value <= most)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "its device has a %s of %d: give one from %d to %d",
                      member, value, least, most);
}

ferry_status ferry_check_description(const ferry_backend *table, const ferry_backend_device *found)
{
    /* Their product must fit an int. */
    enum { MAX_UNITS = 1 << 20, MAX_BLOCKS_PER_UNIT = 1 << 10 };
    const ferry_device *traits = &found->traits;
    REQUIRE_MEMBER(ferry_device, traits, model);
    REQUIRE_MEMBER(ferry_device, traits, driver);
    REQUIRE_MEMBER(ferry_device, traits, target);
    REQUIRE_MEMBER(ferry_device, traits, memory_bytes);
    REQUIRE_MEMBER(ferry_device, traits, max_allocation_bytes);
    if (table->compiler) {
        REQUIRE_MEMBER(ferry_backend_device, found, target.identity);
        REQUIRE_MEMBER(ferry_backend_device, found, target.options);
    }
    FERRY_TRY(require_within("compute_units", traits->compute_units, 1, MAX_UNITS));
    FERRY_TRY(require_within("group_width", traits->group_width, 1, FERRY_MAX_GROUP_WIDTH_));
    FERRY_TRY(require_within("max_team_size", traits->max_team_size, 1, FERRY_MAX_TEAM_SIZE_));
    return require_within("blocks_per_unit", found->blocks_per_unit, 0, MAX_BLOCKS_PER_UNIT);
}

/* Where work is done when a call returns, nothing waits, and an event is the host's time. */

static ferry_status already_done(void *stream_or_event)
{
    (void)stream_or_event;
    return FERRY_OK;
}

static ferry_status already_after(void *stream, void *event)
{
    (void)stream, (void)event;
    return FERRY_OK;
}

static ferry_status create_time(void *device, void **event)
{
    (void)device;
    *event = malloc(sizeof(struct timespec));
    return *event ? FERRY_OK : ferry_fail(FERRY_ERROR_MEMORY, "no host memory for an event");
}

static ferry_status record_time(void *stream, void *event)
{
    (void)stream;
    clock_gettime(CLOCK_MONOTONIC, event);
    return FERRY_OK;
}

static ferry_status seconds_between(void *start, void *stop, double *seconds)
{
    const struct timespec *first = start, *last = stop;
    *seconds =
        (double)(last->tv_sec - first->tv_sec) + 1e-9 * (double)(last->tv_nsec - first->tv_nsec);
    return FERRY_OK;
}

ferry_backend ferry_complete_table(const ferry_backend *table)
{
    ferry_backend complete = *table;
    if (table->wait)
        return complete;
    complete.wait = complete.wait_event = already_done;
    complete.queue_after = already_after;
    complete.create_event = create_time;
    complete.destroy_event = free;
    complete.record_event = record_time;
    complete.seconds_between = seconds_between;
    return complete;
}
