/* The matrix serves as the index: each of its entries notes the sides that the file gave it on. */
#include "matrix/formats/mirrored_pair.h"

#include <stdlib.h>

enum { BELOW = 1, ABOVE = 2 };

typedef struct {
    const ferry_matrix_part *part;
    uint8_t *sides;
    ferry_index entries_seen;
    bool has_stopped;
    ferry_mirrored_pair *pair;
} pair_search;

static int compare_columns(const void *first, const void *second)
{
    int32_t a = *(const int32_t *)first, b = *(const int32_t *)second;
    return (a > b) - (a < b);
}

/* NULL for another part's entry. */
static uint8_t *sides_of(const pair_search *search, int32_t row, int32_t column)
{
    const ferry_matrix *own = &search->part->own;
    ferry_index own_row = row - search->part->first_row;
    if (own_row < 0 || own_row >= own->rows)
        return NULL;
    const int64_t *offsets = own->row_offsets + own_row;
    const int32_t *found =
        bsearch(&column, own->columns + offsets[0], (size_t)(offsets[1] - offsets[0]),
                sizeof column, compare_columns);
    return found ? search->sides + (found - own->columns) : NULL;
}

/* Only a failure ends a replay early. */
static ferry_status stop(pair_search *search)
{
    search->has_stopped = true;
    return ferry_fail(FERRY_ERROR_FILE, "the file holds both triangles");
}

static ferry_status find_later(void *context, ferry_triplets *block)
{
    pair_search *search = context;
    for (ferry_index i = 0; i < block->count; i++, search->entries_seen++) {
        int32_t row = block->row_of[i], column = block->column_of[i];
        bool is_below = row > column;
        uint8_t *sides = sides_of(search, is_below ? row : column, is_below ? column : row);
        if (!sides)
            continue;
        *sides |= is_below ? BELOW : ABOVE;
        if (*sides == (BELOW | ABOVE)) {
            *search->pair = (ferry_mirrored_pair){
                .is_found = true, .later = search->entries_seen, .row = row, .column = column};
            return stop(search);
        }
    }
    return FERRY_OK;
}

static ferry_status find_earlier(void *context, ferry_triplets *block)
{
    pair_search *search = context;
    ferry_mirrored_pair *pair = search->pair;
    for (ferry_index i = 0; i < block->count; i++, pair->earlier++)
        if (block->row_of[i] == pair->column && block->column_of[i] == pair->row)
            return stop(search);
    return FERRY_OK;
}

ferry_status ferry_find_mirrored_pair(const ferry_matrix_part *part, ferry_entry_replay *replay,
                                      void *context, ferry_mirrored_pair *pair)
{
    *pair = (ferry_mirrored_pair){0};
    pair_search search = {part, calloc((size_t)part->own.entries + 1, 1), .pair = pair};
    if (!search.sides)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory for comparing the two triangles");
    ferry_status status = replay(context, &(ferry_block_visitor){find_later, &search});
    free(search.sides);
    if (!pair->is_found)
        return status;
    search.has_stopped = false;
    status = replay(context, &(ferry_block_visitor){find_earlier, &search});
    return search.has_stopped ? FERRY_OK : status;
}
