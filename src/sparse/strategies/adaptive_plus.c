/* A pass on the host gathers rows into ranges of similar work, which run as under line-enhance, and
 * cuts long rows into pieces. */
#include "sparse/strategies/layout.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LANES = 512, LANE_SCALARS = 2, RANGE_ENTRIES = 2048, PIECE_ENTRIES = 4096 };

typedef struct {
    row_range *ranges;
    entry_range *pieces;
    carry_mark *marks;
    ferry_index range_count, piece_count, most_pieces;
} tables;

static void close_range(tables *t, ferry_index first, ferry_index end)
{
    if (first < end)
        t->ranges[t->range_count++] = (row_range){(int32_t)first, (int32_t)end};
}

/* The last piece also takes the remainder. */
static void cut_row(tables *t, ferry_index row, ferry_index begin, ferry_index end)
{
    ferry_index count = (end - begin) / PIECE_ENTRIES;
    for (ferry_index k = 0; k < count; k++, begin += PIECE_ENTRIES, t->piece_count++) {
        t->pieces[t->piece_count] =
            (entry_range){begin, k + 1 < count ? begin + PIECE_ENTRIES : end};
        t->marks[t->piece_count] = (carry_mark){(int32_t)row, k == 0 ? (int32_t)count : 0};
    }
    t->most_pieces = greater(t->most_pieces, count);
}

static void analyse(tables *t, const int64_t *offsets, ferry_index rows, ferry_index team_rows)
{
    ferry_index first = 0;
    for (ferry_index row = 0; row < rows; row++) {
        if (offsets[row + 1] - offsets[row] >= PIECE_ENTRIES) {
            close_range(t, first, row);
            cut_row(t, row, offsets[row], offsets[row + 1]);
            first = row + 1;
        } else if (offsets[row + 1] - offsets[first] >= RANGE_ENTRIES ||
                   row + 1 - first == team_rows) {
            close_range(t, first, row + 1);
            first = row + 1;
        }
    }
    close_range(t, first, rows);
}

static ferry_status make_tables(ferry_spmv_plan *plan, tables *t, int64_t *offsets)
{
    if (!offsets || !t->ranges || !t->pieces || !t->marks)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to analyse the matrix's rows");
    layout *l = plan->layout;
    FERRY_TRY(ferry_plan_read_offsets(plan, 0, plan->matrix.rows + 1, offsets));
    analyse(t, offsets, plan->matrix.rows, l->team_rows);
    l->teams = t->range_count;
    FERRY_TRY(ferry_plan_copy(plan, &l->ranges, t->ranges, t->range_count, sizeof *t->ranges));
    FERRY_TRY(ferry_plan_copy(plan, &l->pieces, t->pieces, t->piece_count, sizeof *t->pieces));
    FERRY_TRY(ferry_plan_copy(plan, &l->carries.marks, t->marks, t->piece_count, sizeof *t->marks));
    return ferry_plan_carries(plan, t->piece_count, t->most_pieces);
}

static ferry_status prepare(ferry_spmv_plan *plan)
{
    layout *l = ferry_layout_team(plan, LANES, LANE_SCALARS);
    l->round_entries = LANE_SCALARS * l->lanes;
    l->width = ferry_width_for_length(plan, mean_length(plan), 1);
    l->team_rows = l->lanes / l->width;

    /* Every range but the last ends with its fill of rows or entries, or before a long row. */
    size_t rows = (size_t)plan->matrix.rows, entries = (size_t)plan->matrix.entries;
    size_t ranges = rows / (size_t)l->team_rows + entries / RANGE_ENTRIES + 1;
    size_t pieces = entries / PIECE_ENTRIES + 1;
    int64_t *offsets = malloc((rows + 1) * sizeof *offsets);
    tables t = {.ranges = malloc(ranges * sizeof *t.ranges),
                .pieces = malloc(pieces * sizeof *t.pieces),
                .marks = malloc(pieces * sizeof *t.marks)};
    ferry_status status = make_tables(plan, &t, offsets);
    free(offsets);
    free(t.ranges);
    free(t.pieces);
    free(t.marks);
    FERRY_TRY(status);
    return ferry_describe(plan, "rows up to %d at a time; width %d; pieces of long rows: %" PRId64,
                          l->team_rows, l->width, l->carries.count);
}

static ferry_status multiply(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const layout *l = plan->layout;
    if (l->carries.count > 0)
        FERRY_TRY(BY_TYPE(plan->matrix.type, ferry_spmv_pieces, plan->queue,
                          ferry_teams(l->carries.count, l->lanes), l->pieces, plan->matrix.columns,
                          plan->matrix.values, operands->x, l->carries.sums));
    return ferry_multiply_in_rounds(plan, operands);
}

const spmv_strategy ferry_spmv_adaptive_plus = STRATEGY(
    "adaptive-plus", .prepare = prepare, .multiply = multiply, .fix_up = ferry_add_carries);
