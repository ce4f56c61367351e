#include "data_kernels.h"

FERRY_KERNEL(spatter_fill, (ferry_index, length), (ferry_index, share), (int32_t, poisons),
             (FERRY_OUT(uint64_t), words))
{
    FERRY_TEAMS(team) {
        FERRY_TEAM_FOR(k, team * share, spatter_min(team * share + share, length))
            words[k] = poisons ? SPATTER_POISON : spatter_word_at(k);
    }
}

/* Follows the definition, and shares no addressing with the timed kernels. Iterations that meet at
 * a cell all store the same mark. */
FERRY_KERNEL(spatter_mark_cells, (spatter_layout, layout), (int32_t, reads_sparse),
             (FERRY_IN(int64_t), read_pattern), (FERRY_IN(int64_t), write_pattern),
             (FERRY_IN(int64_t), inner), (FERRY_INOUT(uint64_t), cells))
{
    FERRY_FOR(i, j) {
        ferry_index base_index = spatter_base_index(layout.seed, layout.count, i);
        ferry_index slot = layout.slots == 1 ? 0 : i % layout.slots;
        ferry_index from = reads_sparse ? read_pattern[j] + layout.read_delta * base_index
                                        : j + layout.length * slot;
        ferry_index to =
            write_pattern[layout.nested ? inner[j] : j] + layout.write_delta * base_index;
        uint64_t word = ferry_atomic_load(cells + to);
        if (word == spatter_word_at(from))
            ferry_atomic_store(cells + to, SPATTER_ACCEPTED);
        else if (word == SPATTER_POISON)
            ferry_atomic_store(cells + to, SPATTER_MISSED);
    }
}

FERRY_KERNEL(spatter_find_wrong_cell, (FERRY_IN(uint64_t), cells),
             (FERRY_RESULT(int64_t), first_wrong))
{
    FERRY_REDUCE(k, FERRY_MIN(int64_t, first_wrong)) {
        int64_t wrong = cells[k] == SPATTER_ACCEPTED || cells[k] == SPATTER_POISON ? INT64_MAX : k;
        first_wrong = wrong < first_wrong ? wrong : first_wrong;
    }
}
