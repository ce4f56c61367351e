/* A hash table with open addressing. */
#include "mpi/column_set.h"

#include "matrix/generators/families.h"
#include "mpi/collective.h"

#include <stdlib.h>

struct column_slot {
    int64_t column;
    int32_t place;
    bool is_taken;
};

static ferry_index slot_count(const column_set *set)
{
    return set->slots ? (ferry_index)1 << set->bits : 0;
}

static struct column_slot *slot_for(const column_set *set, int64_t column)
{
    /* One multiplication alone sends columns of some strides to neighbouring slots. */
    uint64_t stream = (uint64_t)column, at = ferry_draw(&stream) >> (64 - set->bits);
    while (set->slots[at].is_taken && set->slots[at].column != column)
        at = (at + 1) & ((UINT64_C(1) << set->bits) - 1);
    return &set->slots[at];
}

static ferry_status grow(column_set *set)
{
    column_set larger = {.bits = set->slots ? set->bits + 1 : 4, .count = set->count};
    FERRY_TRY(HOST_NEW(&larger.slots, (ferry_index)1 << larger.bits));
    for (ferry_index at = 0; at < slot_count(set); at++) {
        if (set->slots[at].is_taken)
            *slot_for(&larger, set->slots[at].column) = set->slots[at];
    }
    free(set->slots);
    *set = larger;
    return FERRY_OK;
}

ferry_status ferry_mpi_add_column(column_set *set, int64_t column)
{
    if (!set->slots || 4 * set->count >= 3 * slot_count(set))
        FERRY_TRY(grow(set));
    struct column_slot *slot = slot_for(set, column);
    set->count += !slot->is_taken;
    *slot = (struct column_slot){.column = column, .is_taken = true};
    if (set->count > INT32_MAX)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                          "its rows need over %d elements of x from other ranks: use more ranks",
                          INT32_MAX);
    return FERRY_OK;
}

static int by_value(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

ferry_status ferry_mpi_sort_columns(column_set *set, int64_t **sorted)
{
    FERRY_TRY(HOST_NEW(sorted, set->count));
    int32_t count = 0;
    for (ferry_index at = 0; at < slot_count(set); at++) {
        if (set->slots[at].is_taken)
            (*sorted)[count++] = set->slots[at].column;
    }
    qsort(*sorted, (size_t)count, sizeof **sorted, by_value);
    for (int32_t place = 0; place < count; place++)
        slot_for(set, (*sorted)[place])->place = place;
    return FERRY_OK;
}

int32_t ferry_mpi_place_of_column(const column_set *set, int64_t column)
{
    return slot_for(set, column)->place;
}
