#include "runtime/profilers/profilers.h"

#include "backends/loader/library.h"
#include "backends/loader/toolkit.h"
#include "runtime/profilers/timings.h"
#include "runtime/rehearsal.h"

#include <stdio.h>
#include <string.h>

static bool has_tool, has_nvtx, has_timings;
static char failure[512];

static struct {
    int (*push)(const char *name);
    int (*pop)(void);
} nvtx;

static bool is_set(const char *name)
{
    const char *value = secure_getenv(name);
    return value && *value && strcmp(value, "0") != 0;
}

static bool has_ranges(void *library, void *unused)
{
    (void)unused;
    static const ferry_symbol symbols[] = {
        {"nvtxRangePushA", &nvtx.push}, {"nvtxRangePop", &nvtx.pop}, {NULL, NULL}};
    return ferry_find_symbols("NVTX", library, symbols) == FERRY_OK;
}

/* NVIDIA's profilers announce themselves with this variable. */
static bool load_nvtx(void)
{
    static const char *const files[] = {"libnvtx3interop.so.1", "libnvToolsExt.so.1", NULL};
    return is_set("NVTX_INJECTION64_PATH") && ferry_search_toolkits(files, has_ranges, NULL);
}

static void start(void)
{
    has_nvtx = load_nvtx();
    if (is_set("KOKKOS_TOOLS_LIBS")) {
        has_tool = ferry_load_kokkos_tool(secure_getenv("KOKKOS_TOOLS_LIBS")) == FERRY_OK;
        if (!has_tool)
            snprintf(failure, sizeof failure, "KOKKOS_TOOLS_LIBS: %.480s", ferry_error());
    }
    has_timings = is_set("FERRY_PROFILE");
    if (has_timings)
        atexit(ferry_print_timings);
}

static void leave_nvtx_to_parent(void)
{
    has_nvtx = false;
}

IN_FORKED_CHILD(leave_nvtx_to_parent);

ferry_status ferry_start_profilers(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    if (has_tool)
        ferry_tool_notice_mpi();
    return *failure ? ferry_fail(FERRY_ERROR_FILE, "%s", failure) : FERRY_OK;
}

bool ferry_is_profiled(void)
{
    return has_tool || has_nvtx || has_timings;
}

void ferry_push_region(const char *name)
{
    ferry_start_profilers();
    if (has_nvtx)
        nvtx.push(name ? name : "");
    if (has_tool)
        ferry_tool_push_region(name ? name : "");
}

void ferry_pop_region(void)
{
    ferry_start_profilers();
    if (has_tool)
        ferry_tool_pop_region();
    if (has_nvtx)
        nvtx.pop();
}

static void *event_now(const ferry_queue *queue)
{
    void *event;
    if (queue->backend->create_event(queue->device->found.state, &event) != FERRY_OK)
        return NULL;
    if (queue->backend->record_event(queue->stream, event) == FERRY_OK)
        return event;
    queue->backend->destroy_event(event);
    return NULL;
}

/* Kokkos's tools read the host's clock, so the queue is idle at both ends. A failure of the device
 * lasts, and reaches the program at its own next wait. */
static bool begin(activity *begun, ferry_queue *queue, const char *label)
{
    begun->queue = NULL;
    if (!ferry_is_profiled() || ferry_is_stand_in(queue))
        return false;
    *begun = (activity){.queue = queue, .label = label};
    if (has_tool)
        queue->backend->wait(queue->stream);
    return true;
}

/* After the wait for the tool's turn, which is no part of the activity. */
static void start_clocks(activity *begun)
{
    if (has_nvtx)
        nvtx.push(begun->label);
    if (has_timings)
        begun->start = event_now(begun->queue);
}

void ferry_begin_launch(activity *launch, ferry_queue *queue, activity_kind kind, const char *label)
{
    if (!begin(launch, queue, label))
        return;
    if (has_tool)
        ferry_tool_begin_launch(kind, label, queue->device);
    start_clocks(launch);
}

void ferry_begin_copy(activity *copy, ferry_queue *queue, const location *to, const location *from,
                      size_t bytes)
{
    const char *label = ferry_is_private(to) == ferry_is_private(from) ? "(copy)"
                        : ferry_is_private(to)                         ? "(copy to the device)"
                                                                       : "(copy to the host)";
    if (!begin(copy, queue, label))
        return;
    if (has_tool)
        ferry_tool_begin_copy(to, from, bytes);
    start_clocks(copy);
}

static void take_time(const activity *ended)
{
    const ferry_backend *backend = ended->queue->backend;
    void *stop = event_now(ended->queue);
    double seconds;
    if (stop && backend->wait_event(stop) == FERRY_OK &&
        backend->seconds_between(ended->start, stop, &seconds) == FERRY_OK)
        ferry_add_timing(ended->label, ended->queue->device->name, seconds);
    if (stop)
        backend->destroy_event(stop);
    backend->destroy_event(ended->start);
}

void ferry_end_activity(activity *ended)
{
    if (!ended->queue)
        return;
    if (ended->start)
        take_time(ended);
    if (has_tool) {
        ended->queue->backend->wait(ended->queue->stream);
        ferry_tool_end_activity();
    }
    if (has_nvtx)
        nvtx.pop();
}

void ferry_announce_allocation(const allocation *which, bool is_new)
{
    if (has_tool)
        ferry_tool_allocation(which, is_new);
}
