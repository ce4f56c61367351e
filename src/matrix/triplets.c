#include "matrix/triplets.h"

#include "matrix/matrix.h"

#include <stdlib.h>
#include <string.h>

static size_t value_bytes(const ferry_triplets *triplets)
{
    int parts = triplets->is_pattern ? 0 : ferry_value_parts(triplets->is_complex);
    return (size_t)parts * sizeof *triplets->values;
}

double ferry_triplets_peak_bytes(const ferry_triplets *triplets, ferry_index count)
{
    double entries = (double)count * (triplets->symmetry == FERRY_GENERAL ? 1 : 2);
    double imaginary_parts = triplets->is_complex ? entries : 0;
    return (double)count * (double)(2 * sizeof(int32_t) + value_bytes(triplets)) +
           ferry_matrix_bytes((double)triplets->rows, entries) + imaginary_parts * sizeof(double);
}

ferry_status ferry_triplets_reserve(ferry_triplets *triplets, ferry_index needed, ferry_index most)
{
    ferry_list lists[] = {
        {sizeof(int32_t), triplets->row_of, .capacity = triplets->capacity},
        {sizeof(int32_t), triplets->column_of, .capacity = triplets->capacity},
        {value_bytes(triplets), triplets->values, .capacity = triplets->capacity}};
    ferry_status status = FERRY_OK;
    int last = triplets->is_pattern ? 1 : 2;
    for (int i = 0; i <= last && status == FERRY_OK; i++)
        status = ferry_list_reserve(&lists[i], needed, most);
    triplets->row_of = lists[0].items;
    triplets->column_of = lists[1].items;
    triplets->values = lists[2].items;
    triplets->capacity = lists[last].capacity;
    return status;
}

void ferry_triplets_copy(const ferry_triplets *to, ferry_index place, const ferry_triplets *from)
{
    size_t count = (size_t)from->count;
    if (count == 0)
        return;
    memcpy(to->row_of + place, from->row_of, count * sizeof *to->row_of);
    memcpy(to->column_of + place, from->column_of, count * sizeof *to->column_of);
    if (!from->is_pattern)
        memcpy(to->values + ferry_value_parts(to->is_complex) * place, from->values,
               count * value_bytes(from));
}

bool ferry_triplets_pick(ferry_triplets *to, ferry_index first_row, const ferry_triplets *from)
{
    for (ferry_index i = 0; i < from->count; i++) {
        for (int is_image = 0; is_image <= ferry_has_image(from, i); is_image++) {
            ferry_index row = (is_image ? from->column_of : from->row_of)[i] - first_row;
            if (row < 0 || row >= to->rows)
                continue;
            if (to->count == to->capacity)
                return false;
            to->row_of[to->count] = (int32_t)row;
            to->column_of[to->count] = (is_image ? from->row_of : from->column_of)[i];
            if (!from->is_pattern)
                ferry_store_value(from, i, is_image, to->values, to->count);
            to->count++;
        }
    }
    return true;
}

void ferry_triplets_free(ferry_triplets *triplets)
{
    free(triplets->row_of);
    free(triplets->column_of);
    free(triplets->values);
    triplets->row_of = triplets->column_of = NULL;
    triplets->values = NULL;
    triplets->count = triplets->capacity = 0;
}
