#include "runtime/modules.h"

#include "runtime/cache.h"
#include "runtime/forks.h"

#include <ferry/compile.h>

#include <pthread.h>
#include <stdio.h>

/* A file is compiled once for each set of these that its launches need. */
typedef unsigned variant;
enum { REGISTER_CAPPED = 1, INPUTS_MAY_ALIAS = 2 };

/* A module's or a kernel's handle on one device. Lists only grow, so readers take no lock. */
typedef struct handle {
    struct handle *next;
    const device_record *device;
    variant variant;
    void *value;
    int max_lanes;
} handle;

/* Two locks, since files register from within dlopen, which a compiler may be waiting to call. */
static pthread_mutex_t listing = PTHREAD_MUTEX_INITIALIZER, loading = PTHREAD_MUTEX_INITIALIZER;
static ferry_module_ *modules;

static void reclaim_locks(void)
{
    ferry_reclaim_lock(&listing);
    ferry_reclaim_lock(&loading);
}

IN_FORKED_CHILD(reclaim_locks);

void ferry_register_module_(ferry_module_ *module)
{
    pthread_mutex_lock(&listing);
    module->next = modules;
    modules = module;
    pthread_mutex_unlock(&listing);
}

void ferry_forget_module_(ferry_module_ *module)
{
    pthread_mutex_lock(&listing);
    ferry_module_ **link = &modules;
    while (*link && *link != module)
        link = &(*link)->next;
    if (*link)
        *link = module->next;
    pthread_mutex_unlock(&listing);
}

const char *ferry_kernel_file_at(int index)
{
    pthread_mutex_lock(&listing);
    const ferry_module_ *module = index < 0 ? NULL : modules;
    while (module && (!module->source || index-- > 0))
        module = module->next;
    const char *text = module ? module->source : NULL;
    pthread_mutex_unlock(&listing);
    return text;
}

static const handle *find_handle(void *const *list, const device_record *device, variant wanted)
{
    const handle *found = __atomic_load_n(list, __ATOMIC_ACQUIRE);
    while (found && (found->device != device || found->variant != wanted))
        found = found->next;
    return found;
}

/* A handle is made ahead of its value, which the backend has no way to take back. */
static ferry_status new_handle(const device_record *device, variant wanted, handle **made)
{
    *made = malloc(sizeof **made);
    if (!*made) {
        ferry_fail(FERRY_ERROR_MEMORY, "no host memory to record a compiled kernel");
        return FERRY_ERROR_MEMORY;
    }
    **made = (handle){.device = device, .variant = wanted};
    return FERRY_OK;
}

static ferry_status add_or_free(void **list, handle *made, ferry_status status)
{
    if (status != FERRY_OK) {
        free(made);
        return status;
    }
    made->next = *list;
    __atomic_store_n(list, made, __ATOMIC_RELEASE);
    return FERRY_OK;
}

/* Where an image came from. */
typedef struct {
    bool was_cached;
    ferry_status stored; /* a failure, with the thread's message, if it did not reach the cache */
} provenance;

static ferry_status obtain_image(const ferry_compiler *compiler, const ferry_target *target,
                                 const char *source, bool trust_cache, ferry_image *image,
                                 provenance *origin)
{
    const char *version = NULL;
    ferry_status has_compiler = compiler->version(target, &version);
    cache_key key = ferry_cache_key(target, source);
    *image = (ferry_image){0};
    ferry_status sought = trust_cache ? ferry_cache_read(key, version, image) : FERRY_OK;
    *origin = (provenance){image->data != NULL, FERRY_OK};
    if (origin->was_cached)
        return FERRY_OK;
    if (has_compiler != FERRY_OK && sought != FERRY_OK)
        return ferry_fail(sought, "there is no compiler here, and %s", ferry_error());
    FERRY_TRY(has_compiler);
    FERRY_TRY(compiler->compile(target, source, image));
    origin->stored = ferry_cache_write(key, version, image);
    return FERRY_OK;
}

static ferry_status whole_source(const ferry_compiler *compiler, const ferry_module_ *module,
                                 bool inputs_may_alias, char **source)
{
    if (!module->source)
        return ferry_fail(FERRY_ERROR_COMPILE,
                          "its file was built without ferry-cc or ferry_add_kernels, so it runs on "
                          "CPU backends only");
    if (asprintf(source, "%s%s%s", inputs_may_alias ? "#define FERRY_INPUTS_MAY_ALIAS_\n" : "",
                 compiler->lowering, module->source) < 0)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a kernel file's text");
    return FERRY_OK;
}

ferry_status ferry_compile_module(const ferry_compiler *compiler, const ferry_target *target,
                                  const ferry_module_ *module, bool inputs_may_alias,
                                  ferry_image *image)
{
    char *source = NULL;
    provenance origin;
    FERRY_TRY(whole_source(compiler, module, inputs_may_alias, &source));
    ferry_status status = obtain_image(compiler, target, source, true, image, &origin);
    free(source);
    if (status != FERRY_OK || origin.stored == FERRY_OK)
        return status;
    free(image->data);
    *image = (ferry_image){0};
    return origin.stored;
}

static ferry_status load_source(const device_record *device, const ferry_target *target,
                                const char *source, bool trust_cache, void **loaded)
{
    const ferry_compiler *compiler = device->backend->compiler;
    ferry_image image = {0};
    provenance origin;
    FERRY_TRY(obtain_image(compiler, target, source, trust_cache, &image, &origin));
    ferry_status status = compiler->load(device->found.state, target, &image, loaded);
    free(image.data);
    if (status == FERRY_OK || !origin.was_cached)
        return status;
    /* The entry may come from a machine with a newer driver. */
    char refusal[256];
    const char *version;
    snprintf(refusal, sizeof refusal, "%.255s", ferry_error());
    if (compiler->version(target, &version) == FERRY_OK)
        return load_source(device, target, source, false, loaded);
    return ferry_fail(status,
                      "%s. The cache may come from a compiler newer than this driver, and there is "
                      "none here: fill it again with one that is no newer",
                      refusal);
}

static ferry_status load_file(const device_record *device, const ferry_module_ *module,
                              variant wanted, void **loaded)
{
    char *source = NULL;
    FERRY_TRY(whole_source(device->backend->compiler, module, wanted & INPUTS_MAY_ALIAS, &source));
    ferry_target target = device->found.target;
    if (wanted & REGISTER_CAPPED)
        target.options = device->found.crowded_options;
    ferry_status status = load_source(device, &target, source, true, loaded);
    free(source);
    return status;
}

static ferry_status load_module(const device_record *device, ferry_module_ *module, variant wanted)
{
    if (find_handle(&module->loaded, device, wanted))
        return FERRY_OK;
    handle *made;
    FERRY_TRY(new_handle(device, wanted, &made));
    return add_or_free(&module->loaded, made, load_file(device, module, wanted, &made->value));
}

static ferry_status load_kernel(const device_record *device, ferry_kernel_ *kernel, variant wanted)
{
    if (find_handle(&kernel->loaded, device, wanted))
        return FERRY_OK;
    FERRY_TRY(load_module(device, kernel->module, wanted));
    const handle *module = find_handle(&kernel->module->loaded, device, wanted);
    handle *made;
    FERRY_TRY(new_handle(device, wanted, &made));
    char name[1024];
    snprintf(name, sizeof name, "%s_kernel", kernel->name);
    ferry_status status = device->backend->compiler->find_function(
        device->found.state, module->value, name, &made->value, &made->max_lanes);
    return add_or_free(&kernel->loaded, made, status);
}

static ferry_status kernel_handle(const device_record *device, ferry_kernel_ *kernel,
                                  variant wanted, const handle **found)
{
    while (!(*found = find_handle(&kernel->loaded, device, wanted))) {
        pthread_mutex_lock(&loading);
        ferry_status status = load_kernel(device, kernel, wanted);
        pthread_mutex_unlock(&loading);
        FERRY_TRY(status);
    }
    return FERRY_OK;
}

ferry_status ferry_load_function(const device_record *device, ferry_kernel_ *kernel, int lanes,
                                 bool inputs_may_alias, void **function)
{
    const handle *found;
    variant wanted = inputs_may_alias ? INPUTS_MAY_ALIAS : 0;
    FERRY_TRY(kernel_handle(device, kernel, wanted, &found));
    if (lanes > found->max_lanes) {
        if (!device->found.crowded_options)
            return ferry_fail(FERRY_ERROR_ARGUMENT, "its teams have at most %d lanes on %s, not %d",
                              found->max_lanes, device->name, lanes);
        FERRY_TRY(kernel_handle(device, kernel, wanted | REGISTER_CAPPED, &found));
    }
    *function = found->value;
    return FERRY_OK;
}
