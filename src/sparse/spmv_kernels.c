#include "sparse/spmv_kernels.h"

FERRY_FUNCTION void update(FERRY_GLOBAL double *y, double alpha, double sum, double beta)
{
    *y = beta == 0 ? alpha * sum : alpha * sum + beta * *y;
}

FERRY_KERNEL(ferry_spmv_runs, (FERRY_IN(int32_t), first_rows), (FERRY_IN(int64_t), offsets),
             (FERRY_IN(int32_t), columns), (FERRY_IN(double), values), (double, alpha),
             (FERRY_IN(double), x), (double, beta), (FERRY_INOUT(double), y))
{
    FERRY_TEAMS(run) {
        FERRY_TEAM_FOR(row, first_rows[run], first_rows[run + 1]) {
            /* Two sums, so that one addition need not wait for the last. */
            double even = 0, odd = 0;
            ferry_index k = offsets[row], end = offsets[row + 1];
            for (; k + 1 < end; k += 2) {
                even += values[k] * x[columns[k]];
                odd += values[k + 1] * x[columns[k + 1]];
            }
            if (k < end)
                even += values[k] * x[columns[k]];
            update(y + row, alpha, even + odd, beta);
        }
    }
}

/* Lanes take neighbouring entries whatever their rows, and start all loads before using any. */
FERRY_FUNCTION void multiply_entries(FERRY_CONTEXT, int entries,
                                     FERRY_GLOBAL const int32_t *columns,
                                     FERRY_GLOBAL const double *values,
                                     FERRY_GLOBAL const double *x, FERRY_LOCAL double *products)
{
    enum { DEPTH = TILE_ENTRIES / TILE_LANES };
    FERRY_NO_BARRIERS;
    FERRY_LANES(lane) {
        int32_t column[DEPTH];
        double value[DEPTH];
        FERRY_UNROLL
        for (int d = 0; d < DEPTH; d++) {
            int k = d * TILE_LANES + (int)lane;
            column[d] = k < entries ? FERRY_LOAD_STREAMING(int32_t, columns + k) : -1;
            value[d] = k < entries ? FERRY_LOAD_STREAMING(double, values + k) : 0;
        }
        FERRY_UNROLL
        for (int d = 0; d < DEPTH; d++)
            products[d * TILE_LANES + lane] = column[d] < 0 ? 0 : value[d] * x[column[d]];
    }
}

/* Adds up those of the tile's rows whose length is within the bounds. */
FERRY_FUNCTION void add_rows(FERRY_CONTEXT, int rows, int width, int shortest, int longest,
                             FERRY_LOCAL const uint16_t *starts, FERRY_LOCAL const double *products,
                             double alpha, double beta, FERRY_GLOBAL double *y)
{
    FERRY_NO_BARRIERS;
    FERRY_GROUPS(row, 0, rows, width) {
        int begin = starts[row], end = starts[row + 1];
        if (end - begin < shortest || end - begin > longest)
            continue;
        double sum = 0;
        FERRY_GROUP_REDUCE(k, begin, end, FERRY_SUM(double, sum))
            sum += products[k];
        FERRY_GROUP_SINGLE update(y + row, alpha, sum, beta);
    }
}

FERRY_SIZED_KERNEL(ferry_spmv_tiles, TILE_LANES, (FERRY_IN(spmv_tile), tiles),
                   (FERRY_IN(uint16_t), starts), (FERRY_IN(int32_t), columns),
                   (FERRY_IN(double), values), (double, alpha), (FERRY_IN(double), x),
                   (double, beta), (FERRY_INOUT(double), y), (FERRY_OUT(double), piece_sums))
{
    FERRY_SCRATCH(double, products, TILE_ENTRIES);
    FERRY_SCRATCH(uint16_t, row_starts, TILE_ROWS + 1);
    FERRY_TEAMS(t) {
        FERRY_NO_BARRIERS;
        const spmv_tile tile = tiles[t];
        multiply_entries(ferry_context, tile.entries, columns + tile.first_entry,
                         values + tile.first_entry, x, products);
        FERRY_TEAM_FOR(row, 0, tile.rows + 1)
            row_starts[row] = row < tile.rows ? starts[tile.first_row + row] : tile.entries;
        FERRY_BARRIER();

        FERRY_GLOBAL double *tile_y = y + tile.first_row;
        add_rows(ferry_context, tile.rows, tile.row_lanes, 0, LONG_ROW_ENTRIES, row_starts,
                 products, alpha, beta, tile_y);
        if (tile.has_long_rows)
            add_rows(ferry_context, tile.rows, 32, LONG_ROW_ENTRIES + 1, TILE_ENTRIES, row_starts,
                     products, alpha, beta, tile_y);
        FERRY_GROUPS(piece, tile.piece, tile.piece < 0 ? tile.piece : tile.piece + 1, 32) {
            double sum = 0;
            FERRY_GROUP_REDUCE(k, 0, tile.entries, FERRY_SUM(double, sum))
                sum += products[k];
            FERRY_GROUP_SINGLE piece_sums[piece] = sum;
        }
    }
}

FERRY_KERNEL(ferry_spmv_join_pieces, (FERRY_IN(spmv_cut_row), cut_rows),
             (FERRY_IN(double), piece_sums), (double, alpha), (double, beta),
             (FERRY_INOUT(double), y))
{
    FERRY_TEAMS(t) {
        double sum = 0;
        FERRY_TEAM_REDUCE(piece, cut_rows[t].first_piece, cut_rows[t].end_piece,
                          FERRY_SUM(double, sum))
            sum += piece_sums[piece];
        FERRY_SINGLE update(y + cut_rows[t].row, alpha, sum, beta);
    }
}
