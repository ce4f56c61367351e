/* The launches for tiles. See layout.h. */
#include "sparse/auto/panel.h"
#include "sparse/auto/tiles/product_kernels.h"

#define TILES_OF(part) (part)->units, (part)->records, (part)->indices, (part)->extras

/* The last tile of a batch is half empty. */
static int32_t batch_rows(const ferry_spmv_plan *plan, const panel *part)
{
    return ferry_batch_rows(plan, part->rows, PACKED_ROWS, 64 * TILE_SLOTS);
}

static ferry_status pack(const ferry_spmv_plan *plan, unit_totals *totals, const panel *made)
{
    const ferry_shape batches =
        ferry_teams(divide_up(made->rows, batch_rows(plan, made)), FERRY_AUTO);
    return ferry_spmv_pack_tiles(plan->queue, ferry_with_scratch(batches, PACKING_SCRATCH_BYTES),
                                 made->rows, batch_rows(plan, made), SPANS_OF(made), totals,
                                 made->units, made->pieces);
}

static ferry_shape team_to_a_tile(const panel *part, size_t scratch_bytes)
{
    return ferry_with_scratch(ferry_teams(part->totals.units, CODING_LANES), scratch_bytes);
}

static ferry_status code(const ferry_spmv_plan *plan, coding_counts *counts, const panel *made)
{
    return ferry_spmv_code_tiles(plan->queue, team_to_a_tile(made, CODING_SCRATCH_BYTES),
                                 SPANS_OF(made), made->columns, made->pieces, made->units,
                                 made->records, made->indices, counts, made->extras);
}

static ferry_status write_codes(ferry_spmv_plan *plan, panel *made)
{
    unit_totals *totals = &made->totals;
    coding_counts *counts, counted = {0};
    FERRY_TRY(PLAN_NEW(plan, &counts, 1));
    FERRY_TRY(ferry_fill(plan->queue, counts, 1, &counted, sizeof counted));
    FERRY_TRY(code(plan, counts, made));
    FERRY_TRY(ferry_copy(plan->queue, &counted, counts, sizeof counted));
    ferry_plan_release(plan, counts);
    const ferry_index extra_words = (ferry_index)counted.extra_alignments * EXTRA_ALIGNMENT;
    totals->indices = totals->values + totals->units * TILE_LANES + 2 * extra_words;
    totals->values_by_encoding[WITH_32_BITS] = (int64_t)counted.wide_tiles * TILE_SLOTS;
    totals->values_by_encoding[WITH_16_BITS] =
        totals->values - totals->values_by_encoding[WITH_32_BITS];
    if (extra_words == 0)
        return FERRY_OK;
    FERRY_TRY(ferry_plan_allocate(plan, &made->extras, extra_words, sizeof(uint32_t)));
    return code(plan, NULL, made);
}

static ferry_status lay_out(ferry_spmv_plan *plan, panel *made)
{
    const ferry_index batches = divide_up(made->rows, batch_rows(plan, made));
    unit_totals *totals;
    FERRY_TRY(PLAN_NEW(plan, &totals, batches));
    FERRY_TRY(pack(plan, totals, made));
    FERRY_TRY(ferry_place_batches(plan, batches, totals, sizeof(tile), made));
    FERRY_TRY(pack(plan, totals, made));
    ferry_plan_release(plan, totals);
    const ferry_index tiles = made->totals.units;
    FERRY_TRY(ferry_plan_allocate(plan, &made->records, tiles * TILE_LANES, sizeof(uint16_t)));
    FERRY_TRY(ferry_plan_allocate(plan, &made->indices, tiles * TILE_CODE_WORDS, sizeof(uint32_t)));
    return write_codes(plan, made);
}

static ferry_status rehearse(const ferry_spmv_plan *plan, panel *likely)
{
    FERRY_TRY(pack(plan, NULL, likely));
    return code(plan, NULL, likely);
}

static ferry_status fill(const ferry_spmv_plan *plan, const panel *part)
{
    return BY_TYPE(plan->matrix.type, ferry_spmv_fill_tiles, plan->queue,
                   team_to_a_tile(part, LOCATING_SCRATCH_BYTES), SPANS_OF(part), part->pieces,
                   part->units, plan->matrix.values, part->values);
}

/* Whether the matrix and the vectors can stay in the last cache from one product to the next. */
static bool stays_cached(const ferry_spmv_plan *plan, ferry_index vectors)
{
    const device_csr *a = &plan->matrix;
    const ferry_index each = (ferry_index)ferry_type_bytes(a->type), code_bytes = 3;
    const ferry_index bytes =
        a->entries * (each + code_bytes) + (a->rows + a->cols) * vectors * each;
    return (size_t)bytes < plan->cache_bytes / 4 * 3;
}

static ferry_shape group_to_a_tile(const panel *part, size_t group_scratch_bytes)
{
    return ferry_with_scratch(
        ferry_teams(divide_up(part->totals.units, TILES_PER_TEAM), FERRY_AUTO),
        TILES_PER_TEAM * group_scratch_bytes);
}

static size_t tile_value_bytes(const ferry_spmv_plan *plan)
{
    return TILE_SLOTS * ferry_type_bytes(plan->matrix.type);
}

/* One large team to a multiprocessor, so that its cache holds the x of one panel at a time. */
static ferry_status multiply_stack(const ferry_spmv_plan *plan, const panel *part,
                                   const spmv_operands *operands)
{
    enum { MOST_SCRATCH_BYTES = 64 << 10, ALL_REGISTERS = 64 << 10 };
    const ferry_index count = part->totals.units, run = divide_up(count, plan->compute_units);
    const ferry_index scratch =
        lesser((ferry_index)plan->device->max_scratch_bytes, MOST_SCRATCH_BYTES);
    const int groups = (int)lesser(plan->device->max_team_size / TILE_LANES,
                                   scratch / (ferry_index)tile_value_bytes(plan));
    const ferry_shape teams =
        ferry_with_registers(ferry_teams(divide_up(count, run), groups * TILE_LANES),
                             (int)lesser(ALL_REGISTERS / (groups * TILE_LANES) & -16, 128));
    return BY_TYPE(plan->matrix.type, ferry_spmv_runs_of_tiles, plan->queue,
                   ferry_with_scratch(teams, (size_t)groups * tile_value_bytes(plan)), run, count,
                   TILES_OF(part), part->values, stays_cached(plan, 1),
                   PRODUCT_TERMS_OF(part, operands));
}

static ferry_status multiply(const ferry_spmv_plan *plan, const panel *part,
                             const spmv_operands *operands)
{
    if (part->rows > plan->matrix.rows)
        return multiply_stack(plan, part, operands);
    return BY_TYPE(plan->matrix.type, ferry_spmv_tiles, plan->queue,
                   group_to_a_tile(part, tile_value_bytes(plan)), part->totals.units,
                   TILES_OF(part), part->values, stays_cached(plan, 1),
                   PRODUCT_TERMS_OF(part, operands));
}

static ferry_status multiply_vectors(const ferry_spmv_plan *plan, const panel *part,
                                     const spmm_operands *block)
{
    int32_t width = 1;
    while (width < block->vectors)
        width *= 2;
    const size_t scratch = tile_value_bytes(plan) + (TILE_SLOTS + TILE_LANES) * sizeof(int32_t);
    return BY_TYPE(plan->matrix.type, ferry_spmm_tiles, plan->queue, group_to_a_tile(part, scratch),
                   part->totals.units, width, TILES_OF(part), part->values,
                   stays_cached(plan, block->vectors), BLOCK_TERMS_OF(block));
}

static ferry_status add_diagonal(const ferry_spmv_plan *plan, const panel *part, double *diagonal)
{
    return ferry_tiles_add_diagonal(plan->queue, ferry_range(part->totals.units), plan->matrix.rows,
                                    TILES_OF(part), DIAGONAL_TERMS_OF(plan, part, diagonal));
}

const panel_format ferry_tiles_format = {.name = "tiled",
                                         .units = "tiles of 256 entries",
                                         .lay_out = lay_out,
                                         .rehearse = rehearse,
                                         .fill = fill,
                                         .multiply = multiply,
                                         .multiply_vectors = multiply_vectors,
                                         .add_diagonal = add_diagonal};
