/* The strategy for GPUs: every team streams about the same number of entries into scratch, and then
 * adds up the rows there. A row longer than a tile is cut into pieces, joined by a second launch.
 */
#include "sparse/spmv_kernels.h"
#include "sparse/strategy.h"

typedef struct {
    ferry_index tile_count, cut_row_count, piece_count;
    spmv_tile *tiles;
    spmv_cut_row *cut_rows;
    uint16_t *starts;
    double *piece_sums;
} tiling;

static void cut_row(const ferry_matrix *matrix, int32_t row, tiling *host)
{
    int32_t first_piece = (int32_t)host->piece_count;
    int64_t end = matrix->row_offsets[row + 1];
    for (int64_t first = matrix->row_offsets[row]; first < end; first += TILE_ENTRIES) {
        host->tiles[host->tile_count++] = (spmv_tile){
            .first_entry = first,
            .first_row = row,
            .piece = (int32_t)host->piece_count++,
            .entries = (uint16_t)(end - first < TILE_ENTRIES ? end - first : TILE_ENTRIES),
            .row_lanes = 1};
    }
    host->cut_rows[host->cut_row_count++] =
        (spmv_cut_row){row, first_piece, (int32_t)host->piece_count};
}

/* Returns how many rows the tile took. */
static int32_t pack_rows(const ferry_matrix *matrix, int32_t first_row, tiling *host)
{
    const int64_t *offsets = matrix->row_offsets + first_row;
    spmv_tile tile = {
        .first_entry = offsets[0], .first_row = first_row, .piece = -1, .row_lanes = 1};
    while (tile.rows < TILE_ROWS && first_row + tile.rows < matrix->rows &&
           offsets[tile.rows + 1] - offsets[0] <= TILE_ENTRIES) {
        host->starts[first_row + tile.rows] = tile.entries;
        tile.has_long_rows |= offsets[tile.rows + 1] - offsets[tile.rows] > LONG_ROW_ENTRIES;
        tile.entries = (uint16_t)(offsets[++tile.rows] - offsets[0]);
    }
    while (tile.row_lanes < 32 && 2 * tile.row_lanes * tile.rows <= TILE_LANES)
        tile.row_lanes *= 2;
    host->tiles[host->tile_count++] = tile;
    return tile.rows;
}

static ferry_status tile_matrix(ferry_spmv_plan *plan, const ferry_matrix *matrix, tiling *host)
{
    for (int32_t row = 0; row < matrix->rows;) {
        if (matrix->row_offsets[row + 1] - matrix->row_offsets[row] > TILE_ENTRIES)
            cut_row(matrix, row++, host);
        else
            row += pack_rows(matrix, row, host);
    }
    tiling *device = plan->layout;
    *device = *host;
    FERRY_TRY(ferry_spmv_add_array(plan, &device->tiles, host->tiles, host->tile_count,
                                   sizeof *host->tiles));
    FERRY_TRY(ferry_spmv_add_array(plan, &device->cut_rows, host->cut_rows, host->cut_row_count,
                                   sizeof *host->cut_rows));
    FERRY_TRY(ferry_spmv_add_array(plan, &device->starts, host->starts, matrix->rows,
                                   sizeof *host->starts));
    return ferry_spmv_add_array(plan, &device->piece_sums, NULL, host->piece_count, sizeof(double));
}

static ferry_status prepare(ferry_spmv_plan *plan, const ferry_matrix *matrix)
{
    /* A tile that is not full of rows holds, with the two after it, more than a tile's entries. */
    size_t full_tiles = (size_t)matrix->entries / TILE_ENTRIES + 1, rows = (size_t)matrix->rows + 1;
    tiling host = {.tiles = malloc((3 * full_tiles + rows / TILE_ROWS + 1) * sizeof *host.tiles),
                   .cut_rows = malloc(full_tiles * sizeof *host.cut_rows),
                   .starts = calloc(rows, sizeof *host.starts)};
    ferry_status status = host.tiles && host.cut_rows && host.starts
                              ? tile_matrix(plan, matrix, &host)
                              : ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a plan");
    free(host.tiles);
    free(host.cut_rows);
    free(host.starts);
    return status;
}

static ferry_status multiply(const ferry_spmv_plan *plan, double alpha, const double *x,
                             double beta, double *y)
{
    const tiling *layout = plan->layout;
    ferry_shape shape =
        ferry_with_scratch(ferry_teams(layout->tile_count, TILE_LANES), TILE_SCRATCH_BYTES);
    FERRY_TRY(ferry_spmv_tiles(plan->queue, shape, layout->tiles, layout->starts, plan->columns,
                               plan->values, alpha, x, beta, y, layout->piece_sums));
    return ferry_spmv_join_pieces(plan->queue, ferry_teams(layout->cut_row_count, 32),
                                  layout->cut_rows, layout->piece_sums, alpha, beta, y);
}

const spmv_strategy ferry_spmv_entry_tiles = {"entry-tiles", FERRY_GPU, sizeof(tiling), prepare,
                                              multiply};
