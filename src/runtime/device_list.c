/* The backends, built in and plugged in, and their devices by name. */
#include "runtime/device.h"

#include "runtime/contract.h"
#include "runtime/forks.h"
#include "runtime/plugins.h"
#include "runtime/probe.h"
#include "runtime/residence.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BACKEND(name) extern const ferry_backend ferry_##name##_backend;
#include "backends/list.h"
#undef BACKEND

static backend_record built_in[] = {
#define BACKEND(name) {.table = &ferry_##name##_backend},
#include "backends/list.h" // NOLINT(readability-duplicate-include)
#undef BACKEND
};
enum { BUILT_IN_COUNT = sizeof built_in / sizeof *built_in };

static backend_record *plugins;

static pthread_mutex_t probing = PTHREAD_MUTEX_INITIALIZER;

/* Here, since every use of the library links this file. */
__attribute__((constructor)) static void stay_loaded(void)
{
    ferry_stay_loaded();
}

static const char *name_of(const backend_record *backend)
{
    return backend->table ? backend->table->name : backend->path;
}

static backend_record *listed_at(int index)
{
    if (index < BUILT_IN_COUNT)
        return index < 0 ? NULL : &built_in[index];
    backend_record *plugin = plugins;
    for (index -= BUILT_IN_COUNT; plugin && index > 0; index--)
        plugin = plugin->next_plugin;
    return plugin;
}

static ferry_status require_free_name(const ferry_backend *table)
{
    const backend_record *other;
    for (int i = 0; (other = listed_at(i)); i++) {
        if (other->table != table && strcmp(name_of(other), table->name) == 0)
            return ferry_fail(FERRY_ERROR_ARGUMENT,
                              "the name %s is taken by %s: rename this backend, or leave it out of "
                              "FERRY_PLUGINS",
                              table->name, other->path ? other->path : "a built-in backend");
    }
    return FERRY_OK;
}

static void refuse_the_rest(const char *folder, const char *path, int length)
{
    static char name[PATH_MAX];
    static backend_record unlisted;
    snprintf(name, sizeof name, "%s%.*s", folder, length, path);
    unlisted = (backend_record){.path = name,
                                .probed = true,
                                .reason = "there was no host memory for it, or for any after it"};
    backend_record **end = &plugins;
    while (*end)
        end = &(*end)->next_plugin;
    *end = &unlisted;
}

/* A file that is named twice is listed once. False if there is no memory to list it. */
static bool add_plugin(const char *path, int length)
{
    backend_record *added = calloc(1, sizeof *added), **end = &plugins;
    const char *folder = memchr(path, '/', (size_t)length) ? "" : "./";
    if (!added || asprintf(&added->path, "%s%.*s", folder, length, path) < 0) {
        free(added);
        refuse_the_rest(folder, path, length);
        return false;
    }
    if (ferry_load_plugin(added->path, &added->table) != FERRY_OK ||
        require_free_name(added->table) != FERRY_OK) {
        snprintf(added->reason, sizeof added->reason, "%.1000s", ferry_error());
        added->table = NULL;
        added->probed = true;
    }
    while (*end && strcmp(name_of(*end), name_of(added)) != 0)
        end = &(*end)->next_plugin;
    if (*end) {
        free(added->path);
        free(added);
    } else {
        *end = added;
    }
    return true;
}

static void add_plugins(void)
{
    for (const char *rest = secure_getenv("FERRY_PLUGINS"); rest && *rest;) {
        size_t length = strcspn(rest, ":");
        if (length > 0 && !add_plugin(rest, (int)length))
            return;
        rest += length + (rest[length] == ':');
    }
}

/* A program that names a built-in device never loads a plug-in. */
static backend_record *backend_at(int index)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (index >= BUILT_IN_COUNT)
        pthread_once(&once, add_plugins);
    return listed_at(index);
}

static backend_record *backend_named(const char *name, size_t length)
{
    backend_record *backend;
    for (int i = 0; (backend = backend_at(i)); i++) {
        const char *known = name_of(backend);
        if (strlen(known) == length &&
            (backend->table ? strncasecmp : strncmp)(known, name, length) == 0)
            break;
    }
    return backend;
}

static backend_record *probed(backend_record *backend)
{
    pthread_mutex_lock(&probing);
    if (!backend->probed)
        ferry_probe(backend);
    backend->probed = true;
    pthread_mutex_unlock(&probing);
    return backend;
}

/* A probe may start a driver's threads. The built-in backends that never wait have no driver. */
static void disable_drivers(void)
{
    ferry_reclaim_lock(&probing);
    backend_record *backend;
    for (int i = 0; (backend = listed_at(i)); i++) {
        if (!backend->probe_has_begun)
            continue;
        if (!backend->probed)
            backend->device_count = 0;
        if (!backend->path && !backend->table->wait)
            continue;
        ferry_disable_table(&backend->complete);
        if (!backend->probed)
            snprintf(backend->reason, sizeof backend->reason,
                     "this process was forked while its driver was starting");
        backend->probed = true;
    }
}

IN_FORKED_CHILD(disable_drivers);

const char *ferry_backend_at(int index)
{
    const backend_record *backend = backend_at(index);
    return backend ? name_of(backend) : NULL;
}

const ferry_device *ferry_device_at(int index)
{
    backend_record *backend;
    for (int i = 0; index >= 0 && (backend = backend_at(i)); i++) {
        if (index < probed(backend)->device_count)
            return &backend->devices[index]->found.traits;
        index -= backend->device_count;
    }
    return NULL;
}

static ferry_status unknown_name(const char *name)
{
    char known[512] = "";
    const backend_record *backend;
    for (int i = 0; (backend = backend_at(i)); i++) {
        size_t used = strlen(known);
        if (backend->table)
            snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", name_of(backend));
    }
    ferry_fail(FERRY_ERROR_NO_DEVICE,
               "no device is called \"%s\": the backends are %s, with :N for a further device%s",
               name, known, plugins ? "" : "; FERRY_PLUGINS adds others");
    /* One of these may be the backend that was meant. */
    for (backend = plugins; backend; backend = backend->next_plugin) {
        if (!backend->table)
            ferry_fail(FERRY_ERROR_NO_DEVICE, "%s; the plug-in %s was refused because %s",
                       ferry_error(), backend->path, backend->reason);
    }
    return FERRY_ERROR_NO_DEVICE;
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

const char *ferry_device_uuid(const ferry_device *device)
{
    return device && *record_of(device)->uuid ? record_of(device)->uuid : NULL;
}

const char *ferry_probe_warning(const char *name)
{
    backend_record *backend = name ? backend_named(name, strlen(name)) : NULL;
    return backend && probed(backend)->device_count && *backend->reason ? backend->reason : NULL;
}

/* A name without a number gives the first device that can be used. */
static ferry_status find_by_name(const char *name, const ferry_device **device)
{
    size_t length = strcspn(name, ":");
    const char *number = name[length] ? name + length + 1 : "0";
    backend_record *backend = backend_named(name, length);
    if (!backend || !*number || number[strspn(number, "0123456789")])
        return unknown_name(name);
    const long wanted = strtol(number, NULL, 10);
    const int count = probed(backend)->device_count;
    const device_record *each;
    for (int k = 0; k < count && (each = backend->devices[k]); k++) {
        if (!name[length] || each->number == wanted) {
            *device = &each->found.traits;
            return FERRY_OK;
        }
    }
    if (count == 0 || wanted < backend->next_number)
        return ferry_fail(FERRY_ERROR_NO_DEVICE, "device %s is not available: %s", name,
                          backend->reason);
    return ferry_fail(FERRY_ERROR_NO_DEVICE,
                      "device %s is not available: %s has %d, numbered from 0%s%s", name,
                      backend->table->name, backend->next_number, *backend->reason ? ", and " : "",
                      backend->reason);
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
    return *device ? FERRY_OK : find_by_name(built_in[0].table->name, device);
}
