#include "strong_scale.h"

#include "harness/ranks/ranks.h"
#include "modifiers.h"

#include <inttypes.h>
#include <string.h>

/* The last rank also takes the remainder. */
static ferry_status keep_own_block(spatter_config *config, spatter_role role)
{
    if (role == SPATTER_NO_ROLE)
        return FERRY_OK;
    spatter_pattern *pattern = &config->patterns[role];
    ferry_index block = pattern->length / rank_count(), first = block * own_rank();
    ferry_index kept = own_rank() == rank_count() - 1 ? pattern->length - first : block;
    memmove(pattern->entries, pattern->entries + first, (size_t)kept * sizeof *pattern->entries);
    return spatter_apply_modifiers(pattern, kept, INT64_MAX, false);
}

ferry_status spatter_apply_strong_scale(const spatter_settings *from, spatter_config *config)
{
    int64_t is_wanted = 0;
    FERRY_TRY(spatter_read_number(from, SPATTER_KEY_STRONG_SCALE, &is_wanted));
    if (!is_wanted)
        return FERRY_OK;
    if (spatter_length(config) < rank_count())
        return spatter_refuse(from, SPATTER_KEY_STRONG_SCALE,
                              "%d ranks cannot share a pattern of length %" PRId64, rank_count(),
                              spatter_length(config));
    /* An inner pattern may point anywhere in the main one, which therefore stays whole. */
    const spatter_kernel_form *form = spatter_form_of(config);
    if (form->inner != SPATTER_NO_ROLE)
        return keep_own_block(config, form->inner);
    FERRY_TRY(keep_own_block(config, form->read));
    return keep_own_block(config, form->write);
}
