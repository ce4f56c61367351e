#include "runtime/aliasing.h"

#include <string.h>

/* Nothing says which elements a kernel touches, so any two pointers into one allocation may meet.
 * So may any two into memory that Ferry did not allocate. */
static bool may_meet(const location *a, const location *b)
{
    if (a->owner != b->owner)
        return false;
    return !a->owner || (uintptr_t)a->place.address - a->place.offset ==
                            (uintptr_t)b->place.address - b->place.offset;
}

/* The addresses from which a pointer could reach an input. */
typedef struct {
    uintptr_t lowest, highest;
} reach;

static reach reach_of(const device_record *device, const location *input)
{
    uintptr_t address = (uintptr_t)input->place.address;
    size_t below = input->owner ? input->place.offset : device->found.traits.memory_bytes;
    size_t above = input->owner ? input->bytes_left : below;
    return (reach){address > below ? address - below : 0,
                   address < UINTPTR_MAX - above ? address + above : UINTPTR_MAX};
}

static bool is_within(uintptr_t word, reach range)
{
    return word >= range.lowest && word <= range.highest;
}

typedef struct {
    int count;
    const location *each[FERRY_MAX_PARAMETERS];
    reach of_all;
} input_list;

/* A plain value may be a pointer, or a struct with some. A number that only looks like one costs
 * some speed, and no more. */
static bool may_point_into(const device_record *device, const char *value, size_t bytes,
                           const input_list *inputs)
{
    uintptr_t word;
    for (size_t at = 0; at + sizeof word <= bytes; at += sizeof word) {
        memcpy(&word, value + at, sizeof word);
        for (int i = 0; is_within(word, inputs->of_all) && i < inputs->count; i++) {
            if (is_within(word, reach_of(device, inputs->each[i])))
                return true;
        }
    }
    return false;
}

static bool may_meet_any(const location *output, const input_list *inputs)
{
    for (int i = 0; output->place.address && i < inputs->count; i++) {
        if (may_meet(output, inputs->each[i]))
            return true;
    }
    return false;
}

static void list_inputs(const device_record *device, const ferry_kernel_ *kernel,
                        const location *locations, input_list *inputs)
{
    inputs->count = 0;
    inputs->of_all = (reach){UINTPTR_MAX, 0};
    for (int i = 0; i < kernel->parameter_count; i++) {
        if (kernel->parameters[i].kind != FERRY_INPUT_KIND_ || !locations[i].place.address)
            continue;
        const reach own = reach_of(device, &locations[i]);
        inputs->each[inputs->count++] = &locations[i];
        if (own.lowest < inputs->of_all.lowest)
            inputs->of_all.lowest = own.lowest;
        if (own.highest > inputs->of_all.highest)
            inputs->of_all.highest = own.highest;
    }
}

/* Small integers, and nearly all reals, are none. */
static bool may_be_an_address(const void *word)
{
    return (uint64_t)(uintptr_t)word >> 32 != 0 && (uint64_t)(uintptr_t)word >> 57 == 0;
}

/* A pointer in a plain value has no known type, so it may lead to others. */
static bool may_hold_a_pointer(const char *value, size_t bytes)
{
    void *word;
    for (size_t at = 0; at + sizeof word <= bytes; at += sizeof word) {
        memcpy(&word, value + at, sizeof word);
        if (may_be_an_address(word))
            return true;
    }
    return false;
}

static bool has_atomics(ferry_module_ *module)
{
    int known = __atomic_load_n(&module->atomics, __ATOMIC_RELAXED);
    if (!known) {
        known = module->source && strstr(module->source, "ferry_atomic_") ? 1 : -1;
        __atomic_store_n(&module->atomics, known, __ATOMIC_RELAXED);
    }
    return known > 0;
}

/* Memory that Ferry did not allocate may be of any kind, and so may what a loaded pointer names. */
static bool may_leave_device_memory(const ferry_kernel_ *kernel, void *const *arguments,
                                    const location *locations)
{
    for (int i = 0; i < kernel->parameter_count; i++) {
        const ferry_parameter_ *parameter = &kernel->parameters[i];
        if (parameter->kind == FERRY_VALUE_KIND_) {
            if (may_hold_a_pointer(arguments[i], parameter->bytes))
                return true;
        } else if (parameter->kind < FERRY_RESULT_KIND_ && locations[i].place.address &&
                   (!locations[i].owner || locations[i].is_shared ||
                    !parameter->leads_to_numbers)) {
            return true;
        }
    }
    return false;
}

/* Results are stored after the loop, so they cannot change what it reads. */
bool ferry_inputs_may_alias(const device_record *device, const ferry_kernel_ *kernel,
                            void *const *arguments, const location *locations)
{
    if (device->abilities.adds_need_device_memory && has_atomics(kernel->module) &&
        may_leave_device_memory(kernel, arguments, locations))
        return true;
    input_list inputs;
    list_inputs(device, kernel, locations, &inputs);
    for (int i = 0; inputs.count > 0 && i < kernel->parameter_count; i++) {
        const ferry_parameter_ *parameter = &kernel->parameters[i];
        if (parameter->kind == FERRY_VALUE_KIND_ &&
            may_point_into(device, arguments[i], parameter->bytes, &inputs))
            return true;
        if ((parameter->kind == FERRY_POINTER_KIND_ || parameter->kind == FERRY_VIEW_KIND_) &&
            may_meet_any(&locations[i], &inputs))
            return true;
    }
    return false;
}
