/* A kernel's tiles as lines of the tuning file. */
#ifndef FERRY_RUNTIME_TUNING_SHAPE_RECORDS_H
#define FERRY_RUNTIME_TUNING_SHAPE_RECORDS_H

#include "runtime/tiles.h"

/* The launches that share their tiles. */
typedef struct {
    const device_record *device;
    int rank;
    ferry_index size_class, row_class;
    char name[256];
} shape_key;

void ferry_name_shape_key(shape_key *key, const ferry_kernel_ *kernel);

/* False unless the file has tiles that the device can run. */
bool ferry_find_stored_tiles(const shape_key *key, tile_shape *tiles);

/* `tiles` is NULL where nothing beat the default. */
ferry_status ferry_store_tiles(const shape_key *key, const tile_shape *tiles);

#endif
