/* A deep copy of the tables in device memory. */
#ifndef UPLOAD_H
#define UPLOAD_H

#include "tables.h"

#include <ferry/ferry.h>

typedef struct {
    tables data; /* for kernels: the host must not follow its pointers */
    void **allocations;
    int allocation_count;
} device_tables;

/* Free `*device` afterwards, even if this fails. */
ferry_status upload_tables(ferry_queue *queue, tables host, device_tables *device);
void free_device_tables(ferry_queue *queue, device_tables device);

#endif
