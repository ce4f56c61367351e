/* The `blocks` kernels suit CPUs: a team is one plain loop nest. The `lanes` kernels suit GPUs:
 * a lane keeps one entry of the pattern, and its neighbours keep the next ones.
 *
 * Every address depends on the layout, which is known only at run time, so a compiler cannot drop
 * a store as overwritten or keep a load in a register. Scatters may collide, which the language
 * allows to atomic stores; those order nothing. */
#include "kernels.h"

typedef struct {
    ferry_index block;
    ferry_index first, end;             /* iterations */
    ferry_index first_entry, end_entry; /* of the pattern */
} share;

FERRY_FUNCTION ferry_index lesser(ferry_index a, ferry_index b)
{
    return a < b ? a : b;
}

FERRY_FUNCTION share share_of(spatter_layout layout, ferry_index team)
{
    share mine;
    mine.block = team / layout.pieces;
    mine.first = mine.block * layout.block_length;
    mine.end = lesser(mine.first + layout.block_length, layout.count);
    mine.first_entry = (team - mine.block * layout.pieces) * layout.piece_length;
    mine.end_entry = lesser(mine.first_entry + layout.piece_length, layout.length);
    return mine;
}

/* (place + step) mod size, for a step of at most the size. */
FERRY_FUNCTION ferry_index advance(ferry_index place, ferry_index step, ferry_index size)
{
    return place + step < size ? place + step : place + step - size;
}

FERRY_KERNEL(spatter_fill_sparse, (FERRY_OUT(uint64_t), sparse))
{
    FERRY_FOR(cell)
        sparse[cell] = spatter_sparse_word(cell);
}

FERRY_KERNEL(spatter_fill_dense, (FERRY_OUT(uint64_t), dense))
{
    FERRY_FOR(place)
        dense[place] = spatter_dense_word(place);
}

FERRY_KERNEL(spatter_gather_blocks, (spatter_layout, layout), (FERRY_IN(int64_t), pattern),
             (FERRY_IN(uint64_t), sparse), (FERRY_OUT(uint64_t), dense),
             (FERRY_RESULT(uint64_t), checksum))
{
    FERRY_TEAMS_REDUCE(team, FERRY_SUM(uint64_t, checksum)) {
        share mine = share_of(layout, team);
        uint64_t sum = 0;
        FERRY_TEAM_BROADCAST(uint64_t, sum) {
            FERRY_GLOBAL uint64_t *buffer = dense + mine.block * layout.dense_stride;
            ferry_index place = 0;
            for (ferry_index i = mine.first; i < mine.end; i++) {
                FERRY_GLOBAL const uint64_t *base = sparse + layout.delta * i;
                for (ferry_index j = mine.first_entry; j < mine.end_entry; j++) {
                    uint64_t word = base[pattern[j]];
                    buffer[place + j] = word;
                    sum += word;
                }
                place = advance(place, layout.length, layout.slots * layout.length);
            }
        }
        checksum += sum;
    }
}

FERRY_KERNEL(spatter_scatter_blocks, (spatter_layout, layout), (FERRY_IN(int64_t), pattern),
             (FERRY_OUT(uint64_t), sparse), (FERRY_IN(uint64_t), dense))
{
    FERRY_TEAMS(team) {
        share mine = share_of(layout, team);
        FERRY_SINGLE
        {
            ferry_index place = mine.first % layout.slots * layout.length;
            for (ferry_index i = mine.first; i < mine.end; i++) {
                FERRY_GLOBAL uint64_t *base = sparse + layout.delta * i;
                for (ferry_index j = mine.first_entry; j < mine.end_entry; j++)
                    ferry_atomic_store(base + pattern[j], dense[place + j]);
                place = advance(place, layout.length, layout.slots * layout.length);
            }
        }
    }
}

FERRY_KERNEL(spatter_gather_lanes, (spatter_layout, layout), (FERRY_IN(int64_t), pattern),
             (FERRY_IN(uint64_t), sparse), (FERRY_OUT(uint64_t), dense),
             (FERRY_RESULT(uint64_t), checksum))
{
    FERRY_TEAMS_REDUCE(team, FERRY_SUM(uint64_t, checksum)) {
        share mine = share_of(layout, team);
        int width = (int)(mine.end_entry - mine.first_entry);
        uint64_t sum = 0;
        FERRY_TEAM_REDUCE(lane, 0, layout.rows * width, FERRY_SUM(uint64_t, sum)) {
            ferry_index row = (int)lane / width, j = mine.first_entry + (int)lane % width;
            FERRY_GLOBAL uint64_t *buffer = dense + mine.block * layout.dense_stride + j;
            ferry_index entry = pattern[j], place = row * layout.length;
            for (ferry_index i = mine.first + row; i < mine.end; i += layout.rows) {
                uint64_t word = sparse[entry + layout.delta * i];
                buffer[place] = word;
                sum += word;
                place = advance(place, layout.rows * layout.length, layout.slots * layout.length);
            }
        }
        checksum += sum;
    }
}

FERRY_KERNEL(spatter_scatter_lanes, (spatter_layout, layout), (FERRY_IN(int64_t), pattern),
             (FERRY_OUT(uint64_t), sparse), (FERRY_IN(uint64_t), dense))
{
    FERRY_TEAMS(team) {
        share mine = share_of(layout, team);
        int width = (int)(mine.end_entry - mine.first_entry);
        ferry_index step = layout.rows % layout.slots * layout.length;
        FERRY_TEAM_FOR(lane, 0, layout.rows * width) {
            ferry_index row = (int)lane / width, j = mine.first_entry + (int)lane % width;
            ferry_index entry = pattern[j];
            ferry_index place = (mine.first + row) % layout.slots * layout.length;
            for (ferry_index i = mine.first + row; i < mine.end; i += layout.rows) {
                ferry_atomic_store(sparse + entry + layout.delta * i, dense[place + j]);
                place = advance(place, step, layout.slots * layout.length);
            }
        }
    }
}
