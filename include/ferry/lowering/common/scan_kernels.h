/* The kernels behind <ferry/scan.h>, in the public language.
 *
 * Teams draw tiles in order, post each tile's total on a board, and read there what comes before.
 * The board is a tree: a total for each tile, for each 32 tiles, for each 32 of those, and so on. A
 * tile's prefix is at most 31 totals from each level, always the same ones in the same order, so
 * rounding never depends on timing, and no tile waits for a chain of others. */
#ifndef FERRY_LOWERING_SCAN_KERNELS_H
#define FERRY_LOWERING_SCAN_KERNELS_H

#include <ferry/kernel.h>

enum {
    FERRY_BOARD_BITS_ = 5,
    FERRY_BOARD_RADIX_ = 1 << FERRY_BOARD_BITS_,
    FERRY_BOARD_LEVELS_ = 8,
    FERRY_BOARD_HEADER_ = 32, /* words: the next ticket, then the scan's total */
    FERRY_BOARD_TOTAL_ = 16
};

#ifndef FERRY_SCAN_TILE_BYTES_
#define FERRY_SCAN_TILE_BYTES_ 27648
#endif
#ifndef FERRY_SCAN_WIDE_
#define FERRY_SCAN_WIDE_ 256
#endif
/* A lane's run is odd, so that the lanes' runs start in different banks of scratch. */
#define FERRY_SCAN_LANES_(type) (sizeof(type) <= 16 ? FERRY_SCAN_WIDE_ : 64)
#define FERRY_SCAN_RUN_(type)                                  \
    ((int)((FERRY_SCAN_TILE_BYTES_ / FERRY_SCAN_LANES_(type) / \
                (sizeof(type) < 4 ? 4 : sizeof(type)) -        \
            1) |                                               \
           1))
#define FERRY_SCAN_WORDS_(type) ((int)(sizeof(type) + 3) / 4)
/* Fits in a core's second cache. */
#define FERRY_SCAN_STRETCH_(type) ((ferry_index)((128 << 10) / sizeof(type)))

/* Where a level's totals start, counted in totals. */
FERRY_FUNCTION ferry_index ferry_board_level_(ferry_index tiles, int level)
{
    ferry_index start = 0;
    for (; level > 0; level--, tiles >>= FERRY_BOARD_BITS_)
        start += tiles;
    return start;
}

// clang-format off
#define FERRY_SCAN_KERNELS_(name, reducer) \
    FERRY_SCAN_PARTS_(reducer, FERRY_TYPE_(reducer), FERRY_VARIABLE_(reducer), \
                      FERRY_CAT_(name, _post_), FERRY_CAT_(name, _await_), \
                      FERRY_CAT_(name, _before_), FERRY_CAT_(name, _staged_), \
                      FERRY_CAT_(name, _direct_))

#define FERRY_SCAN_PARAMETERS_(T)                                                                  \
    (ferry_index, ferry_n), (ferry_index, ferry_tiles), (int, ferry_inclusive),                    \
    (FERRY_INOUT(const T), ferry_in), (FERRY_OUT(T), ferry_out), (FERRY_INOUT(uint64_t), ferry_board)

#define FERRY_SCAN_PARTS_(reducer, T, v, post, await, before, staged, direct)                      \
    /* Each 32 bits of a total carry their own flag, so that no fence is needed. */                \
    FERRY_FORCE_INLINE void post(FERRY_GLOBAL uint64_t *board, ferry_index slot, T total)          \
    {                                                                                              \
        union { uint32_t words[FERRY_SCAN_WORDS_(T)]; T whole; } parcel = {{0}};                   \
        parcel.whole = total;                                                                      \
        FERRY_UNROLL                                                                               \
        for (int w = 0; w < FERRY_SCAN_WORDS_(T); w++)                                             \
            ferry_atomic_store(board + FERRY_BOARD_HEADER_ + slot * FERRY_SCAN_WORDS_(T) + w,      \
                               UINT64_C(1) << 32 | parcel.words[w]);                               \
    }                                                                                              \
                                                                                                   \
    FERRY_FORCE_INLINE T await(FERRY_GLOBAL uint64_t *board, ferry_index slot)                     \
    {                                                                                              \
        union { uint32_t words[FERRY_SCAN_WORDS_(T)]; T whole; } parcel;                           \
        uint64_t flags;                                                                            \
        do {                                                                                       \
            flags = UINT64_C(1) << 32;                                                             \
            FERRY_UNROLL                                                                           \
            for (int w = 0; w < FERRY_SCAN_WORDS_(T); w++) {                                       \
                uint64_t word =                                                                    \
                    ferry_atomic_load(board + FERRY_BOARD_HEADER_ + slot * FERRY_SCAN_WORDS_(T) + w); \
                parcel.words[w] = (uint32_t)word;                                                  \
                flags &= word;                                                                     \
            }                                                                                      \
        } while (!flags);                                                                          \
        return parcel.whole;                                                                       \
    }                                                                                              \
                                                                                                   \
    /* Posts the tile's total, and gives the join of all tiles before it. */                       \
    FERRY_FORCE_INLINE T before(FERRY_CONTEXT, FERRY_GLOBAL uint64_t *board, ferry_index tiles,    \
                                ferry_index tile, T own, FERRY_LOCAL T *parts)                     \
    {                                                                                              \
        FERRY_NO_BARRIERS;                                                                         \
        int levels = 0;                                                                            \
        while (tile >> FERRY_BOARD_BITS_ * levels)                                                 \
            levels++;                                                                              \
        FERRY_SINGLE post(board, tile, own);                                                       \
        /* A group reads each level. The last tile of 32 posts their total before it waits for a   \
         * higher level, so the first group reads all the levels that the tile completes. */       \
        int completed = 0;                                                                         \
        while ((~tile >> FERRY_BOARD_BITS_ * completed) % FERRY_BOARD_RADIX_ == 0)                 \
            completed++;                                                                           \
        FERRY_GROUPS(job, 0, levels - completed + 1, FERRY_BOARD_RADIX_) {                         \
            T subtree = own;                                                                       \
            int last = completed + (int)job - 1;                                                   \
            for (int level = job ? last : 0; level <= last; level++) {                             \
                ferry_index place = tile >> FERRY_BOARD_BITS_ * level;                             \
                ferry_index end = ferry_board_level_(tiles, level) + place;                        \
                T v = FERRY_IDENTITY_(reducer);                                                    \
                FERRY_GROUP_SCAN(slot, end - place % FERRY_BOARD_RADIX_, end, reducer, ferry_p,    \
                                 await(board, slot)) {}                                            \
                subtree = job ? subtree : FERRY_JOIN_(reducer, v, subtree);                        \
                FERRY_GROUP_SINGLE {                                                               \
                    parts[level] = v;                                                              \
                    if (job == 0)                                                                  \
                        post(board, ferry_board_level_(tiles, level + 1) +                         \
                                        place / FERRY_BOARD_RADIX_, subtree);                      \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
        FERRY_BARRIER();                                                                           \
        T joined = FERRY_IDENTITY_(reducer);                                                       \
        while (levels-- > 0)                                                                       \
            joined = FERRY_JOIN_(reducer, joined, parts[levels]);                                  \
        return joined;                                                                             \
    }                                                                                              \
                                                                                                   \
    /* For GPUs: the tile waits in scratch, where each lane scans a run of it. */                  \
    FERRY_SIZED_KERNEL(staged, FERRY_SCAN_LANES_(T), FERRY_SCAN_PARAMETERS_(T))                    \
    {                                                                                              \
        enum { LANES = FERRY_SCAN_LANES_(T), RUN = FERRY_SCAN_RUN_(T), TILE = LANES * RUN };       \
        FERRY_SCRATCH(T, items, TILE);                                                             \
        FERRY_SCRATCH(T, parts, FERRY_BOARD_LEVELS_);                                              \
        FERRY_SCRATCH(T, runs, LANES);                                                             \
        FERRY_TEAMS(team) {                                                                        \
            FERRY_NO_BARRIERS;                                                                     \
            ferry_index tile = 0;                                                                  \
            FERRY_TEAM_BROADCAST(ferry_index, tile)                                                \
                tile = (ferry_index)ferry_atomic_add(ferry_board, 1);                              \
            const ferry_index first = tile * TILE;                                                 \
            const int count = ferry_n - first < TILE ? (int)(ferry_n - first) : TILE;              \
            FERRY_LANES(lane) {                                                                    \
                T loaded[RUN];                                                                     \
                FERRY_UNROLL                                                                       \
                for (int k = 0; k < RUN; k++)                                                      \
                    loaded[k] = k * LANES + (int)lane < count ? ferry_in[first + lane + k * LANES] \
                                                              : FERRY_IDENTITY_(reducer);          \
                FERRY_UNROLL                                                                       \
                for (int k = 0; k < RUN; k++)                                                      \
                    items[lane + k * LANES] = loaded[k];                                           \
            }                                                                                      \
            FERRY_BARRIER();                                                                       \
            FERRY_LANES(lane) {                                                                    \
                T run = items[lane * RUN];                                                         \
                FERRY_UNROLL                                                                       \
                for (int k = 1; k < RUN; k++)                                                      \
                    run = FERRY_JOIN_(reducer, run, items[lane * RUN + k]);                        \
                runs[lane] = run;                                                                  \
            }                                                                                      \
            FERRY_BARRIER();                                                                       \
            T v = FERRY_IDENTITY_(reducer);                                                        \
            FERRY_TEAM_EXCLUSIVE_SCAN(j, 0, LANES, reducer, ferry_p, runs[j])                      \
                runs[j] = ferry_p;                                                                 \
            const T prefix = before(ferry_context, ferry_board, ferry_tiles, tile, v, parts);      \
            FERRY_LANES(lane) {                                                                    \
                T running = FERRY_JOIN_(reducer, prefix, runs[lane]);                              \
                FERRY_UNROLL                                                                       \
                for (int k = 0; k < RUN; k++) {                                                    \
                    T next = FERRY_JOIN_(reducer, running, items[lane * RUN + k]);                 \
                    items[lane * RUN + k] = ferry_inclusive ? next : running;                      \
                    running = next;                                                                \
                }                                                                                  \
                if (tile == ferry_tiles - 1 && lane == (count ? count - 1 : 0) / RUN)              \
                    *(FERRY_GLOBAL T *)(FERRY_GLOBAL void *)(ferry_board + FERRY_BOARD_TOTAL_) = running; \
            }                                                                                      \
            FERRY_BARRIER();                                                                       \
            FERRY_LANES(lane) {                                                                    \
                FERRY_UNROLL                                                                       \
                for (int k = 0; k < RUN; k++) {                                                    \
                    if (k * LANES + (int)lane < count)                                             \
                        ferry_out[first + lane + k * LANES] = items[lane + k * LANES];             \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    /* For CPUs: one lane reads the tile twice, the second time from its cache. */                 \
    FERRY_SIZED_KERNEL(direct, 1, FERRY_SCAN_PARAMETERS_(T))                                       \
    {                                                                                              \
        FERRY_SCRATCH(T, parts, FERRY_BOARD_LEVELS_);                                              \
        FERRY_TEAMS(team) {                                                                        \
            ferry_index tile = 0;                                                                  \
            FERRY_TEAM_BROADCAST(ferry_index, tile)                                                \
                tile = (ferry_index)ferry_atomic_add(ferry_board, 1);                              \
            const ferry_index first = tile * FERRY_SCAN_STRETCH_(T);                               \
            const ferry_index end = tile + 1 < ferry_tiles ? first + FERRY_SCAN_STRETCH_(T) : ferry_n; \
            T v = FERRY_IDENTITY_(reducer);                                                        \
            FERRY_TEAM_REDUCE(j, first, end, reducer)                                              \
                v = FERRY_JOIN_(reducer, v, ferry_in[j]);                                          \
            v = before(ferry_context, ferry_board, ferry_tiles, tile, v, parts);                   \
            if (ferry_inclusive) {                                                                 \
                FERRY_TEAM_SCAN(j, first, end, reducer, ferry_p, ferry_in[j])                      \
                    ferry_out[j] = ferry_p;                                                        \
            } else {                                                                               \
                FERRY_TEAM_EXCLUSIVE_SCAN(j, first, end, reducer, ferry_p, ferry_in[j])            \
                    ferry_out[j] = ferry_p;                                                        \
            }                                                                                      \
            FERRY_SINGLE {                                                                         \
                if (tile == ferry_tiles - 1)                                                       \
                    *(FERRY_GLOBAL T *)(FERRY_GLOBAL void *)(ferry_board + FERRY_BOARD_TOTAL_) = v; \
            }                                                                                      \
        }                                                                                          \
    }
// clang-format on

#ifndef FERRY_DEVICE_COMPILER_
FERRY_BEGIN_C_

typedef enum ferry_scan_kind { FERRY_INCLUSIVE, FERRY_EXCLUSIVE } ferry_scan_kind;

#define FERRY_SCAN_HEAD_(name, type)                                                               \
    ferry_status name(ferry_queue *queue, ferry_scan_kind kind, ferry_index count, const type *in, \
                      type *out, type *total)

/* One scan, for the runtime to check and to give a board. */
typedef struct ferry_scan_job_ {
    const char *name;
    ferry_index count;
    const void *in;
    void *out, *total;
    size_t element_bytes;
    bool inclusive;
    ferry_index staged_tile, direct_tile;
    size_t scratch_bytes;
    ferry_status (*launch)(ferry_queue *queue, ferry_shape shape, bool staged,
                           const struct ferry_scan_job_ *job, ferry_index tiles, uint64_t *board);
} ferry_scan_job_;

FERRY_API ferry_status ferry_scan_(ferry_queue *queue, const ferry_scan_job_ *job);

FERRY_END_C_

static inline ferry_status ferry_size_scan_(const ferry_scan_job_ *job, bool staged,
                                            ferry_index *tiles, ferry_index *board_words)
{
    *tiles = *board_words = 0;
    if (job->count < 0 || job->count > INT64_C(1) << 45)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: the count is %" PRId64 ", not from 0 to 2^45",
                          job->name, job->count);
    ferry_index tile = staged ? job->staged_tile : job->direct_tile;
    /* An empty scan still has a tile, to store the identity. */
    *tiles = job->count ? (job->count + tile - 1) / tile : 1;
    *board_words = FERRY_BOARD_HEADER_ + ferry_board_level_(*tiles, FERRY_BOARD_LEVELS_) *
                                             (ferry_index)((job->element_bytes + 3) / 4);
    return FERRY_OK;
}

static inline ferry_status ferry_run_scan_(ferry_queue *queue, const ferry_scan_job_ *job,
                                           bool staged, ferry_index tiles, uint64_t *board,
                                           ferry_index board_words)
{
    const uint64_t zero = 0;
    ferry_shape shape = ferry_with_scratch(ferry_teams(tiles, FERRY_AUTO), job->scratch_bytes);
    shape.of_scan_ = true;
    FERRY_TRY(ferry_fill(queue, board, board_words, &zero, sizeof zero));
    FERRY_TRY(job->launch(queue, ferry_with_label(shape, job->name), staged, job, tiles, board));
    return ferry_copy(queue, job->total, board + FERRY_BOARD_TOTAL_,
                      job->total ? job->element_bytes : 0);
}
#endif

#if FERRY_HOST_CODE
// clang-format off
#define FERRY_SCAN_FUNCTION_(name, T)                                                              \
    static ferry_status FERRY_CAT_(name, _launch_)(ferry_queue *queue, ferry_shape shape,          \
                                                   bool staged, const ferry_scan_job_ *job,        \
                                                   ferry_index tiles, uint64_t *board)             \
    {                                                                                              \
        return (staged ? FERRY_CAT_(name, _staged_) : FERRY_CAT_(name, _direct_))(                 \
            queue, shape, job->count, tiles, job->inclusive, (const T *)job->in, (T *)job->out,    \
            board);                                                                                \
    }                                                                                              \
    FERRY_LINKAGE_ FERRY_SCAN_HEAD_(name, T);                                                      \
    FERRY_SCAN_HEAD_(name, T)                                                                      \
    {                                                                                              \
        enum { TILE = FERRY_SCAN_LANES_(T) * FERRY_SCAN_RUN_(T) };                                 \
        ferry_scan_job_ job = {                                                                    \
            FERRY_TEXT_(name), count, in, out, total, sizeof(T), kind == FERRY_INCLUSIVE,          \
            TILE, FERRY_SCAN_STRETCH_(T),                                                          \
            (TILE + FERRY_SCAN_LANES_(T) + FERRY_BOARD_LEVELS_) * sizeof(T) + 16,                  \
            FERRY_CAT_(name, _launch_)};                                                           \
        return ferry_scan_(queue, &job);                                                           \
    }
// clang-format on
#else
#define FERRY_SCAN_FUNCTION_(name, T)
#endif

#endif
