/* Asks a backend for its devices. */
#ifndef FERRY_RUNTIME_PROBE_H
#define FERRY_RUNTIME_PROBE_H

#include "runtime/device.h"

typedef struct backend_record {
    const ferry_backend *table; /* NULL for a plug-in that was refused */
    ferry_backend complete;
    char *path; /* of a plug-in */
    bool probe_has_begun, probed;
    char reason[1024]; /* why its probe failed, added no device or passed one over, or else empty */
    int device_count, next_number;
    device_record *devices[MAX_DEVICES];
    struct backend_record *next_plugin;
} backend_record;

/* One probe runs at a time. */
void ferry_probe(backend_record *backend);

#endif
