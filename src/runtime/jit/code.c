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

static ferry_status take_function(const loaded_file *file, const char *kernel,
                                  kernel_function *function)
{
    const device_record *device = file->device;
    function->body = ferry_find_body(file->notes.data, file->notes.bytes, kernel);
    return device->backend->compiler->find_function(device->found.state, file->module,
                                                    ferry_entry_name(kernel).text,
                                                    &function->handle, &function->max_lanes);
}

static ferry_status take_from_whole_file(const device_record *device, ferry_module_ *module,
                                         const compile_request *request, kernel_function *function)
{
    const loaded_file *file;
    claim mine;
    ferry_stake_claim(&mine, module);
    ferry_status status = find_whole_file(device, module, request->form, &file);
    if (status == FERRY_OK)
        status = take_function(file, request->kernel, function);
    ferry_drop_claim(&mine);
    return status;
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
    *function = (kernel_function){0};
    if (is_plain(request) && ferry_takes_whole_files(device))
        return take_from_whole_file(device, module, request, function);
    loaded_file alone = {.device = device};
    ferry_status status = load_with_notes(module, request, &alone);
    if (status != FERRY_OK)
        return is_plain(request) || status == FERRY_ERROR_MEMORY || ferry_has_compiler(device)
                   ? status
                   : FERRY_OK;
    status = take_function(&alone, request->kernel, function);
    free(alone.notes.data);
    return status;
}
