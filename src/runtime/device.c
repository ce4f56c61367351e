#include "runtime/device.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 64 }; /* of one backend */

#define BACKEND(name) extern const ferry_backend ferry_##name##_backend;
#include "backends/list.h"
#undef BACKEND

typedef struct {
    const ferry_backend *table;
    bool probed;
    char reason[512]; /* why it has no device */
    int device_count;
    device_record *devices[MAX_DEVICES];
} backend_record;

static backend_record backends[] = {
#define BACKEND(name) {.table = &ferry_##name##_backend},
#include "backends/list.h" // NOLINT(readability-duplicate-include)
#undef BACKEND
};
enum { BACKEND_COUNT = sizeof backends / sizeof *backends };

static pthread_mutex_t probing = PTHREAD_MUTEX_INITIALIZER;

static backend_record *backend_named(const char *name, size_t length)
{
    for (int i = 0; i < BACKEND_COUNT; i++) {
        const char *known = backends[i].table->name;
        if (strlen(known) == length && strncasecmp(known, name, length) == 0)
            return &backends[i];
    }
    return NULL;
}

static void write_identity(device_record *record)
{
    const ferry_device *device = &record->found.public;
    snprintf(record->identity, sizeof record->identity, "%s, %.128s, %.64s, %d unit%s",
             device->backend, device->model, device->target, device->compute_units,
             device->compute_units == 1 ? "" : "s");
    for (char *letter = record->identity; (letter = strpbrk(letter, "|\t\r\n"));)
        *letter = ' ';
}

ferry_status ferry_add_device(const ferry_backend *table, const ferry_backend_device *found)
{
    backend_record *backend = backend_named(table->name, strlen(table->name));
    if (backend->device_count == MAX_DEVICES)
        return FERRY_OK;
    device_record *device = calloc(1, sizeof *device);
    if (!device)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to list a device");
    if (backend->device_count == 0)
        snprintf(device->name, sizeof device->name, "%s", table->name);
    else
        snprintf(device->name, sizeof device->name, "%s:%d", table->name, backend->device_count);
    device->found = *found;
    device->found.public.name = device->name;
    device->found.public.backend = table->name;
    write_identity(device);
    device->backend = table;
    device->number = backend->device_count;
    backend->devices[backend->device_count++] = device;
    return FERRY_OK;
}

static backend_record *probed(backend_record *backend)
{
    pthread_mutex_lock(&probing);
    if (!backend->probed && backend->table->probe() != FERRY_OK)
        snprintf(backend->reason, sizeof backend->reason, "%.500s", ferry_error());
    backend->probed = true;
    pthread_mutex_unlock(&probing);
    return backend;
}

const char *ferry_backend_at(int index)
{
    return index >= 0 && index < BACKEND_COUNT ? backends[index].table->name : NULL;
}

const ferry_device *ferry_device_at(int index)
{
    for (int i = 0; index >= 0 && i < BACKEND_COUNT; i++) {
        const backend_record *backend = probed(&backends[i]);
        if (index < backend->device_count)
            return &backend->devices[index]->found.public;
        index -= backend->device_count;
    }
    return NULL;
}

static ferry_status unknown_name(const char *name)
{
    char known[128] = "";
    for (int i = 0; i < BACKEND_COUNT; i++) {
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", backends[i].table->name);
    }
    return ferry_fail(
        FERRY_ERROR_NO_DEVICE,
        "no device is called \"%s\": the backends are %s, with :N for a further device", name,
        known);
}

ferry_status ferry_probe_backend(const char *name)
{
    backend_record *backend = name ? backend_named(name, strlen(name)) : NULL;
    if (!backend)
        return unknown_name(name ? name : "");
    if (probed(backend)->device_count == 0)
        return ferry_fail(FERRY_ERROR_NO_DEVICE, "%s", backend->reason);
    return FERRY_OK;
}

static ferry_status find_by_name(const char *name, const ferry_device **device)
{
    size_t length = strcspn(name, ":");
    const char *number = name[length] ? name + length + 1 : "0";
    backend_record *backend = backend_named(name, length);
    if (!backend || !*number || number[strspn(number, "0123456789")])
        return unknown_name(name);
    if (probed(backend)->device_count == 0)
        return ferry_fail(FERRY_ERROR_NO_DEVICE, "device %s is not available: %s", name,
                          backend->reason);
    long index = strtol(number, NULL, 10);
    if (index >= backend->device_count)
        return ferry_fail(FERRY_ERROR_NO_DEVICE,
                          "device %s is not available: %s has %d, numbered from 0", name,
                          backend->table->name, backend->device_count);
    *device = &backend->devices[index]->found.public;
    return FERRY_OK;
}

static bool is_faster(const ferry_device *a, const ferry_device *b)
{
    if (a->device_class != b->device_class)
        return a->device_class == FERRY_GPU;
    return record_of(a)->backend->preference > record_of(b)->backend->preference;
}

static bool is_auto(const char *name)
{
    return !name || strcasecmp(name, "auto") == 0;
}

ferry_status ferry_find_device(const char *name, const ferry_device **device)
{
    if (!device)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_find_device: the result's address is NULL");
    *device = NULL;
    if (!is_auto(name))
        return find_by_name(name, device);

    name = getenv("FERRY_DEVICE");
    if (!is_auto(name) && *name) {
        ferry_status status = find_by_name(name, device);
        return status ? ferry_fail(status, "FERRY_DEVICE: %s", ferry_error()) : FERRY_OK;
    }
    const ferry_device *candidate;
    for (int i = 0; (candidate = ferry_device_at(i)); i++) {
        if (record_of(candidate)->backend->preference >= 0 &&
            (!*device || is_faster(candidate, *device)))
            *device = candidate;
    }
    return *device ? FERRY_OK : find_by_name(backends[0].table->name, device);
}
