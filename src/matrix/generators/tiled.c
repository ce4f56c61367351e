#include "matrix/generators/tiled.h"

#include "matrix/generators/families.h"
#include "matrix/generators/generate.h"
#include "matrix/split.h"
#include "matrix/text/input.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char prefix[] = "gen:tiled";
enum { COUPLED_PERCENT = 3 };

typedef struct {
    ferry_matrix tile;
    int32_t count;
} tiling;

bool ferry_is_tiled(const char *name)
{
    const size_t length = strlen(prefix);
    return strncmp(name, prefix, length) == 0 && (!name[length] || name[length] == ':');
}

/* The column of a row's entry in a neighbouring tile, or -1 if it has none. */
static int32_t coupled_column(const tiling *tiles, int32_t row)
{
    const int32_t own = row / (int32_t)tiles->tile.rows, width = (int32_t)tiles->tile.cols;
    uint64_t stream = ferry_draw_stream(FERRY_DRAW_LINK, row);
    if (tiles->count == 1 || width == 0 || ferry_draw_below(&stream, 100) >= COUPLED_PERCENT)
        return -1;
    bool is_before = own == tiles->count - 1 || (own > 0 && ferry_draw_below(&stream, 2));
    return (is_before ? own - 1 : own + 1) * width + ferry_draw_below(&stream, width);
}

static int32_t list_tiled_row(const void *context, int32_t row, int32_t *columns)
{
    const tiling *tiles = context;
    const ferry_matrix *tile = &tiles->tile;
    const int64_t *offsets = tile->row_offsets + row % tile->rows;
    const int32_t shift = (int32_t)(row / tile->rows * tile->cols),
                  coupled = coupled_column(tiles, row);
    if (columns) {
        if (coupled >= 0 && coupled < shift)
            *columns++ = coupled;
        for (int64_t i = offsets[0]; i < offsets[1]; i++)
            *columns++ = shift + tile->columns[i];
        if (coupled >= shift)
            *columns = coupled;
    }
    return (int32_t)(offsets[1] - offsets[0]) + (coupled >= 0);
}

static void set_values(const tiling *tiles, const ferry_matrix_part *part)
{
    const ferry_matrix *tile = &tiles->tile, *matrix = &part->own;
    const int parts = ferry_value_parts(tile->is_complex);
#pragma omp parallel for schedule(static)
    for (ferry_index own = 0; own < matrix->rows; own++) {
        const int32_t row = (int32_t)(part->first_row + own), coupled = coupled_column(tiles, row);
        const double *next = tile->values + parts * tile->row_offsets[row % tile->rows];
        for (int64_t i = matrix->row_offsets[own]; i < matrix->row_offsets[own + 1]; i++) {
            const bool is_coupling = matrix->columns[i] == coupled;
            for (int k = 0; k < parts; k++)
                matrix->values[parts * i + k] = is_coupling ? 0 : *next++;
            if (is_coupling)
                matrix->values[parts * i] = 0.5 + ferry_draw_real(FERRY_DRAW_VALUE, row, coupled);
        }
    }
}

/* Without the coupling, which is spread evenly. */
static int64_t entries_before(const ferry_matrix *tile, ferry_index row)
{
    return row ? row / tile->rows * tile->entries + tile->row_offsets[row % tile->rows] : 0;
}

static ferry_index first_row_of_part(const tiling *tiles, int number, int count)
{
    const ferry_matrix whole = {.rows = tiles->count * tiles->tile.rows,
                                .entries = tiles->count * tiles->tile.entries};
    ferry_index low = 0, high = whole.rows;
    while (low < high) {
        ferry_index middle = (low + high) / 2;
        if (ferry_reaches_part(&whole, middle, entries_before(&tiles->tile, middle), number, count))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static ferry_status repeat_tile(const tiling *tiles, const ferry_matrix_read_options *options,
                                ferry_matrix_part *part)
{
    const ferry_matrix *tile = &tiles->tile;
    if (tiles->count * tile->rows > INT32_MAX || tiles->count * tile->cols > INT32_MAX)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%d tiles of %lld by %lld exceed %d rows or columns", tiles->count,
                          (long long)tile->rows, (long long)tile->cols, INT32_MAX);
    const ferry_index first = first_row_of_part(tiles, part->number, part->count),
                      end = first_row_of_part(tiles, part->number + 1, part->count);
    part->first_row = first;
    part->all_rows = tiles->count * tile->rows;
    const ferry_matrix sizes = {.rows = end - first,
                                .cols = tiles->count * tile->cols,
                                .entries = entries_before(tile, end) - entries_before(tile, first),
                                .is_complex = tile->is_complex};
    const ferry_pattern_request request = {
        .first_row = first, .options = options, .table_bytes = ferry_generated_bytes(tile)};
    FERRY_TRY(ferry_check_matrix_memory(
        options, ferry_generated_bytes(&sizes) + request.table_bytes, &sizes));
    FERRY_TRY(ferry_matrix_allocate_rows(&part->own, sizes.rows, sizes.cols));
    part->own.is_complex = tile->is_complex;
    FERRY_TRY(ferry_listed_pattern(list_tiled_row, tiles, &request, &part->own));
    set_values(tiles, part);
    return FERRY_OK;
}

static ferry_status tile_part(const char *text, ferry_file_reader *read_file,
                              const ferry_matrix_read_options *options, ferry_matrix_part *part)
{
    char *ending = NULL;
    long count = *text && isdigit((unsigned char)text[1]) ? strtol(text + 1, &ending, 10) : 0;
    if (count < 1 || count > INT32_MAX || *ending != ':' || !ending[1])
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "write gen:tiled:COUNT:FILE, where COUNT is a whole number from 1 to %d",
                          INT32_MAX);
    const char *path = ending + 1;
    if (ferry_is_generator(path) || strcmp(path, "-") == 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "only a file can be tiled; save the matrix to one");
    if (part->count > 1 && !ferry_input_is_rereadable(path))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "only a regular file can be tiled in parts; save the matrix to one");

    ferry_matrix_part whole = {.count = 1};
    ferry_status status = read_file(path, options, &whole);
    if (status == FERRY_OK)
        status = repeat_tile(&(tiling){whole.own, (int32_t)count}, options, part);
    ferry_matrix_free(&whole.own);
    return status;
}

ferry_status ferry_tile_part(const char *name, ferry_file_reader *read_file,
                             const ferry_matrix_read_options *options, ferry_matrix_part *part)
{
    ferry_status status = tile_part(name + strlen(prefix), read_file, options, part);
    return status == FERRY_OK ? FERRY_OK : ferry_fail(status, "%s: %s", name, ferry_error());
}
