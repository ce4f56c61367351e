/* The kernels that multiply plain compressed rows. Team sizes and widths are powers of two, given
 * at the launch so that one kernel serves every device. Where a kernel takes `teams`, that many
 * teams stride over the work. */
#ifndef FERRY_SPARSE_STRATEGIES_CSR_PRODUCT_H
#define FERRY_SPARSE_STRATEGIES_CSR_PRODUCT_H

#include "sparse/kernel_terms.h"

#define CSR_PRODUCT(T)                                                        \
    (ferry_index, rows), POSITIONS_IN(offsets), (FERRY_IN(int32_t), columns), \
        (FERRY_IN(T), values), (spmv_factors, factors), (FERRY_IN(T), x), (FERRY_INOUT(T), y)

#define CSR_ARGUMENTS(plan, operands)                                                 \
    (plan)->matrix.rows, BOTH_WIDTHS((plan)->matrix.offsets), (plan)->matrix.columns, \
        (plan)->matrix.values, (operands)->factors, (operands)->x, (operands)->y

enum {
    LANE_PRODUCTS = 4, /* the most that a lane puts in scratch at a time */
    LINE_PRODUCTS = 2, /* the same under `line` */
    X_SLOTS = 5        /* the elements of x that a lane of staged `thread-row` holds */
};

typedef struct {
    int32_t first, end;
} row_range;

/* Rows that some teams have to themselves. */
typedef struct {
    row_range rows;
    int32_t teams, width;
} row_share;

typedef struct {
    ferry_index begin, end;
} entry_range;

/* Says of a tile or a piece which row it starts in. `carries` is how many partial sums of that row
 * lie from this one on, at the first of them, and otherwise 0. */
typedef struct {
    int32_t row, carries;
} carry_mark;

#define LANE_ROWS(T) CSR_PRODUCT(T), (int32_t, teams)
#define GROUP_ROWS(T) LANE_ROWS(T), (int32_t, width)
#define WAVE_ROWS(T) GROUP_ROWS(T), (int32_t, wave_width), (FERRY_INOUT(uint32_t), counter)
#define SHARED_ROWS(T) CSR_PRODUCT(T), (row_share, upper), (row_share, lower)
#define LINE_ROWS(T) CSR_PRODUCT(T), (int32_t, team_rows), (int32_t, width)
#define ROUND_ROWS(T) LINE_ROWS(T), (int32_t, round_entries), (FERRY_IN(row_range), ranges)
#define PIECES(T)                                                                         \
    (FERRY_IN(entry_range), pieces), (FERRY_IN(int32_t), columns), (FERRY_IN(T), values), \
        (FERRY_IN(T), x), (FERRY_OUT(T), carries)
#define TILES(T) \
    CSR_PRODUCT(T), (ferry_index, entries), (FERRY_IN(carry_mark), marks), (FERRY_OUT(T), carries)
#define SUMMED_TILES(T) TILES(T), (int32_t, width)
#define SCANNED_TILES(T) TILES(T), (int32_t, teams)
#define CARRIES(T)                                                                                 \
    (ferry_index, count), (int32_t, width), (FERRY_IN(carry_mark), marks), (FERRY_IN(T), carries), \
        (spmv_factors, factors), (FERRY_INOUT(T), y)

DECLARE_TYPED_KERNEL(ferry_spmv_one_lane, CSR_PRODUCT);
DECLARE_TYPED_KERNEL(ferry_spmv_lane_rows, LANE_ROWS);
DECLARE_TYPED_KERNEL(ferry_spmv_staged_rows, CSR_PRODUCT);
DECLARE_TYPED_KERNEL(ferry_spmv_team_rows, LANE_ROWS);
DECLARE_TYPED_KERNEL(ferry_spmv_paired_entries, GROUP_ROWS);
DECLARE_TYPED_KERNEL(ferry_spmv_scratch_fold, GROUP_ROWS);
DECLARE_TYPED_KERNEL(ferry_spmv_shuffle_fold, WAVE_ROWS);
DECLARE_TYPED_KERNEL(ferry_spmv_vector_rows, SHARED_ROWS);
DECLARE_TYPED_KERNEL(ferry_spmv_line_rows, LINE_ROWS);
DECLARE_TYPED_KERNEL(ferry_spmv_rounds, ROUND_ROWS);
DECLARE_TYPED_KERNEL(ferry_spmv_pieces, PIECES);
DECLARE_TYPED_KERNEL(ferry_spmv_summed_tiles, SUMMED_TILES);
DECLARE_TYPED_KERNEL(ferry_spmv_scanned_tiles, SCANNED_TILES);
DECLARE_TYPED_KERNEL(ferry_spmv_add_carries, CARRIES);

/* Over rows. Marks each tile but the first, and gives the most carries of any row. */
FERRY_DECLARE_KERNEL(ferry_spmv_mark_tiles, POSITIONS_IN(offsets), (ferry_index, tile_entries),
                     (FERRY_OUT(carry_mark), marks), (FERRY_RESULT(int64_t), most_carries));

#endif
