/* The ways to write a strategy's name. */
#ifndef FERRY_SPARSE_SPELLINGS_H
#define FERRY_SPARSE_SPELLINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Capitals count as small letters, whatever the locale, and _ counts as -. */
static inline bool is_written_as(const char *text, const char *name)
{
    for (; *name; text++, name++)
        if ((*text == '_'                   ? '-'
             : *text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a'
                                            : *text) != *name)
            return false;
    return !*text;
}

static inline bool spells_strategy(const char *text, const char *name)
{
    /* Where spmv-acc has other words. */
    static const struct {
        const char *theirs, *ours;
    } synonyms[] = {{"block-row-ordinary", "block-row"}, {"wf-row", "wavefront-row"},
                    {"wf-row-default", "wavefront-row"}, {"wf-row-lds", "wavefront-row-lds"},
                    {"wf-row-reg", "wavefront-row-reg"}, {"csr-adaptive-plus", "adaptive-plus"}};
    for (size_t k = 0; k < sizeof synonyms / sizeof *synonyms; k++)
        if (is_written_as(text, synonyms[k].theirs))
            return strcmp(name, synonyms[k].ours) == 0;
    return is_written_as(text, name);
}

#endif
