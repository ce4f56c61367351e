#include "runtime/jit/functions.h"

#include "runtime/forks.h"
#include "runtime/jit/modules.h"

#include <ferry/lowering/core/planning.h>

#include <pthread.h>
#include <string.h>

/* Which marked parameters are constants. */
typedef enum { ALL_MARKED, ONLY_LISTED, NO_CONSTANTS } fixing;

/* Both kinds of list only grow, so readers take no lock. */
typedef struct loaded_file {
    struct loaded_file *next;
    const device_record *device;
    kernel_form form;
    void *module;
    ferry_image notes; /* on its kernels' bodies */
} loaded_file;

typedef struct loaded_kernel {
    struct loaded_kernel *next;
    const device_record *device;
    kernel_form form;
    fixing fixes;
    bool starts_a_set;        /* no earlier one has its values */
    kernel_function function; /* without a handle if there is no compiler to make it */
    char values[];            /* of the constants, one after another */
} loaded_kernel;

typedef struct {
    const device_record *device;
    ferry_kernel_ *kernel;
    kernel_form form;
    fixing fixes;
    int constant_count;
    kernel_constant constants[FERRY_MAX_PARAMETERS]; /* by mark */
} wanted_kernel;

static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;

static void reclaim_lock(void)
{
    ferry_reclaim_lock(&loading);
}

IN_FORKED_CHILD(reclaim_lock);

static ferry_status no_memory(void)
{
    return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to record a compiled kernel");
}

static ferry_status load_with_notes(const wanted_kernel *wanted, const compile_request *request,
                                    loaded_file *file)
{
    FERRY_TRY(ferry_load_module(wanted->device, wanted->kernel->module->source, request,
                                &file->module, &file->notes));
    ferry_keep_body_notes(&file->notes);
    return FERRY_OK;
}

/* A record is made ahead of its module, which the backend has no way to take back. */
static ferry_status find_file(const wanted_kernel *wanted, const loaded_file **found)
{
    ferry_module_ *module = wanted->kernel->module;
    for (*found = module->loaded; *found; *found = (*found)->next) {
        if ((*found)->device == wanted->device &&
            memcmp(&(*found)->form, &wanted->form, sizeof wanted->form) == 0)
            return FERRY_OK;
    }
    loaded_file *made = malloc(sizeof *made);
    if (!made)
        return no_memory();
    *made = (loaded_file){.next = module->loaded, .device = wanted->device, .form = wanted->form};
    ferry_status status = load_with_notes(wanted, &(compile_request){.form = wanted->form}, made);
    if (status == FERRY_OK)
        *found = module->loaded = made;
    else
        free(made);
    return status;
}

static ferry_status take_function(const wanted_kernel *wanted, const loaded_file *file,
                                  kernel_function *function)
{
    char name[1024];
    snprintf(name, sizeof name, "%s_kernel", wanted->kernel->name);
    function->body = ferry_find_body(file->notes.data, file->notes.bytes, wanted->kernel->name);
    return wanted->device->backend->compiler->find_function(
        wanted->device->found.state, file->module, name, &function->handle, &function->max_lanes);
}

static bool is_whole_file(const wanted_kernel *wanted)
{
    for (int k = 0; k < wanted->constant_count; k++) {
        if (wanted->constants[k].value || wanted->constants[k].is_listed)
            return false;
    }
    return !ferry_is_version(&wanted->form);
}

static ferry_status make_function(const wanted_kernel *wanted, kernel_function *function)
{
    if (is_whole_file(wanted)) {
        const loaded_file *file;
        FERRY_TRY(find_file(wanted, &file));
        return take_function(wanted, file, function);
    }
    const ferry_kernel_ *kernel = wanted->kernel;
    const compile_request request = {wanted->form, kernel->name, wanted->constants,
                                     wanted->constant_count};
    loaded_file version = {0};
    ferry_status status = load_with_notes(wanted, &request, &version);
    if (status != FERRY_OK)
        return status != FERRY_ERROR_MEMORY && !ferry_has_compiler(wanted->device) ? FERRY_OK
                                                                                   : status;
    status = take_function(wanted, &version, function);
    free(version.notes.data);
    return status;
}

static bool has_values(const loaded_kernel *loaded, const wanted_kernel *wanted)
{
    if (loaded->device != wanted->device || loaded->fixes != wanted->fixes)
        return false;
    const char *value = loaded->values;
    for (int k = 0; k < wanted->constant_count; k++) {
        const kernel_constant *constant = &wanted->constants[k];
        if (!constant->value)
            continue;
        if (memcmp(value, constant->value, constant->bytes) != 0)
            return false;
        value += constant->bytes;
    }
    return true;
}

typedef struct {
    const loaded_kernel *match;
    bool knows_values, is_past_limit;
} lookup;

static lookup look_up(const wanted_kernel *wanted)
{
    lookup result = {0};
    int sets = 0;
    for (const loaded_kernel *each = __atomic_load_n(&wanted->kernel->loaded, __ATOMIC_ACQUIRE);
         each && !result.match; each = each->next) {
        sets += each->starts_a_set && each->device == wanted->device;
        if (!has_values(each, wanted))
            continue;
        result.knows_values = true;
        if (memcmp(&each->form, &wanted->form, sizeof each->form) == 0)
            result.match = each;
    }
    result.is_past_limit =
        wanted->fixes == ALL_MARKED && !result.knows_values && sets >= MAX_CONSTANT_SETS;
    return result;
}

static ferry_status add_kernel(const wanted_kernel *wanted, lookup *found)
{
    *found = look_up(wanted);
    if (found->match || found->is_past_limit)
        return FERRY_OK;
    ferry_kernel_ *kernel = wanted->kernel;
    size_t bytes = 0;
    for (int k = 0; k < wanted->constant_count; k++)
        bytes += wanted->constants[k].bytes;
    loaded_kernel *made = malloc(sizeof *made + bytes);
    if (!made)
        return no_memory();
    *made = (loaded_kernel){.next = kernel->loaded,
                            .device = wanted->device,
                            .form = wanted->form,
                            .fixes = wanted->fixes,
                            .starts_a_set = wanted->fixes == ALL_MARKED && !found->knows_values};
    char *room = made->values;
    for (int k = 0; k < wanted->constant_count; k++) {
        if (wanted->constants[k].value)
            room = mempcpy(room, wanted->constants[k].value, wanted->constants[k].bytes);
    }
    ferry_status status = make_function(wanted, &made->function);
    if (status != FERRY_OK) {
        free(made);
        return status;
    }
    __atomic_store_n(&kernel->loaded, made, __ATOMIC_RELEASE);
    found->match = made;
    return FERRY_OK;
}

static ferry_status find_with(wanted_kernel *wanted, fixing fixes, const kernel_function **function)
{
    wanted->fixes = fixes;
    for (int k = 0; k < wanted->constant_count; k++) {
        kernel_constant *constant = &wanted->constants[k];
        if (fixes == NO_CONSTANTS || (fixes == ONLY_LISTED && !constant->is_listed))
            constant->value = NULL;
    }
    lookup found = look_up(wanted);
    if (!found.match && !found.is_past_limit) {
        pthread_mutex_lock(&loading);
        ferry_status status = add_kernel(wanted, &found);
        pthread_mutex_unlock(&loading);
        FERRY_TRY(status);
    }
    *function = found.match && found.match->function.handle ? &found.match->function : NULL;
    return FERRY_OK;
}

ferry_status ferry_find_function(const device_record *device, ferry_kernel_ *kernel,
                                 void *const *arguments, kernel_form form,
                                 const kernel_function **found)
{
    wanted_kernel wanted; /* its array is large, and set only as far as the kernel has marks */
    wanted.device = device;
    wanted.kernel = kernel;
    wanted.form = form;
    wanted.constant_count = kernel->mark_count;
    int lists = 0, in_their_lists = 0;
    for (int k = 0; k < wanted.constant_count; k++) {
        const ferry_mark_ *mark = &kernel->marks[k];
        const int place = ferry_place_of_(kernel, mark);
        wanted.constants[k] = (kernel_constant){mark->name, mark->listed_count > 0,
                                                arguments[place], kernel->parameters[place].bytes};
        lists += mark->listed_count > 0;
        in_their_lists += ferry_is_listed_(mark, arguments[place]);
    }
    *found = NULL;
    if (in_their_lists < kernel->mark_count)
        FERRY_TRY(find_with(&wanted, ALL_MARKED, found));
    if (!*found && lists > 0 && in_their_lists == lists)
        FERRY_TRY(find_with(&wanted, ONLY_LISTED, found));
    if (*found)
        return FERRY_OK;
    ferry_status status = find_with(&wanted, NO_CONSTANTS, found);
    if (status == FERRY_ERROR_COMPILE && in_their_lists < lists)
        return ferry_fail(status,
                          "it has had %d sets of constants, and the general code that would serve "
                          "further ones cannot be made: %s",
                          MAX_CONSTANT_SETS, ferry_error());
    if (status == FERRY_OK && !*found && !ferry_is_version(&form))
        return ferry_fail(FERRY_ERROR_COMPILE,
                          "there is no compiler here, and the cache has no code for these "
                          "arguments: list their values in FERRY_CONSTANT_ARG, and run "
                          "'ferry compile' again");
    return status;
}
