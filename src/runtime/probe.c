#include "runtime/probe.h"

#include "runtime/contract.h"

#include <stdio.h>
#include <string.h>

static _Thread_local backend_record *being_probed;

static void write_identity(device_record *record)
{
    const ferry_device *device = &record->found.traits;
    snprintf(record->identity, sizeof record->identity, "%s, %.128s, %.64s, %d unit%s",
             device->backend, device->model, device->target, device->compute_units,
             device->compute_units == 1 ? "" : "s");
    for (char *letter = record->identity; (letter = strpbrk(letter, "|\t\r\n"));)
        *letter = ' ';
}

static void write_uuid(device_record *record, card_uuid uuid)
{
    if (!memcmp(&uuid, &(card_uuid){{0}}, sizeof uuid))
        return;
    char *next = record->uuid;
    for (size_t k = 0; k < sizeof uuid.bytes; k++)
        next += snprintf(next, sizeof "-ff", "%s%02x", k >= 4 && k <= 10 && k % 2 == 0 ? "-" : "",
                         uuid.bytes[k]);
}

ferry_status ferry_add_able_device(const ferry_backend *table, const ferry_backend_device *found,
                                   device_abilities abilities)
{
    backend_record *backend = being_probed;
    if (!backend || backend->table != table || !found)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "call ferry_add_device from a probe, with its own table and a device");
    FERRY_TRY(ferry_check_description(table, found));
    if (backend->next_number == MAX_DEVICES)
        return FERRY_OK;
    /* Static, since a probe runs once, and a lack of memory would lose the device for good. */
    static device_record records[MAX_DEVICES_IN_ALL];
    static int record_count;
    if (record_count == MAX_DEVICES_IN_ALL)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED, "there are more than %d devices in all",
                          MAX_DEVICES_IN_ALL);
    device_record *device = &records[record_count];
    device->index = record_count++;
    device->number = backend->next_number++;
    if (device->number == 0)
        snprintf(device->name, sizeof device->name, "%s", table->name);
    else
        snprintf(device->name, sizeof device->name, "%s:%d", table->name, device->number);
    device->found = *found;
    if (found->blocks_per_unit == 0)
        device->found.blocks_per_unit = 1;
    device->found.traits.name = device->name;
    device->found.traits.backend = table->name;
    write_identity(device);
    write_uuid(device, abilities.uuid);
    device->backend = &backend->complete;
    device->abilities = abilities;
    device->is_from_plugin = backend->path != NULL;
    backend->devices[backend->device_count++] = device;
    return FERRY_OK;
}

ferry_status ferry_add_device(const ferry_backend *table, const ferry_backend_device *found)
{
    return ferry_add_able_device(table, found, (device_abilities){0});
}

ferry_status ferry_pass_over_device(const ferry_backend *table, const char *model)
{
    backend_record *backend = being_probed;
    if (!*backend->reason)
        snprintf(backend->reason, sizeof backend->reason, "%s:%d (%.64s) cannot be used: %.880s",
                 table->name, backend->next_number, model, ferry_error());
    if (backend->next_number < MAX_DEVICES)
        backend->next_number++;
    return FERRY_OK;
}

void ferry_probe(backend_record *backend)
{
    backend->probe_has_begun = true;
    backend->complete = ferry_complete_table(backend->table);
    being_probed = backend;
    bool failed = ferry_check_table(backend->table) || backend->table->probe();
    being_probed = NULL;
    if (failed || backend->next_number == 0)
        snprintf(backend->reason, sizeof backend->reason, "%.1000s",
                 failed && *ferry_error() ? ferry_error() : "its probe added no device");
}
