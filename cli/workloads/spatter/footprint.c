#include "footprint.h"

#include <stdlib.h>

/* The least that memory moves: a CPU's line or a GPU's sector. */
enum { SECTOR = SPATTER_LINE / 2 };

typedef struct {
    const spatter_plan *plan;
    spatter_role side;
    int grain;     /* in words */
    uint8_t *seen; /* a bit for each word */
} word_bitmap;

typedef struct {
    int64_t lines, grains, whole_grains;
} coverage;

/* Returns what these iterations are the first to touch, or to complete. */
static coverage visit(const word_bitmap *bitmap, ferry_index first, ferry_index end)
{
    const spatter_config *config = &bitmap->plan->config;
    const spatter_layout *layout = &bitmap->plan->layout;
    coverage fresh = {0};
    for (ferry_index i = first; i < end; i++) {
        int64_t base =
            config->deltas[bitmap->side] * spatter_base_index(layout->seed, layout->count, i);
        for (ferry_index j = 0; j < layout->length; j++) {
            uint64_t word = (uint64_t)(base + spatter_entry(config, bitmap->side, j));
            unsigned place = word % SPATTER_LINE, before = bitmap->seen[word / SPATTER_LINE];
            unsigned after = before | 1U << place;
            unsigned grain = ((1U << bitmap->grain) - 1) << (place & -(unsigned)bitmap->grain);
            fresh.lines += !before;
            fresh.grains += !(before & grain);
            fresh.whole_grains += after != before && (after & grain) == grain;
            bitmap->seen[word / SPATTER_LINE] = (uint8_t)after;
        }
    }
    return fresh;
}

/* Once the base has moved past the pattern's span, every SPATTER_LINE iterations add as much as
 * the ones before, so the rest need no visit. */
static coverage cover(const word_bitmap *bitmap)
{
    const spatter_config *config = &bitmap->plan->config;
    int64_t delta = config->deltas[bitmap->side], count = config->count;
    if (delta == 0)
        return visit(bitmap, 0, 1);
    int64_t lead = (config->patterns[bitmap->side].largest + SPATTER_LINE) / delta + 1;
    int64_t periods = (count - lead) / SPATTER_LINE;
    if (bitmap->plan->layout.seed || periods < 1)
        return visit(bitmap, 0, count);
    lead = count - periods * SPATTER_LINE;
    coverage start = visit(bitmap, 0, lead), period = visit(bitmap, lead, lead + SPATTER_LINE);
    return (coverage){start.lines + periods * period.lines, start.grains + periods * period.grains,
                      start.whole_grains + periods * period.whole_grains};
}

/* A store to a part of a line or a sector has to fetch the rest. */
static ferry_status add_sparse_side(word_bitmap bitmap, bool writes, traffic *words)
{
    if (bitmap.side == SPATTER_NO_ROLE)
        return FERRY_OK;
    const spatter_config *config = &bitmap.plan->config;
    bitmap.seen = calloc((size_t)spatter_sparse_length(config, bitmap.side) / SPATTER_LINE + 1, 1);
    if (!bitmap.seen)
        return out_of_host_memory();
    coverage found = cover(&bitmap);
    free(bitmap.seen);
    int64_t pattern = config->patterns[bitmap.side].length;
    int64_t fetched = found.grains - (writes ? found.whole_grains : 0);
    words->read += (double)(bitmap.grain * fetched + pattern);
    words->written += writes ? (double)(bitmap.grain * found.grains) : 0;
    words->footprint += (double)(SPATTER_LINE * found.lines + pattern);
    return FERRY_OK;
}

ferry_status spatter_traffic(const spatter_plan *plan, const ferry_device *device, traffic *bytes)
{
    const spatter_layout *layout = &plan->layout;
    const spatter_kernel_form *form = spatter_form_of(&plan->config);
    traffic words = {.read = layout->nested ? (double)layout->length : 0};
    if (plan->move == SPATTER_FROM_DENSE)
        words.read += (double)(layout->slots * layout->length);
    if (plan->move == SPATTER_TO_DENSE)
        words.written +=
            (double)(spatter_min(layout->blocks * layout->rows * layout->slots, layout->count) *
                     layout->length);
    words.footprint = words.read + words.written;
    int grain = device->device_class == FERRY_GPU ? SECTOR : SPATTER_LINE;
    FERRY_TRY(add_sparse_side((word_bitmap){plan, form->read, grain, NULL}, false, &words));
    FERRY_TRY(add_sparse_side((word_bitmap){plan, form->write, grain, NULL}, true, &words));
    const double word = sizeof(uint64_t);
    *bytes =
        (traffic){word * words.read, word * words.written, .footprint = word * words.footprint};
    return FERRY_OK;
}
