#include "sparse/auto/choice.h"

#include "sparse/auto/choice_kernels.h"

/* NULL where the sizes do not tell. Long rows pay for a slice's records, and gather more of x from
 * one cache line side by side than one after the other. */
static const panel_format *format_by_sizes(const ferry_spmv_plan *plan)
{
    enum { LONG_ROW = 28 };
    const device_csr *a = &plan->matrix;
    if (plan->device->device_class == FERRY_CPU)
        return &ferry_windows_format;
    return a->entries > LONG_ROW * a->rows ? &ferry_slices_format : NULL;
}

static bool has_short_rows(const device_csr *a)
{
    return a->entries < 4 * a->rows;
}

static ferry_status measure_rows(const ferry_spmv_plan *plan, row_statistics *found)
{
    enum { SAMPLED_ROWS = 4096 };
    const device_csr *a = &plan->matrix;
    const uint32_t chance = (uint32_t)(UINT32_MAX / divide_up(a->rows, SAMPLED_ROWS));
    return ferry_spmv_measure_rows(plan->queue, ferry_range(a->rows), chance,
                                   BOTH_WIDTHS(a->offsets), a->columns, found);
}

/* Tiles run nearer to the memory's speed, so slices must move clearly fewer bytes. */
static bool suits_slices(const device_csr *a, row_statistics found)
{
    const double tile_index_bytes = 2.4, record_bytes = 9, least_gain = 0.1, most_padding = 0.15;
    if (found.tile_padding > most_padding * (double)a->entries)
        return true;
    if (has_short_rows(a))
        return false;
    const double length = (double)a->entries / (double)a->rows;
    const double saved = tile_index_bytes * length * found.shared -
                         record_bytes * (found.sampled - found.on_diagonals);
    const double row_bytes = length * ((double)ferry_type_bytes(a->type) + tile_index_bytes);
    return saved > least_gain * row_bytes * found.sampled;
}

ferry_status ferry_choose_format(const ferry_spmv_plan *plan, double scatter,
                                 const panel_format **chosen)
{
    *chosen = format_by_sizes(plan);
    /* Only x's misses count then, and slices take none of the first cache for scratch. */
    if (!*chosen && scatter > 0.9)
        *chosen = &ferry_slices_format;
    if (*chosen)
        return FERRY_OK;
    row_statistics found;
    FERRY_TRY(measure_rows(plan, &found));
    *chosen = suits_slices(&plan->matrix, found) ? &ferry_slices_format : &ferry_tiles_format;
    return FERRY_OK;
}

ferry_status ferry_rehearse_choice(const ferry_spmv_plan *plan, const panel_format *possible[3])
{
    const panel_format *known = format_by_sizes(plan);
    possible[0] = known ? known : &ferry_tiles_format;
    possible[1] = known || has_short_rows(&plan->matrix) ? NULL : &ferry_slices_format;
    possible[2] = NULL;
    return known ? FERRY_OK : measure_rows(plan, NULL);
}
