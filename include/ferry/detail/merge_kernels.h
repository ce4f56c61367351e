/* The merge sort behind FERRY_DEFINE_SORT and sorts of segments, in the public language.
 *
 * Teams sort tiles of the array, keeping segments apart. A segment that spans several tiles then
 * needs passes that merge its pieces, from `out` to a spare array and back, so that it ends in
 * `out`.
 *
 * Every merge is cut where its outputs are cut, by binary searches. With a comparison that is no
 * strict order those cuts may cross, which would lose keys. Such a merge is left undone. */
#ifndef FERRY_DETAIL_MERGE_KERNELS_H
#define FERRY_DETAIL_MERGE_KERNELS_H

#include <ferry/detail/words.h>

/* A number's rank is (bits ^ flip) & mask, once a float's bits have been put in order. */
typedef struct {
    uint64_t flip, mask;
    int32_t is_float, is_descending;
} ferry_key_order_;

/* The segment that holds a tile's first key. One more follows the last tile. */
typedef struct {
    ferry_index segment, begin, end;
} ferry_tile_head_;

enum { FERRY_SORTING_TILES_ = -1 }; /* the pass before the merges */

typedef struct {
    ferry_key_order_ order;
    ferry_index count, tiles, teams;
    int32_t tile, leaf; /* keys of a team, and of a lane */
    int32_t pass, offset_bytes, value_bytes, unused_;
} ferry_merging_;

typedef struct {
    ferry_index longest; /* segment, or INT64_MAX if the offsets are faulty */
    ferry_index cuts_cross;
} ferry_merge_state_;

FERRY_FUNCTION int ferry_passes_of_(ferry_merging_ job, ferry_index begin, ferry_index end)
{
    int passes = 0;
    while (begin < end && ((end - 1) / job.tile - begin / job.tile) >> passes)
        passes++;
    return passes;
}

FERRY_FUNCTION bool ferry_pass_is_needed_(ferry_merging_ job, ferry_index longest)
{
    return longest < INT64_MAX &&
           (job.pass == FERRY_SORTING_TILES_ || (longest / job.tile + 1) >> job.pass);
}

/* Of [low, middle) with [middle, high). It is empty if the segment needs no such pass. */
typedef struct {
    ferry_index low, middle, high;
    bool is_from_spare;
} ferry_merge_;

FERRY_FUNCTION ferry_merge_ ferry_merge_at_(ferry_merging_ job, ferry_tile_head_ of,
                                            ferry_index tile)
{
    const int left = ferry_passes_of_(job, of.begin, of.end) - job.pass;
    const ferry_index first = of.begin / job.tile, half = INT64_C(1) << job.pass;
    const ferry_index start = tile - (tile - first) % (2 * half),
                      end = left > 0 ? of.end : of.begin;
    ferry_merge_ merge = {ferry_clamp_(start * job.tile, of.begin, end),
                          ferry_clamp_((start + half) * job.tile, of.begin, end),
                          ferry_clamp_((start + 2 * half) * job.tile, of.begin, end),
                          left % 2 != 0};
    return merge;
}

/* What a team does at a time: it reads `count` keys, of which the first `left` start at `a` and the
 * rest at `b`, and writes them from `to` on. Those from `out_from` to `out_to` go to `out`. */
typedef struct {
    ferry_index a, b, to;
    int count, left, out_from, out_to;
    bool is_from_spare;
} ferry_piece_of_sort_;

FERRY_FUNCTION ferry_piece_of_sort_ ferry_whole_tile_(ferry_merging_ job,
                                                      FERRY_GLOBAL const ferry_tile_head_ *heads,
                                                      ferry_index tile)
{
    const ferry_tile_head_ own = heads[tile], next = heads[tile + 1];
    const ferry_index first = tile * job.tile;
    const int count = (int)ferry_clamp_(job.count - first, 0, job.tile);
    ferry_piece_of_sort_ piece = {first, first, first, count, count, 0, count, false};
    if (ferry_passes_of_(job, own.begin, own.end) % 2)
        piece.out_from = (int)ferry_clamp_(own.end - first, 0, count);
    if (ferry_passes_of_(job, next.begin, next.end) % 2)
        piece.out_to = (int)ferry_clamp_(next.begin - first, 0, count);
    return piece;
}

/* A tile has a piece of the segment at its head, and may have the start of that at the next one's.
 */
FERRY_FUNCTION ferry_piece_of_sort_ ferry_piece_to_merge_(
    ferry_merging_ job, FERRY_GLOBAL const ferry_tile_head_ *heads,
    FERRY_GLOBAL const ferry_index *cuts, bool cuts_cross, ferry_index tile, int side)
{
    const ferry_merge_ merge = ferry_merge_at_(job, heads[tile + side], tile);
    const ferry_index from = ferry_clamp_(tile * job.tile, merge.low, merge.high);
    const ferry_index to = ferry_clamp_((tile + 1) * job.tile, merge.low, merge.high);
    ferry_piece_of_sort_ piece = {from, from, from, 0, 0, 0, 0, merge.is_from_spare};
    if (from == to || (side && heads[tile + 1].begin <= tile * job.tile))
        return piece;
    piece.count = piece.left = (int)(to - from);
    piece.out_to = merge.is_from_spare ? piece.count : 0;
    if (!cuts_cross) {
        piece.a = from == merge.low ? from : cuts[tile];
        piece.b = merge.middle + from - piece.a;
        piece.left = (int)ferry_clamp_((to == merge.high ? merge.middle : cuts[tile + 1]) - piece.a,
                                       -1, INT32_MAX);
    }
    return piece;
}

/* The same within scratch, for the merge that a leaf belongs to when runs have `width` leaves. */
typedef struct {
    int low, middle, high;
} ferry_leaf_merge_;

FERRY_FORCE_INLINE ferry_leaf_merge_ ferry_leaf_merge_of_(ferry_merging_ job,
                                                          ferry_piece_of_sort_ piece,
                                                          FERRY_LOCAL const uint16_t *bounds,
                                                          int width, int leaf)
{
    ferry_leaf_merge_ merge = {0, piece.left, piece.count};
    if (job.pass != FERRY_SORTING_TILES_)
        return merge;
    const int middle = (leaf & -2 * width) + width;
    merge.low = merge.middle = merge.high = middle * job.leaf;
    if (merge.middle < piece.count) {
        merge.low =
            (int)ferry_clamp_(bounds[2 * middle], merge.middle - width * job.leaf, merge.middle);
        merge.high = (int)ferry_clamp_(bounds[2 * middle + 1], merge.middle,
                                       merge.middle + width * job.leaf);
    }
    return merge;
}

// clang-format off
/* Sets `cut` to how far the first run of a merge has been read, once the output has reached `at`. */
#define FERRY_FIND_CUT_(index, cut, merge, at, key, before)                                        \
    index cut = (at) - ((merge).high - (merge).middle);                                            \
    cut = cut > (merge).low ? cut : (merge).low;                                                   \
    for (index ferry_top = (at) < (merge).middle ? (at) : (merge).middle; cut < ferry_top;) {      \
        const index ferry_a = cut + (ferry_top - cut) / 2;                                         \
        if (before(key((merge).middle + (at) - ferry_a - 1), key(ferry_a), ferry_job.order))       \
            ferry_top = ferry_a;                                                                   \
        else                                                                                       \
            cut = ferry_a + 1;                                                                     \
    }
#define FERRY_STORED_KEY_(k) ferry_source[k]
#define FERRY_STAGED_KEY_(k) ferry_keys[ferry_order[k]]

/* before(a, b, order) is a function. Without ferry_values, the values are the keys' indices. */
#define FERRY_MERGE_KERNELS_(name, T, before)                                                      \
    FERRY_FOR_GPUS FERRY_KERNEL(FERRY_CAT_(name, _cut_), (ferry_merging_, ferry_job),              \
        (FERRY_INOUT(const ferry_merge_state_), ferry_state),                                      \
        (FERRY_INOUT(const ferry_tile_head_), ferry_heads), (FERRY_OUT(ferry_index), ferry_cuts),  \
        (FERRY_INOUT(const T), ferry_out), (FERRY_INOUT(const T), ferry_spare))                    \
    {                                                                                              \
        FERRY_FOR(ferry_tile) {                                                                    \
            if (!ferry_pass_is_needed_(ferry_job, ferry_state->longest))                           \
                continue;                                                                          \
            const ferry_merge_ ferry_merge = ferry_merge_at_(ferry_job, ferry_heads[ferry_tile], ferry_tile); \
            FERRY_GLOBAL const T *ferry_source = ferry_merge.is_from_spare ? ferry_spare : ferry_out; \
            const ferry_index ferry_at = ferry_clamp_(ferry_tile * ferry_job.tile, ferry_merge.low, \
                                                      ferry_merge.high);                           \
            FERRY_FIND_CUT_(ferry_index, ferry_cut, ferry_merge, ferry_at, FERRY_STORED_KEY_, before) \
            ferry_cuts[ferry_tile] = ferry_cut;                                                    \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    /* Sorts each segment's part of a leaf by insertion, and notes the bounds of the first one. */ \
    FERRY_FUNCTION void FERRY_CAT_(name, _sort_leaf_)(ferry_merging_ ferry_job,                    \
        FERRY_GLOBAL const ferry_tile_head_ *ferry_heads, FERRY_GLOBAL const int32_t *ferry_offsets, \
        ferry_piece_of_sort_ ferry_piece, FERRY_LOCAL const T *ferry_keys,                         \
        FERRY_LOCAL uint16_t *ferry_order, FERRY_LOCAL uint16_t *ferry_bounds_, int ferry_leaf)    \
    {                                                                                              \
        const int ferry_start = ferry_leaf * ferry_job.leaf;                                       \
        ferry_index ferry_segment = ferry_heads[0].segment - 1;                                    \
        int ferry_begin = 0, ferry_end = ferry_offsets ? 0 : ferry_piece.count;                    \
        for (int ferry_k = ferry_start;                                                            \
             ferry_k < ferry_start + ferry_job.leaf && ferry_k < ferry_piece.count; ferry_k++) {   \
            if (ferry_k >= ferry_end)                                                              \
                ferry_enter_segment_(ferry_job, ferry_offsets, ferry_piece, ferry_heads[1].segment, \
                                     ferry_k, &ferry_segment, &ferry_begin, &ferry_end);           \
            if (ferry_k == ferry_start) {                                                          \
                ferry_bounds_[2 * ferry_leaf] = (uint16_t)ferry_begin;                             \
                ferry_bounds_[2 * ferry_leaf + 1] = (uint16_t)ferry_end;                           \
            }                                                                                      \
            int ferry_j = ferry_k;                                                                 \
            for (; ferry_j > ferry_start && ferry_j > ferry_begin &&                               \
                   before(ferry_keys[ferry_k], FERRY_STAGED_KEY_(ferry_j - 1), ferry_job.order);   \
                 ferry_j--)                                                                        \
                ferry_order[ferry_j] = ferry_order[ferry_j - 1];                                   \
            ferry_order[ferry_j] = (uint16_t)ferry_k;                                              \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    /* Writes a leaf of a merge, or else tells that its cuts cross. */                             \
    FERRY_FUNCTION bool FERRY_CAT_(name, _merge_leaf_)(ferry_merging_ ferry_job,                   \
        ferry_leaf_merge_ ferry_merge, FERRY_LOCAL const T *ferry_keys,                            \
        FERRY_LOCAL const uint16_t *ferry_order, FERRY_LOCAL uint16_t *ferry_merged,               \
        FERRY_LOCAL const uint16_t *ferry_cuts, int ferry_start, int ferry_end)                    \
    {                                                                                              \
        const int ferry_from = (int)ferry_clamp_(ferry_merge.low, ferry_start, ferry_end);         \
        const int ferry_to = (int)ferry_clamp_(ferry_merge.high, ferry_from, ferry_end);           \
        for (int ferry_k = ferry_start; ferry_k < ferry_from; ferry_k++)                           \
            ferry_merged[ferry_k] = ferry_order[ferry_k];                                          \
        for (int ferry_k = ferry_to; ferry_k < ferry_end; ferry_k++)                               \
            ferry_merged[ferry_k] = ferry_order[ferry_k];                                          \
        if (ferry_from == ferry_to)                                                                \
            return false;                                                                          \
        int ferry_a = ferry_cuts[0], ferry_b = ferry_merge.middle + ferry_from - ferry_a;          \
        const int ferry_a_end = ferry_to == ferry_merge.high ? ferry_merge.middle : ferry_cuts[1]; \
        const int ferry_b_end = ferry_merge.middle + ferry_to - ferry_a_end;                       \
        if (ferry_a > ferry_a_end || ferry_b > ferry_b_end)                                        \
            return true;                                                                           \
        int ferry_k = ferry_from;                                                                  \
        for (; ferry_a < ferry_a_end && ferry_b < ferry_b_end; ferry_k++) {                        \
            const int ferry_takes_b =                                                              \
                before(FERRY_STAGED_KEY_(ferry_b), FERRY_STAGED_KEY_(ferry_a), ferry_job.order);   \
            ferry_merged[ferry_k] = ferry_order[ferry_takes_b ? ferry_b : ferry_a];                \
            ferry_a += !ferry_takes_b;                                                             \
            ferry_b += ferry_takes_b;                                                              \
        }                                                                                          \
        for (int ferry_rest = ferry_a < ferry_a_end ? ferry_a : ferry_b; ferry_k < ferry_to; ferry_k++) \
            ferry_merged[ferry_k] = ferry_order[ferry_rest++];                                     \
        return false;                                                                              \
    }                                                                                              \
                                                                                                   \
    /* Keys stay at the start of scratch, which suits any alignment, and their indices move. */    \
    FERRY_KERNEL(FERRY_CAT_(name, _merge_), (ferry_merging_, ferry_job),                           \
        (FERRY_INOUT(const ferry_merge_state_), ferry_state),                                      \
        (FERRY_INOUT(const ferry_tile_head_), ferry_heads),                                        \
        (FERRY_INOUT(const ferry_index), ferry_cuts), (FERRY_INOUT(const int32_t), ferry_offsets), \
        (FERRY_INOUT(const T), ferry_in), (FERRY_INOUT(T), ferry_out), (FERRY_INOUT(T), ferry_spare), \
        (FERRY_INOUT(const uint32_t), ferry_values), (FERRY_INOUT(uint32_t), ferry_values_out),    \
        (FERRY_INOUT(uint32_t), ferry_spare_values))                                               \
    {                                                                                              \
        const bool ferry_is_first = ferry_job.pass == FERRY_SORTING_TILES_;                        \
        const int ferry_bytes = ferry_job.value_bytes;                                             \
        FERRY_SCRATCH(T, ferry_keys, ferry_job.tile);                                              \
        FERRY_SCRATCH(uint16_t, ferry_leaf_cuts, ferry_job.tile / ferry_job.leaf);                 \
        FERRY_SCRATCH(uint16_t, ferry_bounds_, 2 * (ferry_job.tile / ferry_job.leaf));             \
        FERRY_SCRATCH(uint16_t, ferry_orders, 2 * ferry_job.tile);                                 \
        FERRY_SCRATCH(uint64_t, ferry_words, ferry_bytes ? ferry_job.tile : 0);                    \
        FERRY_TEAMS(ferry_team) {                                                                  \
            const ferry_index ferry_tasks = !ferry_pass_is_needed_(ferry_job, ferry_state->longest) ? 0 \
                                            : ferry_is_first ? ferry_job.tiles : 2 * ferry_job.tiles; \
            for (ferry_index ferry_task = ferry_team; ferry_task < ferry_tasks;                    \
                 ferry_task += ferry_job.teams) {                                                  \
                const ferry_piece_of_sort_ ferry_piece = ferry_is_first                            \
                    ? ferry_whole_tile_(ferry_job, ferry_heads, ferry_task)                        \
                    : ferry_piece_to_merge_(ferry_job, ferry_heads, ferry_cuts, ferry_state->cuts_cross, \
                                            ferry_task % ferry_job.tiles, ferry_task >= ferry_job.tiles); \
                if (ferry_piece.count == 0)                                                        \
                    continue;                                                                      \
                FERRY_GLOBAL const T *ferry_source =                                               \
                    ferry_is_first ? ferry_in : ferry_piece.is_from_spare ? ferry_spare : ferry_out; \
                FERRY_GLOBAL const uint32_t *ferry_source_values = ferry_is_first ? ferry_values   \
                    : ferry_piece.is_from_spare ? ferry_spare_values : ferry_values_out;           \
                const int ferry_leaves = (ferry_piece.count + ferry_job.leaf - 1) / ferry_job.leaf; \
                FERRY_LOCAL uint16_t *ferry_order = ferry_orders;                                  \
                FERRY_TEAM_FOR(ferry_k, 0, ferry_piece.count) {                                    \
                    const ferry_index ferry_at = ferry_k + (ferry_k < ferry_piece.left             \
                                                     ? ferry_piece.a : ferry_piece.b - ferry_piece.left); \
                    ferry_keys[ferry_k] = ferry_source[ferry_at];                                  \
                    ferry_order[ferry_k] = (uint16_t)ferry_k;                                      \
                    if (ferry_bytes)                                                               \
                        ferry_words[ferry_k] = ferry_source_values                                 \
                            ? ferry_word_(ferry_source_values, ferry_bytes, ferry_at) : (uint64_t)ferry_at; \
                }                                                                                  \
                FERRY_TEAM_FOR(ferry_leaf, 0, ferry_is_first ? ferry_leaves : 0)                   \
                    FERRY_CAT_(name, _sort_leaf_)(ferry_job, ferry_heads + ferry_task, ferry_offsets, \
                        ferry_piece, ferry_keys, ferry_order, ferry_bounds_, (int)ferry_leaf);     \
                for (int ferry_width = 1; ferry_width < (ferry_is_first ? ferry_leaves : 2);       \
                     ferry_width *= 2) {                                                           \
                    FERRY_LOCAL uint16_t *ferry_merged =                                           \
                        ferry_orders + (ferry_order == ferry_orders ? ferry_job.tile : 0);         \
                    FERRY_TEAM_FOR(ferry_leaf, 0, ferry_leaves) {                                  \
                        const ferry_leaf_merge_ ferry_merge = ferry_leaf_merge_of_(                \
                            ferry_job, ferry_piece, ferry_bounds_, ferry_width, (int)ferry_leaf);  \
                        const int ferry_at = (int)ferry_clamp_(ferry_leaf * ferry_job.leaf,        \
                                                               ferry_merge.low, ferry_merge.high); \
                        FERRY_FIND_CUT_(int, ferry_cut, ferry_merge, ferry_at, FERRY_STAGED_KEY_, before) \
                        ferry_leaf_cuts[ferry_leaf] = (uint16_t)ferry_cut;                         \
                    }                                                                              \
                    int ferry_cross = 0;                                                           \
                    FERRY_TEAM_REDUCE(ferry_leaf, 0, ferry_leaves, FERRY_BIT_OR(int, ferry_cross)) \
                        ferry_cross |= FERRY_CAT_(name, _merge_leaf_)(ferry_job,                   \
                            ferry_leaf_merge_of_(ferry_job, ferry_piece, ferry_bounds_, ferry_width, \
                                                 (int)ferry_leaf),                                 \
                            ferry_keys, ferry_order, ferry_merged, ferry_leaf_cuts + ferry_leaf,   \
                            (int)ferry_leaf * ferry_job.leaf,                                      \
                            (int)ferry_clamp_((ferry_leaf + 1) * ferry_job.leaf, 0, ferry_piece.count)); \
                    ferry_order = ferry_cross ? ferry_order : ferry_merged;                        \
                }                                                                                  \
                FERRY_TEAM_FOR(ferry_k, 0, ferry_piece.count) {                                    \
                    const bool ferry_is_out = ferry_k >= ferry_piece.out_from && ferry_k < ferry_piece.out_to; \
                    (ferry_is_out ? ferry_out : ferry_spare)[ferry_piece.to + ferry_k] =           \
                        FERRY_STAGED_KEY_(ferry_k);                                                \
                    if (ferry_bytes)                                                               \
                        ferry_set_word_(ferry_is_out ? ferry_values_out : ferry_spare_values, ferry_bytes, \
                                        ferry_piece.to + ferry_k, ferry_words[ferry_order[ferry_k]]); \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }
// clang-format on

/* Moves on to the segment of a tile's key `k`, and gives its bounds within the tile. */
FERRY_FUNCTION void ferry_enter_segment_(ferry_merging_ job, FERRY_GLOBAL const int32_t *offsets,
                                         ferry_piece_of_sort_ tile, ferry_index last, int k,
                                         ferry_index *segment, int *begin, int *end)
{
    ++*segment;
    if (ferry_position_(offsets, job.offset_bytes, *segment + 1) <= tile.a + k)
        *segment = ferry_segment_of_(offsets, job.offset_bytes, *segment + 1, last, tile.a + k);
    *begin = (int)ferry_clamp_(ferry_position_(offsets, job.offset_bytes, *segment) - tile.a, 0,
                               tile.count);
    *end = (int)ferry_clamp_(ferry_position_(offsets, job.offset_bytes, *segment + 1) - tile.a, 0,
                             tile.count);
}

#ifndef FERRY_DEVICE_COMPILER_
/* A launch of one of those kernels, for the library to ask for. */
typedef struct {
    ferry_merging_ job;
    ferry_merge_state_ *state;
    ferry_tile_head_ *heads;
    ferry_index *cuts;
    const void *offsets, *in, *values;
    void *out, *spare, *values_out, *spare_values;
} ferry_merge_pass_;

/* A type with a comparison. */
typedef struct {
    size_t key_bytes;
    ferry_status (*launch)(ferry_queue *queue, ferry_shape shape, bool cuts,
                           const ferry_merge_pass_ *with);
} ferry_comparison_;
#endif

#if FERRY_HOST_CODE
// clang-format off
#define FERRY_COMPARISON_(name, T)                                                                 \
    static ferry_status FERRY_CAT_(name, _launch_)(ferry_queue *queue, ferry_shape shape, bool cuts, \
                                                   const ferry_merge_pass_ *with)                  \
    {                                                                                              \
        T *out = (T *)with->out, *spare = (T *)with->spare;                                        \
        if (cuts)                                                                                  \
            return FERRY_CAT_(name, _cut_)(queue, shape, with->job, with->state, with->heads, with->cuts, \
                                           out, spare);                                            \
        return FERRY_CAT_(name, _merge_)(queue, shape, with->job, with->state, with->heads, with->cuts, \
            (const int32_t *)with->offsets, (const T *)with->in, out, spare,                       \
            (const uint32_t *)with->values, (uint32_t *)with->values_out, (uint32_t *)with->spare_values); \
    }                                                                                              \
    static const ferry_comparison_ FERRY_CAT_(name, _comparison_) = {sizeof(T), FERRY_CAT_(name, _launch_)};
// clang-format on
#else
#define FERRY_COMPARISON_(name, T)
#endif

#endif
