#include "runtime/jit/functions.h"

#include "runtime/forks.h"
#include "runtime/jit/batch.h"
#include "runtime/jit/claims.h"

#include <ferry/lowering/core/planning.h>

#include <pthread.h>
#include <string.h>

/* Which marked parameters are constants. */
typedef enum { ALL_MARKED, ONLY_LISTED, NO_CONSTANTS } fixing;

/* A kernel's list only grows, so readers take no lock. A record joins it ahead of its code, so the
 * order of the launches decides which sets of constants get any, and not that of the compilers. */
typedef struct loaded_kernel {
    struct loaded_kernel *next;
    const device_record *device;
    const ferry_kernel_ *kernel;
    kernel_form form;
    fixing fixes;
    bool starts_a_set;        /* no earlier one has its values */
    bool is_made;             /* only then may the function be read */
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

static pthread_mutex_t adding = PTHREAD_MUTEX_INITIALIZER;

static void reclaim_lock(void)
{
    ferry_reclaim_lock(&adding);
}

IN_FORKED_CHILD(reclaim_lock);

static bool is_fixed(fixing fixes, bool is_listed)
{
    return fixes == ALL_MARKED || (fixes == ONLY_LISTED && is_listed);
}

static ferry_status make_code(loaded_kernel *loaded)
{
    const ferry_kernel_ *kernel = loaded->kernel;
    kernel_constant constants[FERRY_MAX_PARAMETERS];
    const char *value = loaded->values;
    for (int k = 0; k < kernel->mark_count; k++) {
        const ferry_mark_ *mark = &kernel->marks[k];
        const bool is_listed = mark->listed_count > 0;
        constants[k] = (kernel_constant){mark->name, is_listed,
                                         is_fixed(loaded->fixes, is_listed) ? value : NULL,
                                         kernel->parameters[ferry_place_of_(kernel, mark)].bytes};
        value += constants[k].value ? constants[k].bytes : 0;
    }
    const compile_request request = {loaded->form, kernel->name, constants, kernel->mark_count};
    FERRY_TRY(ferry_make_function(loaded->device, kernel->module, &request, &loaded->function));
    __atomic_store_n(&loaded->is_made, true, __ATOMIC_RELEASE);
    return FERRY_OK;
}

/* After a failure, the next thread tries again. */
static ferry_status make_once(void *record)
{
    loaded_kernel *loaded = record;
    claim mine;
    ferry_stake_claim(&mine, loaded);
    ferry_status status = loaded->is_made ? FERRY_OK : make_code(loaded);
    ferry_drop_claim(&mine);
    return status;
}

static ferry_status require_made(loaded_kernel *loaded)
{
    if (__atomic_load_n(&loaded->is_made, __ATOMIC_ACQUIRE))
        return FERRY_OK;
    return ferry_postpone(make_once, loaded) ? FERRY_ERROR_UNSUPPORTED : make_once(loaded);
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
    loaded_kernel *match;
    bool knows_values, is_past_limit;
} lookup;

static lookup look_up(const wanted_kernel *wanted)
{
    lookup result = {0};
    int sets = 0;
    for (loaded_kernel *each = __atomic_load_n(&wanted->kernel->loaded, __ATOMIC_ACQUIRE);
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
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to record a compiled kernel");
    *made = (loaded_kernel){.next = kernel->loaded,
                            .device = wanted->device,
                            .kernel = kernel,
                            .form = wanted->form,
                            .fixes = wanted->fixes,
                            .starts_a_set = wanted->fixes == ALL_MARKED && !found->knows_values};
    char *room = made->values;
    for (int k = 0; k < wanted->constant_count; k++) {
        if (wanted->constants[k].value)
            room = mempcpy(room, wanted->constants[k].value, wanted->constants[k].bytes);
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
        if (!is_fixed(fixes, constant->is_listed))
            constant->value = NULL;
    }
    lookup found = look_up(wanted);
    if (!found.match && !found.is_past_limit) {
        pthread_mutex_lock(&adding);
        ferry_status status = add_kernel(wanted, &found);
        pthread_mutex_unlock(&adding);
        FERRY_TRY(status);
    }
    if (found.match)
        FERRY_TRY(require_made(found.match));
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
