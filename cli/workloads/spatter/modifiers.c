#include "modifiers.h"

#include "harness/machine.h"
#include "harness/random.h"

#include <stdlib.h>

enum { PAGE_ELEMENTS = 512 };

static int64_t largest_entry(const spatter_pattern *pattern)
{
    int64_t largest = 0;
    for (ferry_index j = 0; j < pattern->length; j++)
        if (pattern->entries[j] > largest)
            largest = pattern->entries[j];
    return largest;
}

/* Numbers the pages by their first appearance, through a hash table that is at most half full. */
static ferry_status compress_pages(spatter_pattern *pattern)
{
    int64_t spanned = largest_entry(pattern) / PAGE_ELEMENTS + 1;
    int64_t most_pages = spanned < pattern->length ? spanned : pattern->length;
    int bits = 1;
    while (INT64_C(1) << bits < 2 * most_pages)
        bits++;
    size_t size = (size_t)1 << bits;
    struct {
        int64_t page_plus_1, number;
    } *table = calloc(size, sizeof *table);
    if (!table)
        return out_of_host_memory();

    int64_t pages = 0;
    for (ferry_index j = 0; j < pattern->length; j++) {
        int64_t key = pattern->entries[j] / PAGE_ELEMENTS + 1;
        /* One multiplication would pile up the pages of some strides. */
        size_t at = random_word_at(0, key) >> (64 - bits);
        while (table[at].page_plus_1 && table[at].page_plus_1 != key)
            at = (at + 1) % size;
        if (!table[at].page_plus_1) {
            table[at].page_plus_1 = key;
            table[at].number = pages++;
        }
        pattern->entries[j] =
            table[at].number * PAGE_ELEMENTS + pattern->entries[j] % PAGE_ELEMENTS;
    }
    free(table);
    return FERRY_OK;
}

ferry_status spatter_apply_modifiers(spatter_pattern *pattern, ferry_index kept, int64_t boundary,
                                     bool compress)
{
    pattern->length = kept;
    for (ferry_index j = 0; j < kept; j++)
        pattern->entries[j] %= boundary;
    if (compress)
        FERRY_TRY(compress_pages(pattern));
    pattern->largest = largest_entry(pattern);
    return FERRY_OK;
}
