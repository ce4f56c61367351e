/* What the strategies share on the host: one kind of layout, and the rules that fill it. */
#ifndef FERRY_SPARSE_STRATEGIES_LAYOUT_H
#define FERRY_SPARSE_STRATEGIES_LAYOUT_H

#include "sparse/strategies.h"
#include "sparse/strategies/csr_product.h"

/* Partial sums that teams leave, each with a mark. */
typedef struct {
    ferry_index count;
    int32_t width; /* of the groups that add them up; 0 if no row has any */
    carry_mark *marks;
    void *sums;
} carries;

/* A strategy uses the fields that its kernels take. */
typedef struct {
    ferry_index teams;
    int32_t lanes;
    size_t scratch_bytes;
    int32_t width; /* the lanes that share a row */
    int32_t team_rows, round_entries;
    row_share upper, lower;
    uint32_t *counter;
    row_range *ranges;
    entry_range *pieces;
    carries carries;
    const spmv_strategy *delegate;
} layout;

#define STRATEGY(text, ...)                                         \
    {                                                               \
        .name = (text), .layout_bytes = sizeof(layout), __VA_ARGS__ \
    }

/* Launches a CSR_PRODUCT kernel in the layout's shape. */
#define LAUNCH(kernel, plan, operands, ...)                                       \
    BY_TYPE((plan)->matrix.type, kernel, (plan)->queue, ferry_layout_shape(plan), \
            CSR_ARGUMENTS(plan, operands), __VA_ARGS__)

ferry_shape ferry_layout_shape(const ferry_spmv_plan *plan);

/* A team of `lanes`, halved until the device has that many, and `lane_bytes` of scratch for each.
 */
int32_t ferry_fitting_lanes(const ferry_spmv_plan *plan, int32_t lanes, size_t lane_bytes);

/* Sets the layout's team to that, with `lane_scalars` of scratch for each lane. */
layout *ferry_layout_team(ferry_spmv_plan *plan, int32_t lanes, int lane_scalars);

/* Teams that stay and stride over the work, as many for each compute unit as `for_60_units` gives
 * each of 60, and no more than `useful`. */
int32_t ferry_resident_teams(const ferry_spmv_plan *plan, int for_60_units, ferry_index useful);

/* Those teams, for rows that `width` lanes each share. Follows ferry_layout_team. */
void ferry_layout_striding(ferry_spmv_plan *plan, int for_60_units, int32_t width);

static inline ferry_index mean_length(const ferry_spmv_plan *plan)
{
    return plan->matrix.entries / plan->matrix.rows;
}

/* `width`, or the wavefront's if that is less. Follows ferry_layout_team. */
int32_t ferry_within_wave(const ferry_spmv_plan *plan, int32_t width);

/* The least power of two from `least` that leaves a lane at most two entries of such a row. */
int32_t ferry_width_for_length(const ferry_spmv_plan *plan, ferry_index length, int32_t least);

/* The matrix's rows, cut in the middle. */
typedef struct {
    row_range rows;
    ferry_index entries, mean_length;
} half;

ferry_status ferry_find_halves(const ferry_spmv_plan *plan, half halves[2]);

/* Sets the description to the layout's shape, followed by this. */
ferry_status ferry_describe(ferry_spmv_plan *plan, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Sets the variant to the strategy's name and this. */
void ferry_name_variant(ferry_spmv_plan *plan, const char *name);

/* Makes room for `count` carries, of which a row has at most `most`. The marks are the caller's. */
ferry_status ferry_plan_carries(ferry_spmv_plan *plan, ferry_index count, ferry_index most);

/* For each row that has carries, y = alpha (their sum) + beta y. */
ferry_status ferry_add_carries(const ferry_spmv_plan *plan, const spmv_operands *operands);

/* The `rehearse` of a strategy that can be prepared without the matrix's arrays. */
ferry_status ferry_rehearse_layout(ferry_spmv_plan *plan);

/* The parts of strategies that others use. */
extern const spmv_strategy ferry_spmv_two_halves;
spmv_phase ferry_multiply_by_waves, ferry_multiply_in_rounds;

#endif
