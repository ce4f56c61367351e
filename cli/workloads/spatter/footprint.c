#include "footprint.h"

#include <stdlib.h>

typedef struct {
    const spatter_plan *plan;
    spatter_role side;
    uint64_t *seen; /* a bit for each line */
} line_bitmap;

/* Returns how many lines these iterations are the first to touch. */
static int64_t visit(const line_bitmap *bitmap, ferry_index first, ferry_index end)
{
    const spatter_config *config = &bitmap->plan->config;
    const spatter_layout *layout = &bitmap->plan->layout;
    int64_t fresh = 0;
    for (ferry_index i = first; i < end; i++) {
        int64_t base =
            config->deltas[bitmap->side] * spatter_base_index(layout->seed, layout->count, i);
        for (ferry_index j = 0; j < layout->length; j++) {
            uint64_t line =
                (uint64_t)(base + spatter_entry(config, bitmap->side, j)) / SPATTER_LINE;
            fresh += !(bitmap->seen[line / 64] >> line % 64 & 1);
            bitmap->seen[line / 64] |= UINT64_C(1) << line % 64;
        }
    }
    return fresh;
}

/* Once the base has moved past the pattern's span, every SPATTER_LINE iterations add as many lines
 * as the ones before, so the rest need no visit. */
static int64_t count_lines(const line_bitmap *bitmap)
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
    int64_t lines = visit(bitmap, 0, lead);
    return lines + periods * visit(bitmap, lead, lead + SPATTER_LINE);
}

static ferry_status add_sparse_words(const spatter_plan *plan, spatter_role side, int64_t *words)
{
    if (side == SPATTER_NO_ROLE)
        return FERRY_OK;
    size_t lines = (size_t)spatter_sparse_length(&plan->config, side) / SPATTER_LINE;
    line_bitmap bitmap = {plan, side, calloc(lines / 64 + 1, sizeof *bitmap.seen)};
    if (!bitmap.seen)
        return out_of_host_memory();
    *words += SPATTER_LINE * count_lines(&bitmap) + plan->config.patterns[side].length;
    free(bitmap.seen);
    return FERRY_OK;
}

ferry_status spatter_footprint(const spatter_plan *plan, int64_t *bytes)
{
    const spatter_layout *layout = &plan->layout;
    const spatter_kernel_form *form = spatter_form_of(&plan->config);
    int64_t words = layout->nested ? layout->length : 0;
    if (plan->move == SPATTER_FROM_DENSE)
        words += layout->slots * layout->length;
    if (plan->move == SPATTER_TO_DENSE)
        words += spatter_min(layout->blocks * layout->rows * layout->slots, layout->count) *
                 layout->length;
    FERRY_TRY(add_sparse_words(plan, form->read, &words));
    FERRY_TRY(add_sparse_words(plan, form->write, &words));
    *bytes = words * (int64_t)sizeof(uint64_t);
    return FERRY_OK;
}
