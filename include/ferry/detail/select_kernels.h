/* The kernels behind <ferry/select.h>, in the public language. A team lists the picks of its tile,
 * looks back for the number of picks before it, and copies its own. */
#ifndef FERRY_DETAIL_SELECT_KERNELS_H
#define FERRY_DETAIL_SELECT_KERNELS_H

#include <ferry/detail/lookback.h>
#include <ferry/detail/staging.h>
#include <ferry/detail/words.h>
#include <ferry/require.h>

enum { FERRY_LONGEST_SELECTING_RUN_ = 63 };

/* What one launch does. */
typedef struct {
    ferry_index count, tiles;
    ferry_index room; /* of the outputs */
    int32_t is_inverted;
    int32_t keeps_rest;  /* after the picks, whose number an earlier launch has stored */
    int32_t place_bytes; /* of the picks' indices, if those are wanted too */
    int32_t has_end;     /* the indices end with the count, as offsets do */
} ferry_selecting_;

FERRY_LOOKBACK_(FERRY_SUM(ferry_index, ferry_picked), ferry_index, ferry_picked, ferry_post_picks_,
                ferry_await_picks_, ferry_picks_before_)

// clang-format off
#define FERRY_SELECTION_PARAMETERS_(T, ...)                                                        \
    (ferry_selecting_, ferry_job), (FERRY_CONSTANT_ARG(int), ferry_run), (FERRY_IN(T), ferry_in),  \
    (FERRY_OUT(T), ferry_out), (FERRY_OUT(int32_t), ferry_places),                                 \
    (FERRY_INOUT(uint64_t), ferry_lookback), (FERRY_INOUT(ferry_index), ferry_total)               \
    FERRY_EACH_(FERRY_AFTER_COMMA_, __VA_ARGS__)

/* Ends a tile, whose ferry_picks start with those that were picked. The others follow, last first. */
#define FERRY_STORE_PICKS_(items)                                                                  \
    const ferry_index ferry_before = ferry_picks_before_(ferry_context, ferry_lookback,            \
        ferry_job.tiles, ferry_tile, ferry_own, ferry_parts);                                      \
    const int ferry_fitting = (int)ferry_clamp_(ferry_job.room - ferry_before, 0, ferry_own);      \
    if (ferry_out) {                                                                               \
        FERRY_TEAM_FOR(ferry_k, 0, ferry_fitting)                                                  \
            ferry_out[ferry_before + ferry_k] = (items)[ferry_picks[ferry_k]];                     \
    }                                                                                              \
    if (ferry_places) {                                                                            \
        FERRY_TEAM_FOR(ferry_k, 0, ferry_fitting)                                                  \
            ferry_set_word_(ferry_places, ferry_job.place_bytes, ferry_before + ferry_k,           \
                            (uint64_t)(ferry_first + ferry_picks[ferry_k]));                       \
    }                                                                                              \
    if (ferry_job.keeps_rest) {                                                                    \
        const ferry_index ferry_rest = *ferry_total + ferry_first - ferry_before;                  \
        FERRY_TEAM_FOR(ferry_k, 0, ferry_count - ferry_own) {                                      \
            const int ferry_pick = ferry_picks[ferry_count - 1 - ferry_k];                         \
            if (ferry_out)                                                                         \
                ferry_out[ferry_rest + ferry_k] = (items)[ferry_pick];                             \
            if (ferry_places)                                                                      \
                ferry_set_word_(ferry_places, ferry_job.place_bytes, ferry_rest + ferry_k,         \
                                (uint64_t)(ferry_first + ferry_pick));                             \
        }                                                                                          \
    }                                                                                              \
    FERRY_SINGLE {                                                                                 \
        if (ferry_tile == ferry_job.tiles - 1 && !ferry_job.keeps_rest) {                          \
            *ferry_total = ferry_before + ferry_own;                                               \
            if (ferry_before + ferry_own > ferry_job.room)                                         \
                FERRY_ALWAYS_ABORT("an output's allocation is too short for the result");          \
            else if (ferry_job.has_end)                                                            \
                ferry_set_word_(ferry_places, ferry_job.place_bytes, ferry_before + ferry_own,     \
                                (uint64_t)ferry_job.count);                                        \
        }                                                                                          \
    }

#define FERRY_DRAW_TILE_(length)                                                                   \
    ferry_index ferry_tile = 0;                                                                    \
    FERRY_TEAM_BROADCAST(ferry_index, ferry_tile)                                                  \
        ferry_tile = (ferry_index)ferry_atomic_add(ferry_lookback, 1);                             \
    const ferry_index ferry_first = ferry_tile * (length);                                         \
    const int ferry_count = (int)ferry_clamp_(ferry_job.count - ferry_first, 0, length)

/* test(item, index, ...) tells whether an item is picked, and gets what follows it here. The first of
 * those is only for the test, and the others are further parameters. */
#define FERRY_SELECTION_KERNELS_(name, T, test, ...)                                               \
    /* For GPUs. Lanes test neighbouring items, and then each lists the picks of a run. */         \
    FERRY_FOR_GPUS FERRY_SIZED_KERNEL(FERRY_CAT_(name, _staged_), FERRY_STAGING_LANES_(T),         \
                                      FERRY_SELECTION_PARAMETERS_(T, __VA_ARGS__))                 \
    {                                                                                              \
        enum { FERRY_TEAM_SIZE_ = FERRY_STAGING_LANES_(T) };                                       \
        FERRY_SCRATCH(ferry_index, ferry_parts, FERRY_LOOKBACK_LEVELS_);                           \
        FERRY_SCRATCH(int32_t, ferry_groups, FERRY_STAGING_GROUPS_);                               \
        FERRY_SCRATCH(int32_t, ferry_runs, FERRY_TEAM_SIZE_);                                      \
        FERRY_SCRATCH(uint16_t, ferry_picks, FERRY_TEAM_SIZE_ * ferry_run);                        \
        FERRY_SCRATCH(T, ferry_items, FERRY_TEAM_SIZE_ * ferry_run);                               \
        FERRY_TEAMS(ferry_team) {                                                                  \
            FERRY_NO_BARRIERS;                                                                     \
            FERRY_PRIVATE(uint64_t, ferry_marks);                                                  \
            FERRY_DRAW_TILE_(FERRY_TEAM_SIZE_ * ferry_run);                                        \
            if (ferry_in) {                                                                        \
                const int ferry_loaded = ferry_in_pieces_(ferry_in + ferry_first, ferry_count);    \
                FERRY_STAGE_PIECES_(ferry_items, ferry_in + ferry_first, 0, ferry_loaded);         \
                FERRY_TEAM_FOR(ferry_k, ferry_loaded, ferry_count)                                 \
                    ferry_items[ferry_k] = ferry_in[ferry_first + ferry_k];                        \
            }                                                                                      \
            FERRY_AWAIT_COPIES();                                                                  \
            FERRY_LANES(ferry_lane) {                                                              \
                for (int ferry_r = 0; ferry_r < ferry_run; ferry_r++) {                            \
                    const int ferry_k = ferry_r * FERRY_TEAM_SIZE_ + (int)ferry_lane;              \
                    const int ferry_at = ferry_k < ferry_count ? ferry_k : 0;                      \
                    ferry_picks[ferry_k] = ferry_count > 0 && (ferry_k < ferry_count) &            \
                        ((bool)test(ferry_items[ferry_at], ferry_first + ferry_at, __VA_ARGS__) != \
                         ferry_job.is_inverted);                                                   \
                }                                                                                  \
            }                                                                                      \
            FERRY_BARRIER();                                                                       \
            FERRY_LANES(ferry_lane) {                                                              \
                uint64_t ferry_bits = 0;                                                           \
                int32_t ferry_marked = 0;                                                          \
                for (int ferry_r = 0; ferry_r < ferry_run; ferry_r++) {                            \
                    const uint16_t ferry_mark = ferry_picks[(int)ferry_lane * ferry_run + ferry_r]; \
                    ferry_bits |= (uint64_t)ferry_mark << ferry_r;                                 \
                    ferry_marked += ferry_mark;                                                    \
                }                                                                                  \
                FERRY_MINE(ferry_marks) = ferry_bits;                                              \
                ferry_runs[ferry_lane] = ferry_marked;                                             \
            }                                                                                      \
            FERRY_BARRIER();                                                                       \
            FERRY_SCAN_RUNS_(FERRY_SUM(int32_t, ferry_sum), ferry_runs, ferry_groups, FERRY_TEAM_SIZE_) \
            FERRY_BARRIER();                                                                       \
            int32_t ferry_own = 0;                                                                 \
            for (int ferry_g = 0; ferry_g < FERRY_TEAM_SIZE_ / 32; ferry_g++)                      \
                ferry_own += ferry_groups[ferry_g];                                                \
            FERRY_LANES(ferry_lane) {                                                              \
                int ferry_next = ferry_runs[ferry_lane];                                           \
                for (int ferry_g = 0; ferry_g < (int)ferry_lane / 32; ferry_g++)                   \
                    ferry_next += ferry_groups[ferry_g];                                           \
                for (int ferry_r = 0; ferry_r < ferry_run; ferry_r++) {                            \
                    const int ferry_k = (int)ferry_lane * ferry_run + ferry_r;                     \
                    if (FERRY_MINE(ferry_marks) >> ferry_r & 1)                                    \
                        ferry_picks[ferry_next++] = (uint16_t)ferry_k;                             \
                    else if (ferry_job.keeps_rest && ferry_k < ferry_count)                        \
                        ferry_picks[ferry_count - 1 - ferry_k + ferry_next] = (uint16_t)ferry_k;   \
                }                                                                                  \
            }                                                                                      \
            FERRY_STORE_PICKS_(ferry_items)                                                        \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    /* For CPUs. No branch depends on a test, and the tile is still in the cache for the copy. */  \
    FERRY_SIZED_KERNEL(FERRY_CAT_(name, _direct_), 1, FERRY_SELECTION_PARAMETERS_(T, __VA_ARGS__)) \
    {                                                                                              \
        FERRY_SCRATCH(ferry_index, ferry_parts, FERRY_LOOKBACK_LEVELS_);                           \
        FERRY_SCRATCH(uint16_t, ferry_picks, ferry_run);                                           \
        FERRY_TEAMS(ferry_team) {                                                                  \
            FERRY_DRAW_TILE_(ferry_run);                                                           \
            int32_t ferry_own = 0;                                                                 \
            FERRY_TEAM_BROADCAST(int32_t, ferry_own) {                                             \
                for (int ferry_k = 0; ferry_k < ferry_count; ferry_k++) {                          \
                    ferry_picks[ferry_own] = (uint16_t)ferry_k;                                    \
                    if (ferry_job.keeps_rest)                                                      \
                        ferry_picks[ferry_count - 1 - ferry_k + ferry_own] = (uint16_t)ferry_k;    \
                    ferry_own += (bool)test(ferry_in[ferry_first + ferry_k], ferry_first + ferry_k, \
                                            __VA_ARGS__) != ferry_job.is_inverted;                 \
                }                                                                                  \
            }                                                                                      \
            FERRY_STORE_PICKS_(ferry_in + ferry_first)                                             \
        }                                                                                          \
    }

#define FERRY_CALL_PREDICATE_(item, index, ...)                                                    \
    FERRY_FIRST_(__VA_ARGS__)(item FERRY_ARGUMENTS_(__VA_ARGS__))
// clang-format on

#ifndef FERRY_DEVICE_COMPILER_
FERRY_BEGIN_C_

typedef enum ferry_select_kind { FERRY_KEEP, FERRY_REMOVE, FERRY_PARTITION } ferry_select_kind;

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
    struct {
        ferry_selecting_ job;
        void *out;
        int32_t *places;
        uint64_t *lookback;
    } launches[2];
    ferry_index *total;
} ferry_selection_;

/* The second must follow a success of the first. It gives `status`, unless that is FERRY_OK. */
FERRY_API ferry_status ferry_begin_selection_(ferry_queue *queue, ferry_selection_ *call);
FERRY_API ferry_status ferry_end_selection_(ferry_queue *queue, const ferry_selection_ *call,
                                            ferry_status status);

FERRY_END_C_

// clang-format off
#define FERRY_SELECT_HEAD_(name, T, ...)                                                           \
    ferry_status name(ferry_queue *ferry_on, ferry_select_kind ferry_kind, ferry_index ferry_count, \
                      const T *ferry_in, T *ferry_out,                                             \
                      ferry_index *ferry_selected FERRY_PARAMETERS_(__VA_ARGS__))

/* Makes a call's launches, while `status` is FERRY_OK. */
#define FERRY_LAUNCH_SELECTION_(status, queue, call, name, T, ...)                                 \
    for (int ferry_k = 0; (status) == FERRY_OK && ferry_k < (call).launch_count; ferry_k++)        \
        (status) = ((call).is_staged ? FERRY_CAT_(name, _staged_) : FERRY_CAT_(name, _direct_))(   \
            queue, (call).shape, (call).launches[ferry_k].job, (call).run, (const T *)(call).in,   \
            (T *)(call).launches[ferry_k].out, (call).launches[ferry_k].places,                    \
            (call).launches[ferry_k].lookback, (call).total FERRY_ARGUMENTS_(__VA_ARGS__))
#endif

#if FERRY_HOST_CODE
#define FERRY_SELECT_FUNCTION_(function, T, ...)                                                   \
    FERRY_LINKAGE_ FERRY_SELECT_HEAD_(function, T, __VA_ARGS__);                                   \
    FERRY_BOUND_LOCALLY_(function)                                                                 \
    FERRY_SELECT_HEAD_(function, T, __VA_ARGS__)                                                   \
    {                                                                                              \
        ferry_selection_ ferry_call;                                                               \
        ferry_call.name = FERRY_TEXT_(function);                                                   \
        ferry_call.kind = ferry_kind;                                                              \
        ferry_call.count = ferry_count;                                                            \
        ferry_call.in = ferry_in;                                                                  \
        ferry_call.out = ferry_out;                                                                \
        ferry_call.selected = ferry_selected;                                                      \
        ferry_call.element_bytes = sizeof(T);                                                      \
        FERRY_TRY(ferry_begin_selection_(ferry_on, &ferry_call));                                  \
        ferry_status ferry_outcome = FERRY_OK;                                                     \
        FERRY_LAUNCH_SELECTION_(ferry_outcome, ferry_on, ferry_call, function, T, __VA_ARGS__);    \
        return ferry_end_selection_(ferry_on, &ferry_call, ferry_outcome);                         \
    }
#else
#define FERRY_SELECT_FUNCTION_(...)
#endif
// clang-format on

#endif
