#include "buffers.h"

#include "data_kernels.h"

enum { GPU_FILL_SHARE = 4096 };

/* On a CPU, each block of iterations gets its part of the array. */
static ferry_status fill(const spatter_buffers *b, uint64_t *words, ferry_index length,
                         bool poisons)
{
    ferry_index teams = b->plan->teams, share = (length + teams - 1) / teams;
    if (ferry_queue_device(b->queue)->device_class == FERRY_GPU)
        share = GPU_FILL_SHARE;
    return spatter_fill(b->queue, ferry_teams((length + share - 1) / share, FERRY_AUTO), length,
                        share, poisons, words);
}

static ferry_status send_pattern(spatter_buffers *b, spatter_role role)
{
    if (role == SPATTER_NO_ROLE)
        return FERRY_OK;
    const spatter_pattern *pattern = &b->plan->config.patterns[role];
    FERRY_TRY(FERRY_NEW(b->queue, &b->patterns[role], pattern->length));
    return ferry_copy(b->queue, b->patterns[role], pattern->entries,
                      (size_t)pattern->length * sizeof *pattern->entries);
}

ferry_status spatter_make_buffers(spatter_buffers *b)
{
    const spatter_plan *plan = b->plan;
    const spatter_kernel_form *form = spatter_form_of(&plan->config);
    FERRY_TRY(send_pattern(b, form->read));
    FERRY_TRY(send_pattern(b, form->write));
    FERRY_TRY(send_pattern(b, form->inner));
    /* Reused pages would lie where another number of threads placed them. */
    FERRY_TRY(ferry_trim_pool(b->queue));
    FERRY_TRY(FERRY_NEW(b->queue, &b->source, plan->source_length));
    FERRY_TRY(FERRY_NEW(b->queue, &b->destination, plan->destination_length));
    FERRY_TRY(FERRY_NEW(b->queue, &b->sums, plan->teams));
    return fill(b, b->source, plan->source_length, false);
}

void spatter_free_buffers(spatter_buffers *b)
{
    for (spatter_role role = 0; role < SPATTER_ROLES; role++)
        ferry_free(b->queue, b->patterns[role]);
    ferry_free(b->queue, b->source);
    ferry_free(b->queue, b->destination);
    ferry_free(b->queue, b->sums);
}

ferry_status spatter_poison(const spatter_buffers *b)
{
    FERRY_TRY(fill(b, b->sums, b->plan->teams, true));
    return fill(b, b->destination, b->plan->destination_length, true);
}
