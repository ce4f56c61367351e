/* The kernels behind <ferry/scan.h>, in the public language. */
#ifndef FERRY_DETAIL_SCAN_KERNELS_H
#define FERRY_DETAIL_SCAN_KERNELS_H

#include <ferry/detail/lookback.h>
#include <ferry/detail/staging.h>

enum {
    FERRY_SCAN_SCRATCH_BYTES_ = 74 << 10, /* three teams fill a multiprocessor of an H100 */

};

// clang-format off
#define FERRY_SCAN_KERNELS_(name, reducer)                                                         \
    FERRY_SCAN_PARTS_(reducer, FERRY_TYPE_(reducer), FERRY_VARIABLE_(reducer),                     \
                      FERRY_CAT_(name, _post_), FERRY_CAT_(name, _await_),                         \
                      FERRY_CAT_(name, _before_), FERRY_CAT_(name, _sweep_),                       \
                      FERRY_CAT_(name, _staged_), FERRY_CAT_(name, _direct_))

#define FERRY_SCAN_PARAMETERS_(T)                                                                  \
    (ferry_index, ferry_n), (ferry_index, ferry_tiles), (int, ferry_tile), (int, ferry_inclusive), \
    (FERRY_INOUT(const T), ferry_in), (FERRY_OUT(T), ferry_out),                                   \
    (FERRY_INOUT(uint64_t), ferry_lookback)

#define FERRY_SCAN_TOTAL_(T)                                                                       \
    *(FERRY_GLOBAL T *)(FERRY_GLOBAL void *)(ferry_lookback + FERRY_LOOKBACK_TOTAL_)

#define FERRY_SCAN_PARTS_(reducer, T, v, post, await, before, sweep, staged, direct)               \
    FERRY_LOOKBACK_(reducer, T, v, post, await, before)                                            \
                                                                                                   \
    /* For GPUs: the tile waits in scratch, where each lane scans a run of it. */                  \
    FERRY_SIZED_KERNEL(staged, FERRY_STAGING_LANES_(T), FERRY_SCAN_PARAMETERS_(T))                 \
    {                                                                                              \
        enum { LANES = FERRY_STAGING_LANES_(T) };                                                  \
        const int run = ferry_tile / LANES;                                                        \
        FERRY_SCRATCH(T, runs, LANES);                                                             \
        FERRY_SCRATCH(T, groups, FERRY_STAGING_GROUPS_);                                           \
        FERRY_SCRATCH(T, parts, FERRY_LOOKBACK_LEVELS_);                                           \
        FERRY_SCRATCH(T, items, ferry_tile);                                                       \
        FERRY_TEAMS(team) {                                                                        \
            FERRY_NO_BARRIERS;                                                                     \
            ferry_index tile = 0;                                                                  \
            FERRY_TEAM_BROADCAST(ferry_index, tile)                                                \
                tile = (ferry_index)ferry_atomic_add(ferry_lookback, 1);                           \
            const ferry_index first = tile * ferry_tile;                                           \
            const int count = ferry_n - first < ferry_tile ? (int)(ferry_n - first) : ferry_tile;  \
            const int loaded = ferry_in_pieces_(ferry_in + first, count);                          \
            FERRY_STAGE_PIECES_(items, ferry_in + first, 0, loaded);                               \
            FERRY_TEAM_FOR(k, loaded, ferry_tile)                                                  \
                items[k] = k < count ? ferry_in[first + k] : FERRY_IDENTITY_(reducer);             \
            FERRY_AWAIT_COPIES();                                                                  \
            FERRY_LANES(lane) {                                                                    \
                T joined = items[(int)lane * run];                                                 \
                for (int k = 1; k < run; k++)                                                      \
                    joined = FERRY_JOIN_(reducer, joined, items[(int)lane * run + k]);             \
                runs[lane] = joined;                                                               \
            }                                                                                      \
            FERRY_BARRIER();                                                                       \
            FERRY_SCAN_RUNS_(reducer, runs, groups, LANES)                                         \
            FERRY_BARRIER();                                                                       \
            T own = groups[0];                                                                     \
            for (int group = 1; group < LANES / 32; group++)                                       \
                own = FERRY_JOIN_(reducer, own, groups[group]);                                    \
            const T prefix = before(ferry_context, ferry_lookback, ferry_tiles, tile, own, parts); \
            FERRY_LANES(lane) {                                                                    \
                T running = prefix;                                                                \
                for (int group = 0; group < (int)lane / 32; group++)                               \
                    running = FERRY_JOIN_(reducer, running, groups[group]);                        \
                running = FERRY_JOIN_(reducer, running, runs[lane]);                               \
                for (int k = 0; k < run; k++) {                                                    \
                    T next = FERRY_JOIN_(reducer, running, items[(int)lane * run + k]);            \
                    items[(int)lane * run + k] = ferry_inclusive ? next : running;                 \
                    running = next;                                                                \
                }                                                                                  \
                if (tile == ferry_tiles - 1 && lane == (count ? count - 1 : 0) / run)              \
                    FERRY_SCAN_TOTAL_(T) = running;                                                \
            }                                                                                      \
            FERRY_BARRIER();                                                                       \
            const int stored = ferry_in_pieces_(ferry_out + first, count);                         \
            FERRY_TEAM_FOR(k, 0, stored * (int)sizeof(T) / 16)                                     \
                FERRY_STORE(ferry_piece_, FERRY_PIECE_(FERRY_GLOBAL, ferry_out + first, k),        \
                    FERRY_LOAD_SCRATCH(ferry_piece_, FERRY_PIECE_(FERRY_LOCAL, items, k)));        \
            FERRY_TEAM_FOR(k, stored, count)                                                       \
                ferry_out[first + k] = items[k];                                                   \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    /* Scans a cache line at a time, so that only one join a line waits for the one before. */     \
    FERRY_FORCE_INLINE T sweep(bool inclusive, T carry, FERRY_GLOBAL const T *in,                  \
                               FERRY_GLOBAL T *out, ferry_index j, ferry_index end,                \
                               ferry_index ahead)                                                  \
    {                                                                                              \
        enum { LINE = sizeof(T) <= 4 ? 16 : sizeof(T) < 64 ? 64 / sizeof(T) : 1 };                 \
        for (; j + LINE <= end; j += LINE) {                                                       \
            FERRY_PREFETCH(in + j + ahead);                                                        \
            T run = FERRY_IDENTITY_(reducer), last = carry;                                        \
            FERRY_UNROLL                                                                           \
            for (int k = 0; k < LINE; k++) {                                                       \
                run = k ? FERRY_JOIN_(reducer, run, in[j + k]) : in[j];                            \
                T through = FERRY_JOIN_(reducer, carry, run);                                      \
                out[j + k] = inclusive ? through : last;                                           \
                last = through;                                                                    \
            }                                                                                      \
            carry = last;                                                                          \
        }                                                                                          \
        for (; j < end; j++) {                                                                     \
            T through = FERRY_JOIN_(reducer, carry, in[j]);                                        \
            out[j] = inclusive ? through : carry;                                                  \
            carry = through;                                                                       \
        }                                                                                          \
        return carry;                                                                              \
    }                                                                                              \
                                                                                                   \
    /* For CPUs: a lane reads each tile twice, and during the second pass fetches its next. */     \
    FERRY_SIZED_KERNEL(direct, 1, FERRY_SCAN_PARAMETERS_(T))                                       \
    {                                                                                              \
        FERRY_SCRATCH(T, parts, FERRY_LOOKBACK_LEVELS_);                                           \
        FERRY_TEAMS(team) {                                                                        \
            ferry_index next = 0;                                                                  \
            FERRY_TEAM_BROADCAST(ferry_index, next)                                                \
                next = (ferry_index)ferry_atomic_add(ferry_lookback, 1);                           \
            while (next < ferry_tiles) {                                                           \
                const ferry_index tile = next, first = tile * ferry_tile;                          \
                const ferry_index end = tile + 1 < ferry_tiles ? first + ferry_tile : ferry_n;     \
                T v = FERRY_IDENTITY_(reducer);                                                    \
                FERRY_TEAM_REDUCE(j, first, end, reducer)                                          \
                    v = FERRY_JOIN_(reducer, v, ferry_in[j]);                                      \
                v = before(ferry_context, ferry_lookback, ferry_tiles, tile, v, parts);            \
                FERRY_TEAM_BROADCAST(ferry_index, next)                                            \
                    next = (ferry_index)ferry_atomic_add(ferry_lookback, 1);                       \
                const ferry_index ahead = next + 1 < ferry_tiles ? (next - tile) * ferry_tile : 0; \
                FERRY_SINGLE {                                                                     \
                    T total = ferry_inclusive                                                      \
                                  ? sweep(true, v, ferry_in, ferry_out, first, end, ahead)         \
                                  : sweep(false, v, ferry_in, ferry_out, first, end, ahead);       \
                    if (tile == ferry_tiles - 1)                                                   \
                        FERRY_SCAN_TOTAL_(T) = total;                                              \
                }                                                                                  \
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

typedef struct {
    bool staged;
    int tile;
    ferry_index tiles, teams, lookback_words;
    size_t scratch_bytes;
} ferry_scan_plan_;

/* One scan, for the runtime to check and to give its look-back state. */
typedef struct ferry_scan_job_ {
    const char *name;
    ferry_index count;
    const void *in;
    void *out, *total;
    size_t element_bytes;
    bool inclusive;
    int lanes;
    ferry_status (*launch)(ferry_queue *queue, ferry_shape shape, const struct ferry_scan_job_ *job,
                           const ferry_scan_plan_ *plan, uint64_t *lookback);
} ferry_scan_job_;

FERRY_API ferry_status ferry_scan_(ferry_queue *queue, const ferry_scan_job_ *job);

FERRY_END_C_

/* A GPU's tiles fill its scratch while they wait for each other, so the larger they are, the more
 * loads are under way. A CPU's fit a core's second cache. */
static inline ferry_status ferry_plan_scan_(const ferry_device *device, const ferry_scan_job_ *job,
                                            ferry_scan_plan_ *plan)
{
    size_t bytes = job->element_bytes, lanes = (size_t)job->lanes;
    size_t fixed = (lanes + FERRY_STAGING_GROUPS_ + FERRY_LOOKBACK_LEVELS_) * bytes +
                   3 * FERRY_SCRATCH_ALIGNMENT_;
    size_t room = device->max_scratch_bytes;
    room = room < FERRY_SCAN_SCRATCH_BYTES_ ? room : (size_t)FERRY_SCAN_SCRATCH_BYTES_;
    /* With an odd run, the lanes start in different banks of scratch. */
    size_t run = ((room - fixed) / lanes / bytes - 1) | 1;
    plan->staged = device->device_class == FERRY_GPU;
    plan->tile = (int)(plan->staged ? run * lanes : (256 << 10) / bytes);
    plan->scratch_bytes = fixed + (plan->staged ? run * lanes * bytes : 0);
    /* An empty scan still has a tile, to store the identity. */
    plan->tiles = job->count > 0 ? (job->count - 1) / plan->tile + 1 : 1;
    plan->teams =
        plan->staged || plan->tiles < device->compute_units ? plan->tiles : device->compute_units;
    plan->lookback_words = ferry_lookback_words_(plan->tiles, bytes);
    if (job->count >= 0 && job->count <= INT64_C(1) << 45)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: the count is %" PRId64 ", not from 0 to 2^45",
                      job->name, job->count);
}

/* Leaves the total at FERRY_LOOKBACK_TOTAL_. */
static inline ferry_status ferry_run_scan_(ferry_queue *queue, const ferry_scan_job_ *job,
                                           const ferry_scan_plan_ *plan, uint64_t *lookback)
{
    const uint64_t zero = 0;
    ferry_shape shape =
        ferry_with_scratch(ferry_teams(plan->teams, FERRY_AUTO), plan->scratch_bytes);
    shape.of_scan_ = true;
    FERRY_TRY(ferry_fill(queue, lookback, plan->lookback_words, &zero, sizeof zero));
    ferry_scan_job_ launched = *job;
    if (job->count == 0)
        launched.in = launched.out = lookback; /* in place of NULL, which cannot be offset */
    return job->launch(queue, ferry_with_label(shape, job->name), &launched, plan, lookback);
}
#endif

#if FERRY_HOST_CODE
// clang-format off
#define FERRY_SCAN_FUNCTION_(name, T)                                                              \
    static ferry_status FERRY_CAT_(name, _launch_)(ferry_queue *queue, ferry_shape shape,          \
                                                   const ferry_scan_job_ *job,                     \
                                                   const ferry_scan_plan_ *plan,                   \
                                                   uint64_t *lookback)                             \
    {                                                                                              \
        return (plan->staged ? FERRY_CAT_(name, _staged_) : FERRY_CAT_(name, _direct_))(           \
            queue, shape, job->count, plan->tiles, plan->tile, job->inclusive, (const T *)job->in, \
            (T *)job->out, lookback);                                                              \
    }                                                                                              \
    FERRY_LINKAGE_ FERRY_SCAN_HEAD_(name, T);                                                      \
    FERRY_BOUND_LOCALLY_(name)                                                                     \
    FERRY_SCAN_HEAD_(name, T)                                                                      \
    {                                                                                              \
        ferry_scan_job_ job = {FERRY_TEXT_(name), count, in, out, total, sizeof(T),                \
                               kind == FERRY_INCLUSIVE, FERRY_STAGING_LANES_(T),                   \
                               FERRY_CAT_(name, _launch_)};                                        \
        return ferry_scan_(queue, &job);                                                           \
    }
// clang-format on
#else
#define FERRY_SCAN_FUNCTION_(name, T)
#endif

#endif
