/* The kernels behind <ferry/select.h>, in the public language. A team lists the picks of its tile,
 * learns the number of picks before it, and copies its own. */
#ifndef FERRY_DETAIL_SELECT_KERNELS_H
#define FERRY_DETAIL_SELECT_KERNELS_H

#include <ferry/detail/staging.h>
#include <ferry/detail/words.h>
#include <ferry/require.h>

enum { FERRY_LONGEST_SELECTING_RUN_ = 31 };
#define FERRY_SELECTING_LANES_(bytes) ((bytes) <= 32 ? 256 : 64)

/* Where the input fits the cache, reading it twice is quicker than waiting for other teams. On a
 * CPU it always is read twice, since a thread that is awaited may not be running. */
enum { FERRY_LOOKING_BACK_, FERRY_ONLY_POSTING_, FERRY_READING_POSTS_ };

/* What one launch does. */
typedef struct {
    ferry_index count, tiles;
    ferry_index room;  /* of the outputs */
    ferry_index lead;  /* of a GPU's prefetch, in items */
    ferry_index share; /* of a CPU's team, which takes it as several tiles and has one post */
    int32_t step, is_inverted, unused;
    int32_t keeps_rest;  /* after the picks, whose number an earlier launch has stored */
    int32_t place_bytes; /* of the picks' indices, if those are wanted too */
    int32_t has_end;     /* the indices end with the count, as offsets do */
} ferry_selecting_;

/* The look-back's state starts as zeros: a counter of tickets, and then a post for each tile. That
 * is first the tile's own picks, and later those of all up to it. Unlike a scan's sums, counts need
 * no fixed order. So no word is awaited by all teams at once, which would delay the store to it. */
enum { FERRY_FIRST_POST_ = 32 };
#define FERRY_POSTED_ (UINT64_C(1) << 48)
#define FERRY_INCLUDES_ALL_ (UINT64_C(1) << 63)

FERRY_FORCE_INLINE uint64_t ferry_join_posts_(uint64_t nearer, uint64_t farther)
{
    return nearer >= FERRY_INCLUDES_ALL_ ? nearer : nearer + farther;
}

FERRY_FORCE_INLINE uint64_t ferry_await_post_(FERRY_GLOBAL uint64_t *lookback, ferry_index tile)
{
    uint64_t seen = tile < 0 ? FERRY_INCLUDES_ALL_ : 0;
    while (!seen)
        seen = ferry_atomic_load(lookback + FERRY_FIRST_POST_ + tile);
    return seen & ~FERRY_POSTED_;
}

FERRY_FORCE_INLINE void ferry_post_picks_(FERRY_GLOBAL uint64_t *lookback, ferry_index tile,
                                          uint64_t picks)
{
    ferry_atomic_store(lookback + FERRY_FIRST_POST_ + tile, picks | FERRY_POSTED_);
}

/* A host file in C++ only declares selections, and has no team scans. */
#if !defined(__cplusplus) || defined(FERRY_DEVICE_COMPILER_)
/* It ends with a barrier. */
FERRY_FORCE_INLINE ferry_index ferry_look_back_(FERRY_CONTEXT, FERRY_GLOBAL uint64_t *lookback,
                                                ferry_index tile, int own,
                                                FERRY_LOCAL ferry_index *shared)
{
    FERRY_NO_BARRIERS;
    FERRY_GROUPS(only, 0, 1, 32) {
        uint64_t sum = 0;
        for (ferry_index next = tile - 1; sum < FERRY_INCLUDES_ALL_; next -= 32) {
            FERRY_GROUP_SCAN(j, 0, 32, FERRY_CUSTOM(uint64_t, sum, ferry_join_posts_, UINT64_C(0)),
                             so_far, ferry_await_post_(lookback, next - j)) {
            }
        }
        FERRY_GROUP_SINGLE
        {
            ferry_post_picks_(lookback, tile, sum + (uint64_t)own);
            *shared = (ferry_index)(sum - FERRY_INCLUDES_ALL_);
        }
    }
    FERRY_BARRIER();
    return *shared;
}

FERRY_FORCE_INLINE ferry_index ferry_add_posts_(FERRY_CONTEXT,
                                                FERRY_GLOBAL const uint64_t *lookback,
                                                ferry_index tile)
{
    ferry_index sum = 0;
    FERRY_TEAM_REDUCE(earlier, 0, tile, FERRY_SUM(ferry_index, sum))
        sum += (ferry_index)(lookback[FERRY_FIRST_POST_ + earlier] - FERRY_POSTED_);
    return sum;
}
#endif

FERRY_FORCE_INLINE int32_t ferry_count_marks_(uint32_t marks)
{
    const uint32_t pairs = marks - (marks >> 1 & 0x55555555U);
    const uint32_t fours = (pairs & 0x33333333U) + (pairs >> 2 & 0x33333333U);
    return (int32_t)(((fours + (fours >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24);
}

#define FERRY_SELECTION_PARAMETERS_(T, ...)                                                       \
    (ferry_selecting_, ferry_job), (FERRY_CONSTANT_ARG(int), ferry_run), (FERRY_IN(T), ferry_in), \
        (FERRY_OUT(T), ferry_out), (FERRY_OUT(int32_t), ferry_places),                            \
        (FERRY_INOUT(uint64_t), ferry_lookback),                                                  \
        (FERRY_INOUT(ferry_index), ferry_total)FERRY_EACH_(FERRY_AFTER_COMMA_, __VA_ARGS__)

/* Ends a tile. Its list starts with the picks, and the others follow, last first. */
#define FERRY_STORE_PICKS_(items, all_picks, is_last)                                          \
    const int ferry_fitting = (int)ferry_clamp_(ferry_job.room - ferry_before, 0, ferry_own);  \
    if (ferry_out) {                                                                           \
        FERRY_TEAM_FOR(ferry_k, 0, ferry_fitting)                                              \
            ferry_out[ferry_before + ferry_k] = (items)[ferry_picks[ferry_k]];                 \
    }                                                                                          \
    if (ferry_places) {                                                                        \
        FERRY_TEAM_FOR(ferry_k, 0, ferry_fitting)                                              \
            ferry_set_word_(ferry_places, ferry_job.place_bytes, ferry_before + ferry_k,       \
                            (uint64_t)(ferry_first + ferry_picks[ferry_k]));                   \
    }                                                                                          \
    if (ferry_job.keeps_rest) {                                                                \
        const ferry_index ferry_rest = (all_picks) + ferry_first - ferry_before;               \
        FERRY_TEAM_FOR(ferry_k, 0, ferry_count - ferry_own) {                                  \
            const int ferry_pick = ferry_picks[ferry_count - 1 - ferry_k];                     \
            if (ferry_out)                                                                     \
                ferry_out[ferry_rest + ferry_k] = (items)[ferry_pick];                         \
            if (ferry_places)                                                                  \
                ferry_set_word_(ferry_places, ferry_job.place_bytes, ferry_rest + ferry_k,     \
                                (uint64_t)(ferry_first + ferry_pick));                         \
        }                                                                                      \
    }                                                                                          \
    FERRY_SINGLE                                                                               \
    {                                                                                          \
        if ((is_last) && (!ferry_job.keeps_rest || ferry_job.step == FERRY_READING_POSTS_)) {  \
            *ferry_total = ferry_before + ferry_own;                                           \
            if (ferry_before + ferry_own > ferry_job.room)                                     \
                FERRY_ALWAYS_ABORT("an output's allocation is too short for the result");      \
            else if (ferry_job.has_end)                                                        \
                ferry_set_word_(ferry_places, ferry_job.place_bytes, ferry_before + ferry_own, \
                                (uint64_t)ferry_job.count);                                    \
        }                                                                                      \
    }

/* A short tile is padded with its first item, so that all can be tested.
 * Teams that wait for each other load nothing, so each also fetches a later tile into the cache. */
#define FERRY_STAGE_TILE_(items, in)                                                      \
    const int ferry_loaded = ferry_in_pieces_((in) + ferry_first, ferry_count);           \
    FERRY_STAGE_PIECES_(items, (in) + ferry_first, 0, ferry_loaded);                      \
    FERRY_TEAM_FOR(ferry_k, ferry_loaded, ferry_count ? FERRY_TEAM_SIZE_ * ferry_run : 0) \
        (items)[ferry_k] = (in)[ferry_first + (ferry_k < ferry_count ? ferry_k : 0)];     \
    FERRY_PREFETCH_TILE_(in, ferry_first + ferry_job.lead, ferry_count, ferry_job.count);

/* test(items, flags, k, ...) tells whether a tile's item is picked. It also gets what follows it
 * here, of which all but the first are further parameters. `flags` is NULL, or a byte an item. */
#define FERRY_SELECTION_KERNELS_(name, T, flags, test, ...)                                        \
    /* For GPUs: the tile waits in scratch, where each lane tests a run of it. */                  \
    FERRY_FOR_GPUS                                                                                 \
    FERRY_SIZED_KERNEL(FERRY_CAT_(name, _staged_), FERRY_SELECTING_LANES_(sizeof(T)),              \
                       FERRY_SELECTION_PARAMETERS_(T, __VA_ARGS__))                                \
    {                                                                                              \
        enum { FERRY_TEAM_SIZE_ = FERRY_SELECTING_LANES_(sizeof(T)) };                             \
        FERRY_SCRATCH(T, ferry_items, (FERRY_TEAM_SIZE_ * ferry_run));                             \
        FERRY_SCRATCH(ferry_index, ferry_shared, 1);                                               \
        FERRY_SCRATCH(int32_t, ferry_groups, FERRY_STAGING_GROUPS_);                               \
        FERRY_SCRATCH(int32_t, ferry_runs, FERRY_TEAM_SIZE_);                                      \
        FERRY_SCRATCH(uint16_t, ferry_picks, (FERRY_TEAM_SIZE_ * ferry_run));                      \
        FERRY_TEAMS(ferry_team) {                                                                  \
            FERRY_NO_BARRIERS;                                                                     \
            FERRY_PRIVATE(uint32_t, ferry_marks);                                                  \
            /* A second reading starts with what the first has left in the cache. */               \
            ferry_index ferry_tile = ferry_job.step == FERRY_READING_POSTS_                        \
                                         ? ferry_job.tiles - 1 - ferry_team                        \
                                         : ferry_team;                                             \
            if (ferry_job.step == FERRY_LOOKING_BACK_) {                                           \
                FERRY_TEAM_BROADCAST(ferry_index, ferry_tile)                                      \
                    ferry_tile = (ferry_index)ferry_atomic_add(ferry_lookback, 1);                 \
            }                                                                                      \
            const ferry_index ferry_first = ferry_tile * FERRY_TEAM_SIZE_ * ferry_run;             \
            const int ferry_count =                                                                \
                (int)ferry_clamp_(ferry_job.count - ferry_first, 0, FERRY_TEAM_SIZE_ * ferry_run); \
            FERRY_LOCAL uint8_t *ferry_flags = (FERRY_LOCAL uint8_t *)ferry_picks;                 \
            FERRY_GLOBAL const uint8_t *const ferry_given_flags = flags;                           \
            if (ferry_in && (ferry_out || !ferry_given_flags)) {                                   \
                FERRY_STAGE_TILE_(ferry_items, ferry_in)                                           \
            }                                                                                      \
            if (ferry_given_flags) {                                                               \
                FERRY_STAGE_TILE_(ferry_flags, ferry_given_flags)                                  \
            }                                                                                      \
            ferry_index ferry_before = 0;                                                          \
            if (ferry_job.step == FERRY_READING_POSTS_)                                            \
                ferry_before = ferry_add_posts_(ferry_context, ferry_lookback, ferry_tile);        \
            FERRY_AWAIT_COPIES();                                                                  \
            FERRY_LANES(ferry_lane) {                                                              \
                const int ferry_start = (int)ferry_lane * ferry_run;                               \
                uint32_t ferry_bits = 0;                                                           \
                const int ferry_valid =                                                            \
                    (int)ferry_clamp_(ferry_count - ferry_start, 0, ferry_run);                    \
                FERRY_UNROLL                                                                       \
                for (int ferry_r = 0; ferry_r < FERRY_LONGEST_SELECTING_RUN_; ferry_r++) {         \
                    if (ferry_r < ferry_run && ferry_count > 0 &&                                  \
                        test(ferry_items, ferry_flags, ferry_start + ferry_r, __VA_ARGS__))        \
                        ferry_bits |= 1U << ferry_r;                                               \
                }                                                                                  \
                ferry_bits = (ferry_job.is_inverted ? ~ferry_bits : ferry_bits) &                  \
                             ((1U << ferry_valid) - 1);                                            \
                FERRY_MINE(ferry_marks) = ferry_bits;                                              \
                ferry_runs[ferry_lane] = ferry_count_marks_(ferry_bits);                           \
            }                                                                                      \
            FERRY_BARRIER();                                                                       \
            FERRY_SCAN_RUNS_(FERRY_SUM(int32_t, ferry_sum), ferry_runs, ferry_groups,              \
                             FERRY_TEAM_SIZE_)                                                     \
            FERRY_BARRIER();                                                                       \
            int32_t ferry_own = 0;                                                                 \
            for (int ferry_g = 0; ferry_g < FERRY_TEAM_SIZE_ / 32; ferry_g++)                      \
                ferry_own += ferry_groups[ferry_g];                                                \
            FERRY_SINGLE                                                                           \
            {                                                                                      \
                if (ferry_job.step != FERRY_READING_POSTS_)                                        \
                    ferry_post_picks_(ferry_lookback, ferry_tile, (uint64_t)ferry_own);            \
            }                                                                                      \
            if (ferry_job.step == FERRY_ONLY_POSTING_)                                             \
                continue;                                                                          \
            FERRY_LANES(ferry_lane) {                                                              \
                int ferry_next = ferry_runs[ferry_lane];                                           \
                for (int ferry_g = 0; ferry_g < (int)ferry_lane / 32; ferry_g++)                   \
                    ferry_next += ferry_groups[ferry_g];                                           \
                const int ferry_start = (int)ferry_lane * ferry_run;                               \
                for (int ferry_r = 0, ferry_rest = ferry_count - 1 - ferry_start + ferry_next;     \
                     ferry_job.keeps_rest && ferry_r < ferry_run &&                                \
                     ferry_start + ferry_r < ferry_count;                                          \
                     ferry_r++) {                                                                  \
                    if (!(FERRY_MINE(ferry_marks) >> ferry_r & 1))                                 \
                        ferry_picks[ferry_rest--] = (uint16_t)(ferry_start + ferry_r);             \
                }                                                                                  \
                FERRY_UNROLL                                                                       \
                for (int ferry_r = 0; ferry_r < FERRY_LONGEST_SELECTING_RUN_; ferry_r++) {         \
                    if (ferry_r < ferry_run && FERRY_MINE(ferry_marks) >> ferry_r & 1)             \
                        ferry_picks[ferry_next++] = (uint16_t)(ferry_start + ferry_r);             \
                }                                                                                  \
            }                                                                                      \
            if (ferry_job.step == FERRY_LOOKING_BACK_)                                             \
                ferry_before = ferry_look_back_(ferry_context, ferry_lookback, ferry_tile,         \
                                                ferry_own, ferry_shared);                          \
            else                                                                                   \
                FERRY_BARRIER();                                                                   \
            FERRY_STORE_PICKS_(ferry_items, *ferry_total, ferry_tile == ferry_job.tiles - 1)       \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    /* For CPUs. No branch depends on a test, and the tile is still in the cache for the copy. */  \
    FERRY_SIZED_KERNEL(FERRY_CAT_(name, _direct_), 1, FERRY_SELECTION_PARAMETERS_(T, __VA_ARGS__)) \
    {                                                                                              \
        const bool ferry_stores = ferry_job.step == FERRY_READING_POSTS_;                          \
        FERRY_SCRATCH(uint16_t, ferry_picks, ferry_run);                                           \
        FERRY_TEAMS(ferry_team) {                                                                  \
            const ferry_index ferry_end =                                                          \
                ferry_clamp_((ferry_team + 1) * ferry_job.share, 0, ferry_job.count);              \
            const ferry_index ferry_all = ferry_add_posts_(ferry_context, ferry_lookback,          \
                                                           ferry_stores ? ferry_job.tiles : 0);    \
            ferry_index ferry_before =                                                             \
                ferry_add_posts_(ferry_context, ferry_lookback, ferry_stores ? ferry_team : 0);    \
            ferry_index ferry_first = ferry_team * ferry_job.share;                                \
            do {                                                                                   \
                const int ferry_count = (int)ferry_clamp_(ferry_end - ferry_first, 0, ferry_run);  \
                int32_t ferry_own = 0;                                                             \
                FERRY_TEAM_BROADCAST(int32_t, ferry_own) {                                         \
                    for (int ferry_k = 0; ferry_k < ferry_count; ferry_k++) {                      \
                        ferry_picks[ferry_own] = (uint16_t)ferry_k;                                \
                        if (ferry_job.keeps_rest)                                                  \
                            ferry_picks[ferry_count - 1 - ferry_k + ferry_own] =                   \
                                (uint16_t)ferry_k;                                                 \
                        ferry_own += (bool)test(ferry_in + ferry_first, (flags) + ferry_first,     \
                                                ferry_k, __VA_ARGS__) != ferry_job.is_inverted;    \
                    }                                                                              \
                }                                                                                  \
                if (ferry_stores) {                                                                \
                    FERRY_STORE_PICKS_(ferry_in + ferry_first, ferry_all,                          \
                                       ferry_first + ferry_count == ferry_job.count)               \
                }                                                                                  \
                ferry_before += ferry_own;                                                         \
                ferry_first += ferry_run;                                                          \
            } while (ferry_first < ferry_end);                                                     \
            FERRY_SINGLE                                                                           \
            {                                                                                      \
                if (!ferry_stores)                                                                 \
                    ferry_post_picks_(ferry_lookback, ferry_team, (uint64_t)ferry_before);         \
            }                                                                                      \
        }                                                                                          \
    }

#define FERRY_NO_FLAGS_ ((FERRY_GLOBAL const uint8_t *)0)
#define FERRY_CALL_PREDICATE_(items, flags, k, ...) \
    FERRY_FIRST_(__VA_ARGS__)((items)[k] FERRY_ARGUMENTS_(__VA_ARGS__))

#ifndef FERRY_DEVICE_COMPILER_
FERRY_BEGIN_C_

typedef enum ferry_select_kind { FERRY_KEEP, FERRY_REMOVE, FERRY_PARTITION } ferry_select_kind;

typedef struct {
    ferry_selecting_ job;
    void *out;
    int32_t *places;
    uint64_t *lookback;
} ferry_selection_launch_;

/* One call. The library fills in the second half, and then the caller makes the launches. */
typedef struct {
    const char *name;
    ferry_select_kind kind;
    ferry_index count;
    const void *in;
    void *out;
    ferry_index *selected;
    size_t element_bytes;

    bool is_staged;
    int run, launch_count;
    ferry_shape shape;
    ferry_selection_launch_ launches[2];
    ferry_index *total;
} ferry_selection_;

/* The second must follow a success of the first. It gives `status`, unless that is FERRY_OK. */
FERRY_API ferry_status ferry_begin_selection_(ferry_queue *queue, ferry_selection_ *call);
FERRY_API ferry_status ferry_end_selection_(ferry_queue *queue, const ferry_selection_ *call,
                                            ferry_status status);

FERRY_END_C_

#define FERRY_SELECT_HEAD_(name, T, ...)                                        \
    ferry_status name(ferry_queue *ferry_on, ferry_select_kind ferry_kind,      \
                      ferry_index ferry_count, const T *ferry_in, T *ferry_out, \
                      ferry_index *ferry_selected FERRY_PARAMETERS_(__VA_ARGS__))

/* Makes a call's launches, while `status` is FERRY_OK. */
#define FERRY_LAUNCH_SELECTION_(status, queue, call, name, T, ...)                           \
    for (int ferry_k = 0; (status) == FERRY_OK && ferry_k < (call).launch_count; ferry_k++)  \
    (status) = ((call).is_staged ? FERRY_CAT_(name, _staged_) : FERRY_CAT_(name, _direct_))( \
        queue, (call).shape, (call).launches[ferry_k].job, (call).run, (const T *)(call).in, \
        (T *)(call).launches[ferry_k].out, (call).launches[ferry_k].places,                  \
        (call).launches[ferry_k].lookback, (call).total FERRY_ARGUMENTS_(__VA_ARGS__))
#endif

#if FERRY_HOST_CODE
#define FERRY_SELECT_FUNCTION_(function, T, ...)                                                \
    FERRY_LINKAGE_ FERRY_SELECT_HEAD_(function, T, __VA_ARGS__);                                \
    FERRY_BOUND_LOCALLY_(function)                                                              \
    FERRY_SELECT_HEAD_(function, T, __VA_ARGS__)                                                \
    {                                                                                           \
        ferry_selection_ ferry_call;                                                            \
        ferry_call.name = FERRY_TEXT_(function);                                                \
        ferry_call.kind = ferry_kind;                                                           \
        ferry_call.count = ferry_count;                                                         \
        ferry_call.in = ferry_in;                                                               \
        ferry_call.out = ferry_out;                                                             \
        ferry_call.selected = ferry_selected;                                                   \
        ferry_call.element_bytes = sizeof(T);                                                   \
        FERRY_TRY(ferry_begin_selection_(ferry_on, &ferry_call));                               \
        ferry_status ferry_outcome = FERRY_OK;                                                  \
        FERRY_LAUNCH_SELECTION_(ferry_outcome, ferry_on, ferry_call, function, T, __VA_ARGS__); \
        return ferry_end_selection_(ferry_on, &ferry_call, ferry_outcome);                      \
    }
#else
#define FERRY_SELECT_FUNCTION_(...)
#endif

#endif
