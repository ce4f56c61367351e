#include "runtime/jit/code.h"

#include "runtime/jit/claims.h"
#include "runtime/jit/modules.h"

#include <string.h>

typedef struct loaded_file {
    struct loaded_file *next;
    const device_record *device;
    kernel_form form;
    void *module;
    ferry_image notes; /* on its kernels' bodies */
} loaded_file;

static ferry_status load_with_notes(const ferry_module_ *module, const compile_request *request,
                                    loaded_file *file)
{
    FERRY_TRY(
        ferry_load_module(file->device, module->source, request, &file->module, &file->notes));
    ferry_keep_body_notes(&file->notes);
    return FERRY_OK;
}

/* A record is made ahead of its module, which the backend has no way to take back. */
static ferry_status find_whole_file(const device_record *device, ferry_module_ *module,
                                    kernel_form form, const loaded_file **found)
{
    for (*found = module->loaded; *found; *found = (*found)->next) {
        if ((*found)->device == device && memcmp(&(*found)->form, &form, sizeof form) == 0)
            return FERRY_OK;
    }
    loaded_file *made = malloc(sizeof *made);
    if (!made) {
        ferry_fail(FERRY_ERROR_MEMORY, "no host memory to record a compiled file");
        return FERRY_ERROR_MEMORY;
    }
    *made = (loaded_file){.next = module->loaded, .device = device, .form = form};
    ferry_status status = load_with_notes(module, &(compile_request){.form = form}, made);
    if (status == FERRY_OK)
        *found = module->loaded = made;
    else
        free(made);
    return status;
}

static void take_from(const loaded_file *file, const char *kernel, kernel_function *function)
{
    function->module = file->module;
    function->body = ferry_find_body(file->notes.data, file->notes.bytes, kernel);
}

static ferry_status load_whole_file(const device_record *device, ferry_module_ *module,
                                    const compile_request *request, kernel_function *function)
{
    const loaded_file *file;
    claim mine;
    ferry_stake_claim(&mine, module);
    ferry_status status = find_whole_file(device, module, request->form, &file);
    ferry_drop_claim(&mine);
    if (status == FERRY_OK)
        take_from(file, request->kernel, function);
    return status;
}

static ferry_status load_alone(const device_record *device, const ferry_module_ *module,
                               const compile_request *request, kernel_function *function)
{
    loaded_file alone = {.device = device};
    FERRY_TRY(load_with_notes(module, request, &alone));
    take_from(&alone, request->kernel, function);
    free(alone.notes.data);
    return FERRY_OK;
}

static bool is_plain(const compile_request *request)
{
    for (int k = 0; k < request->constant_count; k++) {
        if (request->constants[k].value || request->constants[k].is_listed)
            return false;
    }
    return !ferry_is_version(&request->form);
}

ferry_status ferry_make_function(const device_record *device, ferry_module_ *module,
                                 const compile_request *request, kernel_function *function)
{
    if (!function->module) {
        const bool is_needed = is_plain(request);
        const ferry_status status = is_needed && ferry_takes_whole_files(device)
                                        ? load_whole_file(device, module, request, function)
                                        : load_alone(device, module, request, function);
        if (status != FERRY_OK)
            return is_needed || status == FERRY_ERROR_MEMORY || ferry_has_compiler(device)
                       ? status
                       : FERRY_OK;
    }
    return device->backend->compiler->find_function(device->found.state, function->module,
                                                    ferry_entry_name(request->kernel).text,
                                                    &function->handle, &function->max_lanes);
}
