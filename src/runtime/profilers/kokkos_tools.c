#include "runtime/profilers/kokkos_tools.h"

#include "backends/loader/library.h"
#include "runtime/forks.h"
#include "runtime/profilers/mpi_finalize.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

enum { INTERFACE_VERSION = 20240906, TYPE_SHIFT = 24, NUMBER_SHIFT = 17, FIRST_INSTANCE = 1 };

typedef struct {
    char name[64];
} space_handle;

/* A tool defines whichever it needs. */
static struct {
    void (*start)(int sequence, uint64_t version, uint32_t device_count, void *devices);
    void (*finish)(void);
    void (*begin[ACTIVITY_COPY])(const char *label, uint32_t device, uint64_t *id);
    void (*end[ACTIVITY_COPY])(uint64_t id);
    void (*push)(const char *name);
    void (*pop)(void);
    void (*allocation[2])(space_handle space, const char *label, const void *address,
                          uint64_t bytes);
    void (*begin_copy)(space_handle to_space, const char *to_label, const void *to,
                       space_handle from_space, const char *from_label, const void *from,
                       uint64_t bytes);
    void (*end_copy)(void);
    bool awaits_mpi, is_in_activity;
    activity_kind kind;
    uint64_t id;
    int open_regions;
} tool;

/* Tools keep one stack of regions and launches, and no lock. So a thread has the turn for all of a
 * launch or a copy, and holds `calling` for each call, from which a tool may exit. */
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static pthread_mutex_t calling = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static const ferry_symbol symbols[] = {
    {"kokkosp_init_library", &tool.start},
    {"kokkosp_finalize_library", &tool.finish},
    {"kokkosp_begin_parallel_for", &tool.begin[ACTIVITY_FOR]},
    {"kokkosp_begin_parallel_reduce", &tool.begin[ACTIVITY_REDUCE]},
    {"kokkosp_begin_parallel_scan", &tool.begin[ACTIVITY_SCAN]},
    {"kokkosp_end_parallel_for", &tool.end[ACTIVITY_FOR]},
    {"kokkosp_end_parallel_reduce", &tool.end[ACTIVITY_REDUCE]},
    {"kokkosp_end_parallel_scan", &tool.end[ACTIVITY_SCAN]},
    {"kokkosp_push_profile_region", &tool.push},
    {"kokkosp_pop_profile_region", &tool.pop},
    {"kokkosp_allocate_data", &tool.allocation[true]},
    {"kokkosp_deallocate_data", &tool.allocation[false]},
    {"kokkosp_begin_deep_copy", &tool.begin_copy},
    {"kokkosp_end_deep_copy", &tool.end_copy},
    {NULL, NULL},
};

/* In the order of Kokkos's own numbers. The tools know no other devices or spaces. */
static const struct {
    const char *backend, *space;
} types[] = {{"serial", "Host"}, {"openmp", "Host"}, {"cuda", "Cuda"}, {"hip", "HIP"}};
enum { TYPE_COUNT = sizeof types / sizeof *types, UNKNOWN_TYPE = 9 };

static uint32_t type_of(const device_record *device)
{
    for (uint32_t type = 0; type < TYPE_COUNT; type++) {
        if (strcmp(types[type].backend, device->backend->name) == 0)
            return type;
    }
    return UNKNOWN_TYPE;
}

static space_handle space_of(const device_record *owner)
{
    space_handle space = {{0}};
    uint32_t type = owner ? type_of(owner) : UNKNOWN_TYPE;
    snprintf(space.name, sizeof space.name, "%s", type < TYPE_COUNT ? types[type].space : "Host");
    return space;
}

static void leave_tool_to_parent(void)
{
    memset(&tool, 0, sizeof tool);
    ferry_reclaim_lock(&turn);
    calling = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
}

IN_FORKED_CHILD(leave_tool_to_parent);

static void end_activity(void)
{
    if (!tool.is_in_activity)
        return;
    tool.is_in_activity = false;
    if (tool.kind == ACTIVITY_COPY && tool.end_copy)
        tool.end_copy();
    else if (tool.kind != ACTIVITY_COPY && tool.end[tool.kind])
        tool.end[tool.kind](tool.id);
}

static void pop_region(void)
{
    if (tool.open_regions == 0)
        return;
    tool.open_regions--;
    if (tool.pop)
        tool.pop();
}

/* A tool aborts if it ends with anything open. What the program does later, as in its own exit
 * handlers, is no longer the tool's business. */
static void finish(void)
{
    pthread_mutex_lock(&calling);
    end_activity();
    while (tool.open_regions > 0)
        pop_region();
    void (*const report)(void) = tool.finish;
    memset(&tool, 0, sizeof tool);
    if (report)
        report();
    pthread_mutex_unlock(&calling);
}

/* A tool that links MPI gathers its report with it. MPI may start after the tool. */
static void begin_call(void)
{
    pthread_mutex_lock(&calling);
    if (tool.awaits_mpi && ferry_call_as_mpi_ends(finish))
        tool.awaits_mpi = false;
}

static void end_call(void)
{
    pthread_mutex_unlock(&calling);
}

ferry_status ferry_load_kokkos_tool(const char *paths)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s", (int)strcspn(paths, ";"), paths);
    void *library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    if (!library)
        return ferry_fail(FERRY_ERROR_FILE, "%s", dlerror());
    for (const ferry_symbol *each = symbols; each->name; each++) {
        void *address = dlsym(library, each->name);
        memcpy(each->pointer_address, &address, sizeof address);
    }
    if (tool.start)
        tool.start(0, INTERFACE_VERSION, 0, NULL);
    atexit(finish);
    tool.awaits_mpi = ferry_find_mpi_of(library);
    return FERRY_OK;
}

void ferry_tool_notice_mpi(void)
{
    begin_call();
    end_call();
}

void ferry_tool_push_region(const char *name)
{
    pthread_mutex_lock(&turn);
    begin_call();
    tool.open_regions++;
    if (tool.push)
        tool.push(name);
    end_call();
    pthread_mutex_unlock(&turn);
}

void ferry_tool_pop_region(void)
{
    pthread_mutex_lock(&turn);
    begin_call();
    pop_region();
    end_call();
    pthread_mutex_unlock(&turn);
}

static void begin_activity(activity_kind kind)
{
    pthread_mutex_lock(&turn);
    begin_call();
    tool.is_in_activity = true;
    tool.kind = kind;
    tool.id = 0;
}

void ferry_tool_begin_launch(activity_kind kind, const char *label, const device_record *device)
{
    begin_activity(kind);
    if (tool.begin[kind])
        tool.begin[kind](label,
                         type_of(device) << TYPE_SHIFT | (uint32_t)device->number << NUMBER_SHIFT |
                             FIRST_INSTANCE,
                         &tool.id);
    end_call();
}

void ferry_tool_begin_copy(const location *to, const location *from, size_t bytes)
{
    begin_activity(ACTIVITY_COPY);
    if (tool.begin_copy)
        tool.begin_copy(space_of(to->owner), "ferry", to->place.address, space_of(from->owner),
                        "ferry", from->place.address, bytes);
    end_call();
}

void ferry_tool_end_activity(void)
{
    begin_call();
    end_activity();
    end_call();
    pthread_mutex_unlock(&turn);
}

void ferry_tool_allocation(const allocation *which, bool is_new)
{
    begin_call();
    if (tool.allocation[is_new])
        tool.allocation[is_new](space_of(which->device), "ferry", which->start.address,
                                which->bytes);
    end_call();
}
