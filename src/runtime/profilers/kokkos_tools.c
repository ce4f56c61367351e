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
    bool awaits_mpi;
} tool;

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

static void forget_tool(void)
{
    memset(&tool, 0, sizeof tool);
}

/* The tool's locks, threads and report are the parent's. */
IN_FORKED_CHILD(forget_tool);

/* Memory that the program frees in its own exit handlers is no longer the tool's business. */
static void finish(void)
{
    if (tool.finish)
        tool.finish();
    forget_tool();
}

/* A tool that links MPI gathers its report with it. MPI may start after the tool. */
static void finish_ahead_of_mpi(void)
{
    if (__atomic_load_n(&tool.awaits_mpi, __ATOMIC_RELAXED) && ferry_call_as_mpi_ends(finish))
        __atomic_store_n(&tool.awaits_mpi, false, __ATOMIC_RELAXED);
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
    finish_ahead_of_mpi();
    return FERRY_OK;
}

void ferry_tool_push_region(const char *name)
{
    finish_ahead_of_mpi();
    if (tool.push)
        tool.push(name);
}

void ferry_tool_pop_region(void)
{
    if (tool.pop)
        tool.pop();
}

uint64_t ferry_tool_begin_launch(activity_kind kind, const char *label, const device_record *device)
{
    uint64_t id = 0;
    finish_ahead_of_mpi();
    if (tool.begin[kind])
        tool.begin[kind](label,
                         type_of(device) << TYPE_SHIFT | (uint32_t)device->number << NUMBER_SHIFT |
                             FIRST_INSTANCE,
                         &id);
    return id;
}

void ferry_tool_begin_copy(const location *to, const location *from, size_t bytes)
{
    finish_ahead_of_mpi();
    if (tool.begin_copy)
        tool.begin_copy(space_of(to->owner), "ferry", to->place.address, space_of(from->owner),
                        "ferry", from->place.address, bytes);
}

void ferry_tool_end(activity_kind kind, uint64_t id)
{
    if (kind == ACTIVITY_COPY && tool.end_copy)
        tool.end_copy();
    else if (kind != ACTIVITY_COPY && tool.end[kind])
        tool.end[kind](id);
}

void ferry_tool_allocation(const allocation *which, bool is_new)
{
    finish_ahead_of_mpi();
    if (tool.allocation[is_new])
        tool.allocation[is_new](space_of(which->device), "ferry", which->start.address,
                                which->bytes);
}
