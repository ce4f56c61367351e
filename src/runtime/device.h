/* The runtime's record of a device. */
#ifndef FERRY_RUNTIME_DEVICE_H
#define FERRY_RUNTIME_DEVICE_H

#include "runtime/backend.h"

enum { MAX_DEVICES = 64 /* of one backend */, MAX_DEVICES_IN_ALL = 8 * MAX_DEVICES };

typedef struct {
    ferry_backend_device found; /* first, so that a ferry_device's address is the record's */
    const ferry_backend *backend;
    device_abilities abilities;
    int number; /* among its backend's */
    int index;  /* among all */
    bool is_from_plugin;
    char name[32], uuid[40];
    char identity[256]; /* what tuned values are stored under, the same for devices of one kind */
} device_record;

static inline const device_record *record_of(const ferry_device *device)
{
    return (const device_record *)device;
}

#endif
