/* A device for debugging. It runs the GPUs' lowering on the host, with fibers for lanes and memory
 * of its own, and watches each lane keep the language's rules. */
#include "backends/check/parts.h"

#include "backends/cpu/cpu.h"
#include "backends/cpu/memory_limits.h"
#include "runtime/forks.h"

#include <pthread.h>
#include <string.h>

enum { UNITS = 4, BLOCKS_PER_UNIT = 2 };

extern const ferry_backend ferry_check_backend;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool was_busy_at_fork;

static void reclaim_lock(void)
{
    was_busy_at_fork |= ferry_reclaim_lock(&lock);
}

IN_FORKED_CHILD(reclaim_lock);

static ferry_status take_lock(void)
{
    if (was_busy_at_fork)
        return ferry_fail(FERRY_ERROR_DEVICE,
                          "this process was forked while another thread was using check");
    pthread_mutex_lock(&lock);
    return FERRY_OK;
}

static ferry_status probe(void)
{
    const char *width = getenv("FERRY_CHECK_GROUP_WIDTH");
    if (width && *width && strcmp(width, "32") != 0 && strcmp(width, "64") != 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "FERRY_CHECK_GROUP_WIDTH is \"%s\", not 32 or 64",
                          width);
    ferry_check.warp = width && strcmp(width, "64") == 0 ? 64 : 32;
    size_t memory = ferry_cpu_memory_bytes();
    ferry_backend_device device = {.traits = {.model = "a simulated GPU, for debugging",
                                              .driver = "fibers",
                                              .target = "host",
                                              .device_class = FERRY_GPU,
                                              .compute_units = UNITS,
                                              .group_width = ferry_check.warp,
                                              .max_team_size = FERRY_MAX_TEAM_SIZE_,
                                              .max_scratch_bytes = CHECK_SCRATCH_BYTES,
                                              .memory_bytes = memory,
                                              .max_allocation_bytes = memory,
                                              .has_pinned_memory = true,
                                              .has_managed_memory = true},
                                   .blocks_per_unit = BLOCKS_PER_UNIT};
    return ferry_add_able_device(&ferry_check_backend, &device,
                                 (device_abilities){.draws_tickets = true});
}

/* A stream is only its failure record. */
static ferry_status open_stream(void *device, void *const *native, void **stream)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)device, (void)native;
    pthread_once(&once, ferry_check_catch_host_accesses);
    *stream = calloc(1, sizeof(ferry_failure_));
    return *stream ? FERRY_OK : ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a queue");
}

static ferry_status take_failure(void *stream, ferry_failure_ *failure)
{
    ferry_failure_ *record = stream;
    *failure = *record;
    record->cause = FERRY_NOT_FAILED_;
    return FERRY_OK;
}

static ferry_status run_blocks(ferry_failure_ *failure, const ferry_launch *launch)
{
    /* An overrun of scratch lands in a gap. */
    static _Alignas(FERRY_ALLOCATION_ALIGNMENT) struct {
        char before[CHECK_SCRATCH_GAP_BYTES], scratch[CHECK_SCRATCH_BYTES],
            after[CHECK_SCRATCH_GAP_BYTES];
        char exchange[CHECK_EXCHANGE_BYTES];
    } team;
    FERRY_TRY(ferry_reserve_fibers(launch->lanes));
    FERRY_TRY(ferry_check_prepare_races());
    ferry_check.entry = launch->kernel->entries[FERRY_CHECKED_];
    ferry_check.task = (ferry_task_){&launch->work, launch->arguments,        0,
                                     team.scratch,  launch->partials.address, failure};
    ferry_check.exchange = team.exchange;
    ferry_check.lane_count = launch->lanes;
    FERRY_TRY(ferry_check_begin_launch(launch->kernel));
    FERRY_TRY(ferry_check_expose_memory());
    do
        ferry_check_poison(team.scratch, (size_t)launch->work.scratch_bytes);
    while (ferry_check_run_block() && ++ferry_check.task.block < launch->blocks);
    ferry_check_hide_memory();
    return FERRY_OK;
}

static ferry_status launch_kernel(void *stream, const ferry_launch *launch)
{
    if (!launch->kernel->entries[FERRY_CHECKED_])
        return ferry_fail(FERRY_ERROR_COMPILE,
                          "its file was built without ferry-cc or ferry_add_kernels, or with "
                          "FERRY_NO_CHECK_DEVICE, so check cannot run it");
    FERRY_TRY(take_lock());
    ferry_status status = run_blocks(stream, launch);
    pthread_mutex_unlock(&lock);
    return status;
}

static ferry_status allocate(void *device, ferry_space space, size_t bytes, ferry_place *place)
{
    (void)device;
    *place = (ferry_place){0};
    FERRY_TRY(take_lock());
    ferry_status status =
        ferry_check_allocate(bytes, space != FERRY_DEVICE_MEMORY, &place->address);
    pthread_mutex_unlock(&lock);
    return status;
}

static void release(void *device, ferry_space space, const ferry_place *place, size_t bytes)
{
    (void)device, (void)space, (void)bytes;
    if (was_busy_at_fork)
        return;
    pthread_mutex_lock(&lock);
    ferry_check_release(place->address);
    pthread_mutex_unlock(&lock);
}

static ferry_status copy(void *stream, const ferry_place *to, const ferry_place *from, size_t bytes)
{
    (void)stream;
    FERRY_TRY(take_lock());
    ferry_status status = ferry_check_expose_memory();
    if (status == FERRY_OK) {
        memcpy(to->address, from->address, bytes);
        ferry_check_hide_memory();
    }
    pthread_mutex_unlock(&lock);
    return status;
}

const ferry_backend ferry_check_backend = {
    .name = "check",
    .preference = -1,
    .probe = probe,
    .open = open_stream,
    .close = free,
    .take_failure = take_failure,
    .launch = launch_kernel,
    .allocate = allocate,
    .release = release,
    .copy = copy,
};
