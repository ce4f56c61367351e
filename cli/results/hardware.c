#include "hardware.h"

#include <string.h>

static bool have_same_backend(const saved_device *a, const saved_device *b)
{
    size_t length = strcspn(a->name, ":");
    return length == strcspn(b->name, ":") && !strncmp(a->name, b->name, length);
}

/* All CPU devices are the host. A card without a UUID is taken for the first of its model that its
 * own backend has not yet claimed. */
static bool is_hardware_of(const saved_device *first, const saved_device *later)
{
    if (!strcmp(first->device_class, "cpu") || !strcmp(later->device_class, "cpu"))
        return !strcmp(first->device_class, later->device_class);
    if (*first->uuid && *later->uuid)
        return !strcmp(first->uuid, later->uuid);
    if (!*first->model || strcmp(first->model, later->model) != 0)
        return false;
    for (const saved_device *each = first; each < later; each++)
        if (each->hardware == first && have_same_backend(each, later))
            return false;
    return true;
}

void find_hardware(saved_document *d)
{
    for (saved_device *each = d->devices; each < d->devices + d->device_count; each++) {
        each->hardware = d->devices;
        while (each->hardware < each && (each->hardware->hardware != each->hardware ||
                                         !is_hardware_of(each->hardware, each)))
            each->hardware++;
    }
}
