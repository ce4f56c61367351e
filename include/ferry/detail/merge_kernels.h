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
    const ferry_index first = of.begin / job.tile, half = INT64_C(1)
                                                          << ferry_clamp_(job.pass, 0, 62);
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
    ferry_piece_of_sort_ portion = {first, first, first, count, count, 0, count, false};
    if (ferry_passes_of_(job, own.begin, own.end) % 2)
        portion.out_from = (int)ferry_clamp_(own.end - first, 0, count);
    if (ferry_passes_of_(job, next.begin, next.end) % 2)
        portion.out_to = (int)ferry_clamp_(next.begin - first, 0, count);
    return portion;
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
    ferry_piece_of_sort_ portion = {from, from, from, 0, 0, 0, 0, merge.is_from_spare};
    if (from == to || (side && heads[tile + 1].begin <= tile * job.tile))
        return portion;
    portion.count = portion.left = (int)(to - from);
    portion.out_to = merge.is_from_spare ? portion.count : 0;
    if (!cuts_cross) {
        portion.a = from == merge.low ? from : cuts[tile];
        portion.b = merge.middle + from - portion.a;
        portion.left = (int)ferry_clamp_(
            (to == merge.high ? merge.middle : cuts[tile + 1]) - portion.a, -1, INT32_MAX);
    }
    return portion;
}

/* The same within scratch, for the merge that a leaf belongs to when runs have `width` leaves. */
typedef struct {
    int low, middle, high;
} ferry_leaf_merge_;

FERRY_FORCE_INLINE ferry_leaf_merge_ ferry_leaf_merge_of_(ferry_merging_ job,
                                                          ferry_piece_of_sort_ portion,
                                                          FERRY_LOCAL const uint16_t *bounds,
                                                          int width, int leaf)
{
    ferry_leaf_merge_ merge = {0, portion.left, portion.count};
    if (job.pass != FERRY_SORTING_TILES_)
        return merge;
    const int middle = (leaf & -2 * width) + width;
    merge.low = merge.middle = merge.high = middle * job.leaf;
    if (merge.middle < portion.count) {
        merge.low =
            (int)ferry_clamp_(bounds[2 * middle], merge.middle - width * job.leaf, merge.middle);
        merge.high = (int)ferry_clamp_(bounds[2 * middle + 1], merge.middle,
                                       merge.middle + width * job.leaf);
    }
    return merge;
}

/* Sets `cut` to how far a merge has read its first run, once its output has reached `at`. */
#define FERRY_FIND_CUT_(index, cut, merge, at, key, before)                       \
    index cut = (at) - ((merge).high - (merge).middle);                           \
    cut = cut > (merge).low ? cut : (merge).low;                                  \
    for (index top = (at) < (merge).middle ? (at) : (merge).middle; cut < top;) { \
        const index a = cut + (top - cut) / 2;                                    \
        if (before(key((merge).middle + (at)-a - 1), key(a), job.order))          \
            top = a;                                                              \
        else                                                                      \
            cut = a + 1;                                                          \
    }
#define FERRY_STORED_KEY_(k) source[k]
#define FERRY_STAGED_KEY_(k) keys[order[k]]

/* before(a, b, order) is a function. If `values` is NULL, they are the keys' indices. */
#define FERRY_MERGE_KERNELS_(name, T, before)                          \
    FERRY_MERGE_PARTS_(name, T, before, FERRY_CAT_(name, _sort_leaf_), \
                       FERRY_CAT_(name, _merge_leaf_))
#define FERRY_MERGE_PARTS_(name, T, before, sort_leaf, merge_leaf)                                 \
    FERRY_FOR_GPUS                                                                                 \
    FERRY_KERNEL(FERRY_CAT_(name, _cut_), (ferry_merging_, job),                                   \
                 (FERRY_INOUT(const ferry_merge_state_), state),                                   \
                 (FERRY_INOUT(const ferry_tile_head_), heads), (FERRY_OUT(ferry_index), cuts),     \
                 (FERRY_INOUT(const T), out), (FERRY_INOUT(const T), spare))                       \
    {                                                                                              \
        FERRY_FOR(tile) {                                                                          \
            if (!ferry_pass_is_needed_(job, state->longest))                                       \
                continue;                                                                          \
            const ferry_merge_ merge = ferry_merge_at_(job, heads[tile], tile);                    \
            FERRY_GLOBAL const T *source = merge.is_from_spare ? spare : out;                      \
            const ferry_index at = ferry_clamp_(tile * job.tile, merge.low, merge.high);           \
            FERRY_FIND_CUT_(ferry_index, cut, merge, at, FERRY_STORED_KEY_, before)                \
            cuts[tile] = cut;                                                                      \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    /* Sorts each segment's part of a leaf by insertion, and notes the bounds of the first one. */ \
    FERRY_FUNCTION void sort_leaf(ferry_merging_ job, FERRY_GLOBAL const ferry_tile_head_ *heads,  \
                                  FERRY_GLOBAL const int32_t *offsets,                             \
                                  ferry_piece_of_sort_ portion, FERRY_LOCAL const T *keys,         \
                                  FERRY_LOCAL uint16_t *order, FERRY_LOCAL uint16_t *bounds,       \
                                  int leaf)                                                        \
    {                                                                                              \
        const int start = leaf * job.leaf;                                                         \
        ferry_index segment = heads[0].segment - 1;                                                \
        int begin = 0, end = offsets ? 0 : portion.count;                                          \
        for (int k = start; k < start + job.leaf && k < portion.count; k++) {                      \
            if (k >= end)                                                                          \
                ferry_enter_segment_(job, offsets, portion, heads[1].segment, k, &segment, &begin, \
                                     &end);                                                        \
            if (k == start) {                                                                      \
                bounds[2 * leaf] = (uint16_t)begin;                                                \
                bounds[2 * leaf + 1] = (uint16_t)end;                                              \
            }                                                                                      \
            int j = k;                                                                             \
            for (; j > start && j > begin && before(keys[k], FERRY_STAGED_KEY_(j - 1), job.order); \
                 j--)                                                                              \
                order[j] = order[j - 1];                                                           \
            order[j] = (uint16_t)k;                                                                \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    /* Writes a leaf of a merge, or else tells that its cuts cross. */                             \
    FERRY_FUNCTION bool merge_leaf(ferry_merging_ job, ferry_leaf_merge_ merge,                    \
                                   FERRY_LOCAL const T *keys, FERRY_LOCAL const uint16_t *order,   \
                                   FERRY_LOCAL uint16_t *merged, FERRY_LOCAL const uint16_t *cuts, \
                                   int start, int end)                                             \
    {                                                                                              \
        const int from = (int)ferry_clamp_(merge.low, start, end);                                 \
        const int to = (int)ferry_clamp_(merge.high, from, end);                                   \
        for (int k = start; k < from; k++)                                                         \
            merged[k] = order[k];                                                                  \
        for (int k = to; k < end; k++)                                                             \
            merged[k] = order[k];                                                                  \
        if (from == to)                                                                            \
            return false;                                                                          \
        int a = cuts[0], b = merge.middle + from - a;                                              \
        const int a_end = to == merge.high ? merge.middle : cuts[1];                               \
        const int b_end = merge.middle + to - a_end;                                               \
        if (a > a_end || b > b_end)                                                                \
            return true;                                                                           \
        int k = from;                                                                              \
        for (; a < a_end && b < b_end; k++) {                                                      \
            const int takes_b = before(FERRY_STAGED_KEY_(b), FERRY_STAGED_KEY_(a), job.order);     \
            merged[k] = order[takes_b ? b : a];                                                    \
            a += !takes_b;                                                                         \
            b += takes_b;                                                                          \
        }                                                                                          \
        for (int rest = a < a_end ? a : b; k < to; k++)                                            \
            merged[k] = order[rest++];                                                             \
        return false;                                                                              \
    }                                                                                              \
                                                                                                   \
    /* Keys stay at the start of scratch, which suits any alignment, and their indices move. */    \
    FERRY_KERNEL(FERRY_CAT_(name, _merge_), (ferry_merging_, job),                                 \
                 (FERRY_INOUT(const ferry_merge_state_), state),                                   \
                 (FERRY_INOUT(const ferry_tile_head_), heads),                                     \
                 (FERRY_INOUT(const ferry_index), cuts), (FERRY_INOUT(const int32_t), offsets),    \
                 (FERRY_INOUT(const T), in), (FERRY_INOUT(T), out), (FERRY_INOUT(T), spare),       \
                 (FERRY_INOUT(const uint32_t), values), (FERRY_INOUT(uint32_t), values_out),       \
                 (FERRY_INOUT(uint32_t), spare_values))                                            \
    {                                                                                              \
        const bool is_first = job.pass == FERRY_SORTING_TILES_;                                    \
        const int bytes = job.value_bytes;                                                         \
        FERRY_SCRATCH(T, keys, job.tile);                                                          \
        FERRY_SCRATCH(uint16_t, leaf_cuts, job.tile / job.leaf);                                   \
        FERRY_SCRATCH(uint16_t, bounds, 2 * (job.tile / job.leaf));                                \
        FERRY_SCRATCH(uint16_t, orders, 2 * job.tile);                                             \
        FERRY_SCRATCH(uint64_t, words, bytes ? job.tile : 0);                                      \
        FERRY_TEAMS(team) {                                                                        \
            const ferry_index tasks = !ferry_pass_is_needed_(job, state->longest) ? 0              \
                                      : is_first                                  ? job.tiles      \
                                                                                  : 2 * job.tiles;                                  \
            for (ferry_index task = team; task < tasks; task += job.teams) {                       \
                const ferry_piece_of_sort_ portion =                                               \
                    is_first ? ferry_whole_tile_(job, heads, task)                                 \
                             : ferry_piece_to_merge_(job, heads, cuts, state->cuts_cross,          \
                                                     task % job.tiles, task >= job.tiles);         \
                if (portion.count == 0)                                                            \
                    continue;                                                                      \
                FERRY_GLOBAL const T *source = is_first                ? in                        \
                                               : portion.is_from_spare ? spare                     \
                                                                       : out;                      \
                FERRY_GLOBAL const uint32_t *source_values = is_first ? values                     \
                                                             : portion.is_from_spare               \
                                                                 ? spare_values                    \
                                                                 : values_out;                     \
                const int leaves = (portion.count + job.leaf - 1) / job.leaf;                      \
                FERRY_LOCAL uint16_t *order = orders;                                              \
                FERRY_TEAM_FOR(k, 0, portion.count) {                                              \
                    const ferry_index at =                                                         \
                        k + (k < portion.left ? portion.a : portion.b - portion.left);             \
                    keys[k] = source[at];                                                          \
                    order[k] = (uint16_t)k;                                                        \
                    if (bytes)                                                                     \
                        words[k] =                                                                 \
                            source_values ? ferry_word_(source_values, bytes, at) : (uint64_t)at;  \
                }                                                                                  \
                FERRY_TEAM_FOR(leaf, 0, is_first ? leaves : 0)                                     \
                    sort_leaf(job, heads + task, offsets, portion, keys, order, bounds,            \
                              (int)leaf);                                                          \
                for (int width = 1; width < (is_first ? leaves : 2); width *= 2) {                 \
                    FERRY_LOCAL uint16_t *merged = orders + (order == orders ? job.tile : 0);      \
                    FERRY_TEAM_FOR(leaf, 0, leaves) {                                              \
                        const ferry_leaf_merge_ merge =                                            \
                            ferry_leaf_merge_of_(job, portion, bounds, width, (int)leaf);          \
                        const int at = (int)ferry_clamp_(leaf * job.leaf, merge.low, merge.high);  \
                        FERRY_FIND_CUT_(int, cut, merge, at, FERRY_STAGED_KEY_, before)            \
                        leaf_cuts[leaf] = (uint16_t)cut;                                           \
                    }                                                                              \
                    int cross = 0;                                                                 \
                    FERRY_TEAM_REDUCE(leaf, 0, leaves, FERRY_BIT_OR(int, cross))                   \
                        cross |= merge_leaf(                                                       \
                            job, ferry_leaf_merge_of_(job, portion, bounds, width, (int)leaf),     \
                            keys, order, merged, leaf_cuts + leaf, (int)leaf * job.leaf,           \
                            (int)ferry_clamp_((leaf + 1) * job.leaf, 0, portion.count));           \
                    order = cross ? order : merged;                                                \
                }                                                                                  \
                FERRY_TEAM_FOR(k, 0, portion.count) {                                              \
                    const bool is_out = k >= portion.out_from && k < portion.out_to;               \
                    (is_out ? out : spare)[portion.to + k] = FERRY_STAGED_KEY_(k);                 \
                    if (bytes)                                                                     \
                        ferry_set_word_(is_out ? values_out : spare_values, bytes, portion.to + k, \
                                        words[order[k]]);                                          \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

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
#define FERRY_COMPARISON_(name, T)                                                                \
    static ferry_status FERRY_CAT_(name, _launch_)(ferry_queue * queue, ferry_shape shape,        \
                                                   bool cuts, const ferry_merge_pass_ *with)      \
    {                                                                                             \
        T *out = (T *)with->out, *spare = (T *)with->spare;                                       \
        if (cuts)                                                                                 \
            return FERRY_CAT_(name, _cut_)(queue, shape, with->job, with->state, with->heads,     \
                                           with->cuts, out, spare);                               \
        return FERRY_CAT_(name,                                                                   \
                          _merge_)(queue, shape, with->job, with->state, with->heads, with->cuts, \
                                   (const int32_t *)with->offsets, (const T *)with->in, out,      \
                                   spare, (const uint32_t *)with->values,                         \
                                   (uint32_t *)with->values_out, (uint32_t *)with->spare_values); \
    }                                                                                             \
    static const ferry_comparison_ FERRY_CAT_(name, _comparison_) = {sizeof(T),                   \
                                                                     FERRY_CAT_(name, _launch_)};
#else
#define FERRY_COMPARISON_(name, T)
#endif

#endif
