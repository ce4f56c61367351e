#include "runtime/tuning/shape_records.h"

#include "runtime/grid.h"
#include "runtime/tuning/store.h"

#include <stdio.h>
#include <string.h>

enum { MAX_FIELDS = 2 * FERRY_MAX_RANK + 1 };

typedef struct {
    char tunable[16];
    int *value;
} field;

static int list_fields(const shape_key *key, tile_shape *tiles, field *fields)
{
    const bool has_lanes = ferry_runs_tiles(key->device);
    int count = 0;
    for (int d = 0; has_lanes && d < key->rank; d++) {
        fields[count] = (field){"lanes_0", &tiles->lanes[d]};
        fields[count++].tunable[strlen("lanes_")] = (char)('0' + d);
    }
    for (int d = 0; d < key->rank; d++) {
        fields[count] = (field){"iterations_0", &tiles->depth[d]};
        fields[count++].tunable[strlen("iterations_")] = (char)('0' + d);
    }
    if (has_lanes)
        fields[count++] = (field){"registers", &tiles->registers};
    return count;
}

static tuning_key key_of(const shape_key *key, const field *one)
{
    return (tuning_key){key->device->identity, key->name, one->tunable, key->size_class};
}

void ferry_name_shape_key(shape_key *key, const ferry_kernel_ *kernel)
{
    const char *slash = strrchr(kernel->file, '/');
    char rows[40] = "";
    if (key->rank > 1)
        snprintf(rows, sizeof rows, ", rows of %" PRId64, key->row_class);
    snprintf(key->name, sizeof key->name, "%.140s in %.70s%s", kernel->name,
             slash ? slash + 1 : kernel->file, rows);
    for (char *letter = key->name; (letter = strpbrk(letter, "|\t\r\n"));)
        *letter = '_';
}

static bool is_product_within(const int *factors, int count, int most)
{
    for (int k = 0; k < count; most /= factors[k++]) {
        if (factors[k] < 1 || factors[k] > most)
            return false;
    }
    return true;
}

bool ferry_find_stored_tiles(const shape_key *key, tile_shape *tiles)
{
    *tiles = ferry_single_tile;
    field fields[MAX_FIELDS];
    bool has_any = false;
    for (int k = list_fields(key, tiles, fields) - 1; k >= 0; k--) {
        const tuning_key sought = key_of(key, &fields[k]);
        has_any |= ferry_find_stored(&sought, fields[k].value);
    }
    const int registers = tiles->registers;
    return has_any &&
           is_product_within(tiles->lanes, key->rank, key->device->found.traits.max_team_size) &&
           is_product_within(tiles->depth, key->rank,
                             ferry_runs_tiles(key->device) ? FERRY_MAX_DEPTH_ : INT_MAX) &&
           (!registers || (registers >= FERRY_MIN_REGISTERS_ && registers <= FERRY_MAX_REGISTERS_));
}

ferry_status ferry_store_tiles(const shape_key *key, const tile_shape *tiles)
{
    tile_shape values = tiles ? *tiles : (tile_shape){0};
    field fields[MAX_FIELDS];
    tuning_record records[MAX_FIELDS];
    const int count = list_fields(key, &values, fields);
    for (int k = 0; k < count; k++)
        records[k] =
            (tuning_record){key_of(key, &fields[k]), *fields[k].value != 0, *fields[k].value};
    return ferry_store(records, count, true);
}
