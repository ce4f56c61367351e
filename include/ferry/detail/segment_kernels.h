/* The kernels behind <ferry/segments.h>, in the public language.
 *
 * Items and ends of segments form one sequence, the merge path, which is cut into equal tiles. So
 * neither long nor empty segments unbalance the teams. Each takes adjacent tiles, and leaves a
 * carry for the segment that goes on beyond them. All joins keep the items' order. */
#ifndef FERRY_DETAIL_SEGMENT_KERNELS_H
#define FERRY_DETAIL_SEGMENT_KERNELS_H

#include <ferry/detail/staging.h>
#include <ferry/detail/words.h>

/* A place on the merge path: so many items and ends come before it. */
typedef struct {
    ferry_index item, segment;
} ferry_cut_;

/* A scan finds its teams' carries first, and a reduction adds them afterwards. */
enum { FERRY_REDUCING_, FERRY_FINDING_CARRIES_, FERRY_SCANNING_THROUGH_, FERRY_SCANNING_UP_TO_ };

/* A staged tile starts at a whole piece, and has room for the carry ahead of its first item. */
enum { FERRY_SEGMENT_MARGIN_ = 16, FERRY_LONGEST_SEGMENT_RUN_ = 31 };

typedef struct {
    ferry_index tiles, tiles_each, teams;
    int32_t step, offset_bytes;
} ferry_sweeping_;

/* ferry_cuts is all zeros if the offsets are faulty, so that nothing is written. */
#define FERRY_SWEEP_PARAMETERS_(T, part)                                                          \
    (ferry_sweeping_, ferry_job), (FERRY_CONSTANT_ARG(int), ferry_run),                           \
        (FERRY_INOUT(const ferry_cut_), ferry_cuts), (FERRY_INOUT(const int32_t), ferry_offsets), \
        (FERRY_INOUT(const T), ferry_in), (FERRY_OUT(T), ferry_out),                              \
        (FERRY_INOUT(part), ferry_carries)

#define FERRY_OFFSET_(segment) ferry_position_(ferry_offsets, ferry_job.offset_bytes, segment)
#define FERRY_CUT_OF_TEAM_(team) ferry_clamp_((team)*ferry_job.tiles_each, 0, ferry_job.tiles)

#define FERRY_SEGMENT_KERNELS_(name, reducer)                                                      \
    typedef FERRY_TYPE_(reducer) FERRY_CAT_(name, _type_);                                         \
    FERRY_SEGMENT_PARTS_(                                                                          \
        reducer, FERRY_CAT_(name, _type_), FERRY_VARIABLE_(reducer), FERRY_CAT_(name, _identity_), \
        FERRY_CAT_(name, _apply_), FERRY_CAT_(name, _fold_), FERRY_CAT_(name, _part_),             \
        FERRY_CAT_(name, _make_), FERRY_CAT_(name, _join_), FERRY_CAT_(name, _staged_),            \
        FERRY_CAT_(name, _direct_), FERRY_CAT_(name, _carry_))

#define FERRY_SEGMENT_PARTS_(reducer, T, v, identity, apply, fold, part, make, join, staged,       \
                             direct, carry)                                                        \
    _Static_assert(sizeof(T) <= 112, "a segment's element has at most 112 bytes");                 \
                                                                                                   \
    /* These keep the user's names apart from the kernels'. Only a team of one lane folds, where   \
     * an operator of the user's keeps its order. */                                               \
    FERRY_FORCE_INLINE T identity(void)                                                            \
    {                                                                                              \
        return FERRY_IDENTITY_(reducer);                                                           \
    }                                                                                              \
    FERRY_FORCE_INLINE T apply(T ferry_a, T ferry_b)                                               \
    {                                                                                              \
        return FERRY_JOIN_(reducer, ferry_a, ferry_b);                                             \
    }                                                                                              \
    FERRY_FORCE_INLINE T fold(FERRY_CONTEXT, FERRY_GLOBAL const T *ferry_in,                       \
                              ferry_index ferry_from, ferry_index ferry_to)                        \
    {                                                                                              \
        T v = identity();                                                                          \
        FERRY_TEAM_REDUCE(ferry_k, ferry_from, ferry_to, reducer)                                  \
            v = apply(v, ferry_in[ferry_k]);                                                       \
        return v;                                                                                  \
    }                                                                                              \
                                                                                                   \
    /* Of some adjacent items: the join of those after the last end. */                            \
    typedef struct {                                                                               \
        T value;                                                                                   \
        int32_t has_end;                                                                           \
    } part;                                                                                        \
                                                                                                   \
    FERRY_FORCE_INLINE part make(T value, int32_t has_end)                                         \
    {                                                                                              \
        part made = {value, has_end};                                                              \
        return made;                                                                               \
    }                                                                                              \
                                                                                                   \
    FERRY_FORCE_INLINE part join(part a, part b)                                                   \
    {                                                                                              \
        return b.has_end ? b : make(apply(a.value, b.value), a.has_end);                           \
    }                                                                                              \
                                                                                                   \
    /* For GPUs: each lane takes a run of the tile in scratch, with a bit for each end. */         \
    FERRY_FOR_GPUS                                                                                 \
    FERRY_SIZED_KERNEL(staged, FERRY_STAGING_LANES_(T), FERRY_SWEEP_PARAMETERS_(T, part))          \
    {                                                                                              \
        enum { FERRY_TEAM_SIZE_ = FERRY_STAGING_LANES_(T) };                                       \
        const bool scans = ferry_job.step >= FERRY_SCANNING_THROUGH_;                              \
        FERRY_SCRATCH(part, runs, FERRY_TEAM_SIZE_);                                               \
        FERRY_SCRATCH(part, groups, FERRY_STAGING_GROUPS_);                                        \
        FERRY_SCRATCH(T, items, (FERRY_TEAM_SIZE_ * ferry_run));                                   \
        FERRY_SCRATCH(uint32_t, ends, FERRY_TEAM_SIZE_);                                           \
        FERRY_TEAMS(team) {                                                                        \
            FERRY_NO_BARRIERS;                                                                     \
            const ferry_index first_tile = FERRY_CUT_OF_TEAM_(team);                               \
            const ferry_index end_tile = FERRY_CUT_OF_TEAM_(team + 1);                             \
            const ferry_index last_segment = ferry_cuts[end_tile].segment;                         \
            T carried = identity();                                                                \
            if (scans)                                                                             \
                carried = ferry_carries[team].value;                                               \
            FERRY_TEAM_FOR(k, 0, FERRY_TEAM_SIZE_)                                                 \
                ends[k] = 0;                                                                       \
            for (ferry_index tile = first_tile; tile < end_tile; tile++) {                         \
                const ferry_cut_ from = ferry_cuts[tile], to = ferry_cuts[tile + 1];               \
                if ((from.item == to.item && from.segment == to.segment) ||                        \
                    (ferry_job.step == FERRY_FINDING_CARRIES_ && to.segment != last_segment))      \
                    continue;                                                                      \
                const ferry_index first = (from.item - 1) & -(ferry_index)FERRY_SEGMENT_MARGIN_;   \
                const int low = (int)(from.item - first), high = (int)(to.item - first);           \
                const int whole =                                                                  \
                    high < FERRY_SEGMENT_MARGIN_ ? 0 : ferry_in_pieces_(ferry_in, high);           \
                const int loaded = whole ? whole : FERRY_SEGMENT_MARGIN_;                          \
                FERRY_BARRIER();                                                                   \
                FERRY_STAGE_PIECES_(items + FERRY_SEGMENT_MARGIN_,                                 \
                                    ferry_in + (first + FERRY_SEGMENT_MARGIN_), 0,                 \
                                    loaded - FERRY_SEGMENT_MARGIN_);                               \
                FERRY_TEAM_FOR(j, 0,                                                               \
                               FERRY_SEGMENT_MARGIN_ + FERRY_TEAM_SIZE_ * ferry_run - loaded) {    \
                    const int skipped =                                                            \
                        j < FERRY_SEGMENT_MARGIN_ ? 0 : loaded - FERRY_SEGMENT_MARGIN_;            \
                    const int k = (int)j + skipped;                                                \
                    T item = k == low - 1 ? carried : identity();                                  \
                    if (k >= low && k < high)                                                      \
                        item = ferry_in[first + k];                                                \
                    items[k] = item;                                                               \
                }                                                                                  \
                FERRY_TEAM_FOR(s, from.segment, to.segment) {                                      \
                    const int last = (int)(FERRY_OFFSET_(s + 1) - 1 - first);                      \
                    ferry_atomic_or(ends + last / ferry_run, 1U << last % ferry_run);              \
                }                                                                                  \
                FERRY_AWAIT_COPIES();                                                              \
                FERRY_LANES(lane) {                                                                \
                    FERRY_LOCAL T *own = items + (int)lane * ferry_run;                            \
                    const uint32_t own_ends = ends[lane];                                          \
                    T running = identity();                                                        \
                    for (int k = 0; k < ferry_run; k++) {                                          \
                        running = apply(running, own[k]);                                          \
                        if (own_ends >> k & 1) {                                                   \
                            if (!scans)                                                            \
                                own[k] = running;                                                  \
                            running = identity();                                                  \
                        }                                                                          \
                    }                                                                              \
                    runs[lane] = make(running, own_ends != 0);                                     \
                }                                                                                  \
                FERRY_BARRIER();                                                                   \
                FERRY_SCAN_RUNS_(FERRY_CUSTOM(part, joined, join, make(identity(), 0)), runs,      \
                                 groups, FERRY_TEAM_SIZE_)                                         \
                FERRY_BARRIER();                                                                   \
                part all = groups[0];                                                              \
                for (int group = 1; group < FERRY_TEAM_SIZE_ / 32; group++)                        \
                    all = join(all, groups[group]);                                                \
                carried = all.value;                                                               \
                FERRY_LANES(lane) {                                                                \
                    FERRY_LOCAL T *own = items + (int)lane * ferry_run;                            \
                    const uint32_t own_ends = ends[lane];                                          \
                    ends[lane] = 0;                                                                \
                    if (!scans && !own_ends)                                                       \
                        continue;                                                                  \
                    part before = runs[lane];                                                      \
                    for (int group = (int)lane / 32 - 1; group >= 0; group--)                      \
                        before = join(groups[group], before);                                      \
                    T running = before.value;                                                      \
                    int k = 0;                                                                     \
                    for (; scans && k < ferry_run; k++) {                                          \
                        const T next = apply(running, own[k]);                                     \
                        own[k] = ferry_job.step == FERRY_SCANNING_THROUGH_ ? next : running;       \
                        running = own_ends >> k & 1 ? identity() : next;                           \
                    }                                                                              \
                    if (!scans) {                                                                  \
                        while (!(own_ends >> k & 1))                                               \
                            k++;                                                                   \
                        own[k] = apply(running, own[k]);                                           \
                    }                                                                              \
                }                                                                                  \
                FERRY_BARRIER();                                                                   \
                FERRY_TEAM_FOR(k, low, scans ? high : 0)                                           \
                    ferry_out[first + k] = items[k];                                               \
                FERRY_TEAM_FOR(s, from.segment,                                                    \
                               ferry_job.step == FERRY_REDUCING_ ? to.segment : 0) {               \
                    const ferry_index end = FERRY_OFFSET_(s + 1);                                  \
                    T result = identity();                                                         \
                    if (s == from.segment || end > FERRY_OFFSET_(s))                               \
                        result = items[end - 1 - first];                                           \
                    ferry_out[s] = result;                                                         \
                }                                                                                  \
            }                                                                                      \
            FERRY_SINGLE                                                                           \
            {                                                                                      \
                if (!scans)                                                                        \
                    ferry_carries[team] =                                                          \
                        make(carried, ferry_cuts[first_tile].segment != last_segment);             \
            }                                                                                      \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    /* For CPUs: a team has one tile, and takes its segments in turn. */                           \
    FERRY_SIZED_KERNEL(direct, 1, FERRY_SWEEP_PARAMETERS_(T, part))                                \
    {                                                                                              \
        enum { FERRY_SHORT_ = 32 };                                                                \
        const bool scans = ferry_job.step >= FERRY_SCANNING_THROUGH_;                              \
        (void)ferry_run;                                                                           \
        FERRY_TEAMS(team) {                                                                        \
            const ferry_cut_ from = ferry_cuts[team], to = ferry_cuts[team + 1];                   \
            const bool skips =                                                                     \
                ferry_job.step == FERRY_FINDING_CARRIES_ && from.segment != to.segment;            \
            ferry_index at = skips ? FERRY_OFFSET_(to.segment) : from.item;                        \
            for (ferry_index s = skips ? to.segment : from.segment; s <= to.segment; s++) {        \
                const ferry_index end = s < to.segment ? FERRY_OFFSET_(s + 1) : to.item;           \
                T total = identity();                                                              \
                if (scans) {                                                                       \
                    FERRY_SINGLE                                                                   \
                    {                                                                              \
                        T running = total;                                                         \
                        if (s == from.segment)                                                     \
                            running = ferry_carries[team].value;                                   \
                        for (ferry_index k = at; k < end; k++) {                                   \
                            const T next = apply(running, ferry_in[k]);                            \
                            ferry_out[k] =                                                         \
                                ferry_job.step == FERRY_SCANNING_THROUGH_ ? next : running;        \
                            running = next;                                                        \
                        }                                                                          \
                    }                                                                              \
                } else if (end - at < FERRY_SHORT_) {                                              \
                    for (ferry_index k = at; k < end; k++)                                         \
                        total = apply(total, ferry_in[k]);                                         \
                } else {                                                                           \
                    total = fold(ferry_context, ferry_in, at, end);                                \
                }                                                                                  \
                FERRY_SINGLE                                                                       \
                {                                                                                  \
                    if (!scans && s < to.segment)                                                  \
                        ferry_out[s] = total;                                                      \
                    else if (!scans)                                                               \
                        ferry_carries[team] = make(total, from.segment != to.segment);             \
                }                                                                                  \
                at = end;                                                                          \
            }                                                                                      \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    /* One team brings each carry to the teams that its segment reaches. */                        \
    FERRY_FOR_GPUS                                                                                 \
    FERRY_KERNEL(carry, (ferry_sweeping_, ferry_job), (FERRY_INOUT(const ferry_cut_), ferry_cuts), \
                 (FERRY_INOUT(T), ferry_out), (FERRY_INOUT(part), ferry_carries))                  \
    {                                                                                              \
        FERRY_TEAMS(only) {                                                                        \
            part joined = make(identity(), 0);                                                     \
            FERRY_TEAM_EXCLUSIVE_SCAN(team, 0, ferry_job.teams,                                    \
                                      FERRY_CUSTOM(part, joined, join, make(identity(), 0)),       \
                                      before, ferry_carries[team]) {                               \
                if (ferry_job.step != FERRY_REDUCING_) {                                           \
                    ferry_carries[team] = before;                                                  \
                } else if (team > 0 && ferry_carries[team].has_end) {                              \
                    const ferry_index s = ferry_cuts[FERRY_CUT_OF_TEAM_(team)].segment;            \
                    ferry_out[s] = apply(before.value, ferry_out[s]);                              \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

#ifndef FERRY_DEVICE_COMPILER_
/* A launch of one of those kernels, for the library to ask for. */
typedef enum { FERRY_STAGED_SWEEP_, FERRY_DIRECT_SWEEP_, FERRY_CARRYING_ } ferry_segment_kernel_;
typedef struct {
    ferry_sweeping_ job;
    int run;
    const ferry_cut_ *cuts;
    const void *offsets, *in;
    void *out, *carries;
} ferry_sweep_;

/* A type with an operator. */
typedef struct {
    size_t element_bytes, part_bytes;
    ferry_status (*launch)(ferry_queue *queue, ferry_shape shape, ferry_segment_kernel_ kernel,
                           const ferry_sweep_ *with);
} ferry_segment_operator_;
#endif

#if FERRY_HOST_CODE
#define FERRY_SEGMENT_OPERATOR_(name) FERRY_SEGMENT_LAUNCHER_(name, FERRY_CAT_(name, _type_))
#define FERRY_SEGMENT_LAUNCHER_(name, T)                                                          \
    static ferry_status FERRY_CAT_(name, _launch_)(ferry_queue * queue, ferry_shape shape,        \
                                                   ferry_segment_kernel_ kernel,                  \
                                                   const ferry_sweep_ *with)                      \
    {                                                                                             \
        FERRY_CAT_(name, _part_) *carries = (FERRY_CAT_(name, _part_) *)with->carries;            \
        if (kernel == FERRY_CARRYING_)                                                            \
            return FERRY_CAT_(name, _carry_)(queue, shape, with->job, with->cuts, (T *)with->out, \
                                             carries);                                            \
        return (kernel == FERRY_STAGED_SWEEP_ ? FERRY_CAT_(name, _staged_)                        \
                                              : FERRY_CAT_(name, _direct_))(                      \
            queue, shape, with->job, with->run, with->cuts, (const int32_t *)with->offsets,       \
            (const T *)with->in, (T *)with->out, carries);                                        \
    }                                                                                             \
    static const ferry_segment_operator_ FERRY_CAT_(name, _operator_) = {                         \
        sizeof(T), sizeof(FERRY_CAT_(name, _part_)), FERRY_CAT_(name, _launch_)};
#else
#define FERRY_SEGMENT_OPERATOR_(name)
#endif

#endif
