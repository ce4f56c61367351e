#include "runtime/aliasing.h"

#include <string.h>

/* Nothing says which elements a kernel touches, so any two pointers into one allocation may meet.
 * So may any two into memory that Ferry did not allocate. */
static bool may_meet(const location *a, const location *b)
{
    if (!a->place.address || !b->place.address || a->owner != b->owner)
        return false;
    return !a->owner || (uintptr_t)a->place.address - a->place.offset ==
                            (uintptr_t)b->place.address - b->place.offset;
}

/* A plain value may be a pointer, or a struct with some. A number that only looks like one costs
 * some speed, and no more. */
static bool may_point_into(const device_record *device, const char *value, size_t bytes,
                           const location *input)
{
    uintptr_t address = (uintptr_t)input->place.address, word;
    size_t below = input->owner ? input->place.offset : device->found.traits.memory_bytes;
    size_t above = input->owner ? input->bytes_left : below;
    for (size_t at = 0; address && at + sizeof word <= bytes; at += sizeof word) {
        memcpy(&word, value + at, sizeof word);
        if (word < address ? address - word <= below : word - address <= above)
            return true;
    }
    return false;
}

/* Results are stored after the loop, so they cannot change what it reads. */
static bool may_be_written(const device_record *device, const ferry_kernel_ *kernel,
                           void *const *arguments, const location *locations, const location *input)
{
    for (int i = 0; i < kernel->parameter_count; i++) {
        const ferry_parameter_ *parameter = &kernel->parameters[i];
        if (parameter->kind == FERRY_VALUE_KIND_ &&
            may_point_into(device, arguments[i], parameter->bytes, input))
            return true;
        if ((parameter->kind == FERRY_POINTER_KIND_ || parameter->kind == FERRY_VIEW_KIND_) &&
            may_meet(&locations[i], input))
            return true;
    }
    return false;
}

bool ferry_inputs_may_alias(const device_record *device, const ferry_kernel_ *kernel,
                            void *const *arguments, const location *locations)
{
    for (int i = 0; i < kernel->parameter_count; i++) {
        if (kernel->parameters[i].kind == FERRY_INPUT_KIND_ &&
            may_be_written(device, kernel, arguments, locations, &locations[i]))
            return true;
    }
    return false;
}
