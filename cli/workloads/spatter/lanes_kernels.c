/* The `lanes` variant, for GPUs. A lane keeps one entry of the pattern through many iterations,
 * and its neighbours keep the next entries. A short pattern is repeated in rows to fill a team.
 * Each lane issues the loads of several steps before it waits for any. */
#include "kernels.h"

enum { DEPTH = SPATTER_LANE_DEPTH, FREE_DEPTH = DEPTH / 2 };

/* Both addresses advance by a constant. Kernels of their own keep this within the 32 registers
 * that let a multiprocessor hold two teams of 1,024. */
FERRY_FORCE_INLINE uint64_t step_evenly(spatter_move move, spatter_layout layout,
                                        spatter_worker worker, FERRY_GLOBAL const uint64_t *from,
                                        FERRY_GLOBAL uint64_t *to)
{
    from += spatter_read_base(move, layout, worker, worker.i);
    to += spatter_write_base(move, layout, worker, worker.i);
    ferry_index read_step =
        spatter_reads_sparse(move) ? layout.read_delta * layout.stride : layout.place_step;
    ferry_index write_step =
        spatter_writes_sparse(move) ? layout.write_delta * layout.stride : layout.place_step;
    int stride = (int)layout.stride, left = (int)(worker.end - worker.i);
    uint64_t sum = 0;
    for (; left > (DEPTH - 1) * stride; left -= DEPTH * stride) {
        uint64_t words[DEPTH];
        FERRY_UNROLL
        for (int k = 0; k < DEPTH; k++, from += read_step)
            words[k] = *from;
        FERRY_UNROLL
        for (int k = 0; k < DEPTH; k++, to += write_step) {
            spatter_store(move, false, to, words[k]);
            sum += words[k];
        }
    }
    for (; left > 0; left -= stride, from += read_step, to += write_step) {
        uint64_t word = *from;
        spatter_store(move, false, to, word);
        sum += word;
    }
    return sum;
}

/* For a random order, atomic stores or several dense slots. */
FERRY_FORCE_INLINE uint64_t step_freely(spatter_move move, spatter_layout layout,
                                        spatter_worker worker, FERRY_GLOBAL const uint64_t *from,
                                        FERRY_GLOBAL uint64_t *to)
{
    uint64_t sum = 0;
    while (worker.i < worker.end) {
        uint64_t words[FREE_DEPTH];
        ferry_index first = worker.i, bases[FREE_DEPTH];
        FERRY_UNROLL
        for (int k = 0; k < FREE_DEPTH; k++) {
            ferry_index base_index = spatter_base_index(layout.seed, layout.count, worker.i);
            words[k] = worker.i < worker.end
                           ? from[spatter_read_base(move, layout, worker, base_index)]
                           : 0;
            bases[k] = spatter_write_base(move, layout, worker, base_index);
            worker.i += layout.stride;
            worker.place = spatter_next_place(layout, worker.place);
        }
        FERRY_UNROLL
        for (int k = 0; k < FREE_DEPTH; k++) {
            if (first + k * layout.stride < worker.end)
                spatter_store(move, layout.atomic, to + bases[k], words[k]);
            sum += words[k];
        }
    }
    return sum;
}

FERRY_FORCE_INLINE uint64_t run_lanes(FERRY_CONTEXT, spatter_move move, bool evenly,
                                      spatter_layout layout, spatter_arrays arrays,
                                      spatter_share mine)
{
    uint32_t width = (uint32_t)(mine.end_entry - mine.first_entry);
    uint64_t sum = 0;
    FERRY_NO_BARRIERS;
    FERRY_TEAM_REDUCE(lane, 0, (uint32_t)layout.rows * width, FERRY_SUM(uint64_t, sum)) {
        uint32_t row = (uint32_t)lane / width;
        ferry_index j = mine.first_entry + ((uint32_t)lane - row * width);
        FERRY_GLOBAL const uint64_t *from =
            arrays.source + spatter_read_offset(move, layout.nested, arrays, j);
        FERRY_GLOBAL uint64_t *to =
            arrays.destination + spatter_write_offset(move, layout.nested, arrays, j);
        spatter_worker worker = spatter_start_worker(move, layout, mine.block, row);
        sum += evenly ? step_evenly(move, layout, worker, from, to)
                      : step_freely(move, layout, worker, from, to);
    }
    return sum;
}

FERRY_FORCE_INLINE uint64_t run_even_lanes(FERRY_CONTEXT, spatter_move move, spatter_layout layout,
                                           spatter_arrays arrays, spatter_share mine)
{
    layout.slots = 1; /* as it is already, but now the compiler knows */
    return run_lanes(ferry_context, move, true, layout, arrays, mine);
}

FERRY_FORCE_INLINE uint64_t run_free_lanes(FERRY_CONTEXT, spatter_move move, spatter_layout layout,
                                           spatter_arrays arrays, spatter_share mine)
{
    return run_lanes(ferry_context, move, false, layout, arrays, mine);
}

SPATTER_VARIANT(even_lanes, run_even_lanes)
SPATTER_VARIANT(free_lanes, run_free_lanes)
