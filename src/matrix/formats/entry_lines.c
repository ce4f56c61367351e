#include "matrix/formats/entry_lines.h"

#include <stdlib.h>

typedef struct {
    ferry_index entry;
    int64_t line;
} jump;

int64_t ferry_line_of_entry(const ferry_entry_lines *known, ferry_index entry)
{
    const jump *jumps = known->jumps.items;
    for (ferry_index k = known->jumps.count - 1; k >= 0; k--)
        if (jumps[k].entry <= entry)
            return jumps[k].line + entry - jumps[k].entry;
    return 0;
}

static ferry_status note_line(ferry_entry_lines *known, ferry_index entry, int64_t line)
{
    if (ferry_line_of_entry(known, entry) == line)
        return FERRY_OK;
    ferry_list *jumps = &known->jumps;
    jumps->item_bytes = sizeof(jump);
    FERRY_TRY(ferry_list_reserve(jumps, jumps->count + 1, INT64_MAX));
    ((jump *)jumps->items)[jumps->count++] = (jump){entry, line};
    return FERRY_OK;
}

ferry_status ferry_note_entry_lines(ferry_entry_lines *known, ferry_lines block, int64_t line_count,
                                    ferry_index first_entry, ferry_index entries)
{
    if (entries == line_count)
        return note_line(known, first_entry, block.number + 1);
    for (ferry_index entry = first_entry; ferry_lines_advance(&block);)
        if (!ferry_at_line_end(&block))
            FERRY_TRY(note_line(known, entry++, block.number));
    return FERRY_OK;
}

void ferry_forget_entry_lines(ferry_entry_lines *known)
{
    free(known->jumps.items);
    *known = (ferry_entry_lines){0};
}
