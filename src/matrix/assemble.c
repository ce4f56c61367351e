/* A stable counting sort by row, so input ordered by row or by column leaves every row ordered.
 * Each thread owns a range of rows and picks its entries from the whole list, in order. That takes
 * no atomics and no table for each thread. It skips the tiles that hold none of its rows. */
#include "matrix/matrix.h"
#include "matrix/triplets.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { TILE_ENTRIES = 2048 };

typedef struct {
    int32_t first, last;
} row_range;

typedef struct {
    ferry_triplets triplets;
    ferry_index tile_count;
    row_range *tile_rows; /* with those of the mirror images */
} tiled_triplets;

static int tile_length(const ferry_triplets *triplets, ferry_index tile)
{
    ferry_index rest = triplets->count - tile * TILE_ENTRIES;
    return rest < TILE_ENTRIES ? (int)rest : TILE_ENTRIES;
}

static row_range widened(row_range range, const int32_t *rows, int count)
{
    for (int i = 0; i < count; i++) {
        range.first = rows[i] < range.first ? rows[i] : range.first;
        range.last = rows[i] > range.last ? rows[i] : range.last;
    }
    return range;
}

static void measure_tiles(const tiled_triplets *tiled, int threads)
{
    const ferry_triplets *triplets = &tiled->triplets;
#pragma omp parallel for num_threads(threads)
    for (ferry_index tile = 0; tile < tiled->tile_count; tile++) {
        int length = tile_length(triplets, tile);
        row_range range = {INT32_MAX, 0};
        range = widened(range, triplets->row_of + tile * TILE_ENTRIES, length);
        if (triplets->symmetry != FERRY_GENERAL)
            range = widened(range, triplets->column_of + tile * TILE_ENTRIES, length);
        tiled->tile_rows[tile] = range;
    }
}

static bool holds(row_range range, int32_t row)
{
    return (row >= range.first) & (row <= range.last);
}

static bool holds_tile(row_range owned, const tiled_triplets *tiled, ferry_index tile)
{
    return holds(owned, tiled->tile_rows[tile].first) && holds(owned, tiled->tile_rows[tile].last);
}

/* Lists the tile's entries that land in `owned`: 2i for the i-th, and 2i + 1 for its mirror image.
 * Without branches, which would be unpredictable. */
static int pick(const tiled_triplets *tiled, ferry_index tile, row_range owned, uint16_t *picked)
{
    if (tiled->tile_rows[tile].last < owned.first || tiled->tile_rows[tile].first > owned.last)
        return 0;
    const int32_t *rows = tiled->triplets.row_of + tile * TILE_ENTRIES;
    const int32_t *columns = tiled->triplets.column_of + tile * TILE_ENTRIES;
    bool mirrored = tiled->triplets.symmetry != FERRY_GENERAL;
    int count = 0, length = tile_length(&tiled->triplets, tile);
    for (int i = 0; i < length; i++) {
        picked[count] = (uint16_t)(2 * i);
        count += holds(owned, rows[i]);
        if (mirrored) {
            picked[count] = (uint16_t)(2 * i + 1);
            count += holds(owned, columns[i]) & (columns[i] != rows[i]);
        }
    }
    return count;
}

/* For the i-th entry, or its mirror image. */
typedef void entry_visitor(const ferry_triplets *triplets, ferry_index i, bool is_image,
                           const ferry_matrix *matrix);

/* Visits what lands in `owned`, in order. Inlined, so that the visitor is too. */
__attribute__((always_inline)) static inline void visit_entries(const tiled_triplets *tiled,
                                                                row_range owned,
                                                                entry_visitor *visit,
                                                                ferry_matrix matrix)
{
    const ferry_triplets triplets = tiled->triplets;
    uint16_t picked[2 * TILE_ENTRIES];
    for (ferry_index tile = 0; tile < tiled->tile_count; tile++) {
        ferry_index first = tile * TILE_ENTRIES, end = first + tile_length(&triplets, tile);
        if (!holds_tile(owned, tiled, tile)) {
            for (int k = 0, count = pick(tiled, tile, owned, picked); k < count; k++)
                visit(&triplets, first + picked[k] / 2, picked[k] % 2, &matrix);
            continue;
        }
        for (ferry_index i = first; i < end; i++) {
            visit(&triplets, i, false, &matrix);
            if (ferry_has_image(&triplets, i))
                visit(&triplets, i, true, &matrix);
        }
    }
}

static inline void count_entry(const ferry_triplets *triplets, ferry_index i, bool is_image,
                               const ferry_matrix *matrix)
{
    matrix->row_offsets[(is_image ? triplets->column_of : triplets->row_of)[i] + 1]++;
}

/* Each offset so advances to the start of the next row. */
static inline void place_entry(const ferry_triplets *triplets, ferry_index i, bool is_image,
                               const ferry_matrix *matrix)
{
    int64_t place = matrix->row_offsets[(is_image ? triplets->column_of : triplets->row_of)[i]]++;
    matrix->columns[place] = (is_image ? triplets->row_of : triplets->column_of)[i];
    if (!triplets->is_pattern)
        ferry_store_value(triplets, i, is_image, matrix->values, place);
}

/* The first row of a share, when the shares hold about as many entries each. */
static int32_t first_row_of_share(const ferry_matrix *matrix, int share, int shares)
{
    return (int32_t)ferry_first_row_from(matrix, matrix->entries * share / shares);
}

static void place_all_entries(const tiled_triplets *tiled, int threads, ferry_matrix *matrix)
{
#pragma omp parallel num_threads(threads)
    {
        int share = omp_get_thread_num(), shares = omp_get_num_threads();
        row_range owned = {first_row_of_share(matrix, share, shares),
                           first_row_of_share(matrix, share + 1, shares) - 1};
#pragma omp barrier
        visit_entries(tiled, owned, place_entry, *matrix);
    }
    memmove(matrix->row_offsets + 1, matrix->row_offsets, (size_t)matrix->rows * sizeof(int64_t));
    matrix->row_offsets[0] = 0;
}

static bool is_ordered_by_row(const ferry_triplets *triplets, int threads)
{
    const int32_t *rows = triplets->row_of;
    int descents = 0;
#pragma omp parallel for reduction(| : descents) num_threads(threads)
    for (ferry_index i = 1; i < triplets->count; i++)
        descents |= rows[i] < rows[i - 1];
    return !descents;
}

static ferry_status distribute(ferry_triplets *triplets, const tiled_triplets *tiled,
                               ferry_matrix *matrix)
{
    int threads = ferry_threads_for(triplets->count);
    FERRY_TRY(ferry_matrix_allocate_rows(matrix, triplets->rows, triplets->cols));
    matrix->is_complex = triplets->is_complex;
    measure_tiles(tiled, threads);
#pragma omp parallel for num_threads(threads)
    for (int share = 0; share < threads; share++) {
        row_range owned = {(int32_t)(matrix->rows * share / threads),
                           (int32_t)(matrix->rows * (share + 1) / threads - 1)};
        visit_entries(tiled, owned, count_entry, *matrix);
    }
    ferry_matrix_sum_lengths(matrix);

    if (triplets->symmetry == FERRY_GENERAL && is_ordered_by_row(triplets, threads)) {
        matrix->columns = triplets->column_of;
        matrix->values = triplets->values;
        triplets->column_of = NULL;
        triplets->values = NULL;
        return FERRY_OK;
    }
    FERRY_TRY(ferry_matrix_allocate_entries(matrix));
    place_all_entries(tiled, threads, matrix);
    return FERRY_OK;
}

/* One sweep, where placing each 1 with its column would scatter the stores. */
static ferry_status fill_with_ones(ferry_matrix *matrix)
{
    ferry_index entries = matrix->row_offsets[matrix->rows];
    double *values = ferry_resize_array(matrix->values, entries, sizeof *values);
    if (!values)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory for %lld entries", (long long)entries);
    matrix->values = values;
#pragma omp parallel for num_threads(ferry_threads_for(entries))
    for (ferry_index i = 0; i < entries; i++)
        values[i] = 1;
    return FERRY_OK;
}

ferry_status ferry_triplets_assemble(ferry_triplets *triplets, ferry_matrix *matrix)
{
    *matrix = (ferry_matrix){0};
    tiled_triplets tiled = {*triplets, (triplets->count + TILE_ENTRIES - 1) / TILE_ENTRIES, NULL};
    tiled.tile_rows = ferry_resize_array(NULL, tiled.tile_count, sizeof *tiled.tile_rows);
    ferry_status status = tiled.tile_rows ? distribute(triplets, &tiled, matrix)
                                          : ferry_fail(FERRY_ERROR_MEMORY, "out of memory");
    free(tiled.tile_rows);
    free(triplets->values);
    triplets->values = NULL;
    if (!triplets->keeps_positions)
        ferry_triplets_free(triplets);
    if (status == FERRY_OK && triplets->is_pattern)
        status = fill_with_ones(matrix);
    if (status == FERRY_OK)
        status = ferry_matrix_sort_rows(matrix);
    if (status != FERRY_OK)
        ferry_matrix_free(matrix);
    return status;
}
