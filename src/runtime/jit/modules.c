#include "runtime/jit/modules.h"

#include "runtime/cache.h"
#include "runtime/forks.h"
#include "runtime/jit/bodies.h"
#include "runtime/status.h"

#include <ferry/compile.h>

#include <pthread.h>
#include <stdio.h>

/* Files register from within dlopen, so nothing that may call it holds this lock. */
static pthread_mutex_t listing = PTHREAD_MUTEX_INITIALIZER;
static ferry_module_ *modules;

static void reclaim_lock(void)
{
    ferry_reclaim_lock(&listing);
}

IN_FORKED_CHILD(reclaim_lock);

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

static ferry_status whole_source(const ferry_compiler *compiler, const char *file,
                                 const compile_request *request, char **source)
{
    if (!file)
        return ferry_fail(FERRY_ERROR_COMPILE,
                          "its file was built without ferry-cc or ferry_add_kernels, so it runs on "
                          "CPU backends only");
    size_t bytes;
    FILE *text = open_memstream(source, &bytes);
    if (text) {
        ferry_write_directives(request, text);
        bool is_lost = fputs(compiler->lowering, text) < 0 || fputs(file, text) < 0 || ferror(text);
        if (fclose(text) == 0 && !is_lost && *source)
            return FERRY_OK;
        free(*source);
    }
    ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a kernel file's text");
    return FERRY_ERROR_MEMORY;
}

ferry_status ferry_compile_module(const ferry_compiler *compiler, const ferry_target *target,
                                  const char *file, const compile_request *request,
                                  ferry_image *image)
{
    char *source = NULL;
    provenance origin;
    FERRY_TRY(whole_source(compiler, file, request, &source));
    ferry_status status = obtain_image(compiler, target, source, true, image, &origin);
    free(source);
    if (status != FERRY_OK || origin.stored == FERRY_OK)
        return status;
    free(image->data);
    *image = (ferry_image){0};
    return origin.stored;
}

static ferry_status load_source(const device_record *device, const ferry_target *target,
                                const char *source, bool trust_cache, void **loaded,
                                ferry_image *image)
{
    const ferry_compiler *compiler = device->backend->compiler;
    provenance origin;
    FERRY_TRY(obtain_image(compiler, target, source, trust_cache, image, &origin));
    const ferry_image code = {image->data, ferry_code_bytes(image)};
    ferry_status status = compiler->load(device->found.state, target, &code, loaded);
    if (status != FERRY_OK)
        free(image->data);
    if (status == FERRY_OK || !origin.was_cached)
        return status;
    /* The entry may come from a machine with a newer driver. */
    char refusal[256];
    const char *version;
    snprintf(refusal, sizeof refusal, "%.255s", ferry_error());
    if (compiler->version(target, &version) == FERRY_OK)
        return load_source(device, target, source, false, loaded, image);
    return ferry_fail(status,
                      "%s. The cache may come from a compiler newer than this driver, and there is "
                      "none here: fill it again with one that is no newer",
                      refusal);
}

void ferry_suit_options(const ferry_compiler *compiler, const char *crowded_options,
                        const kernel_form *form, char room[OPTIONS_BYTES], ferry_target *target)
{
    if (form->is_crowded) {
        target->options = crowded_options;
    } else if (form->registers && crowded_options && compiler->register_option_) {
        snprintf(room, OPTIONS_BYTES, "%s %s%d", target->options, compiler->register_option_,
                 form->registers);
        target->options = room;
    }
}

ferry_status ferry_load_module(const device_record *device, const char *file,
                               const compile_request *request, void **module, ferry_image *image)
{
    const ferry_compiler *compiler = device->backend->compiler;
    ferry_target target = device->found.target;
    char options[OPTIONS_BYTES];
    ferry_suit_options(compiler, device->found.crowded_options, &request->form, options, &target);
    char *source = NULL;
    FERRY_TRY(whole_source(compiler, file, request, &source));
    ferry_status status = load_source(device, &target, source, true, module, image);
    free(source);
    return status;
}

bool ferry_takes_whole_files(const device_record *device)
{
    const ferry_compiler *compiler = device->backend->compiler;
    return compiler->takes_whole_files_ && compiler->takes_whole_files_(&device->found.target);
}

/* Whoever names a cache may have filled it on a machine that has the compiler. */
ferry_status ferry_require_code_for(const ferry_compiler *compiler, const ferry_target *target)
{
    const char *version;
    const ferry_status status = compiler->version(target, &version);
    return status == FERRY_OK || ferry_named_cache_serves(target) ? FERRY_OK : status;
}

bool ferry_has_compiler(const device_record *device)
{
    char earlier_message[FERRY_MESSAGE_BYTES];
    const char *version;
    snprintf(earlier_message, sizeof earlier_message, "%s", ferry_error());
    if (device->backend->compiler->version(&device->found.target, &version) == FERRY_OK)
        return true;
    ferry_fail(FERRY_OK, "%s", earlier_message);
    return false;
}
