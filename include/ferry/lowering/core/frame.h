/* What a kernel's body knows about its launch, and the outer loops built on that.
 *
 * The backend supplies struct ferry_context_, the atomics, FERRY_LANE_ and FERRY_LANE_COUNT_ (the
 * threads that really run a block) and FERRY_SYNC_. */
#ifndef FERRY_LOWERING_CORE_FRAME_H
#define FERRY_LOWERING_CORE_FRAME_H

#include <ferry/lowering/core/failure.h>

#define FERRY_CONTEXT FERRY_UNUSED_ struct ferry_context_ ferry_context
#define ferry_team_size() ((int)ferry_context.team_size)

/* A body need not use each of its loop's indices. */
typedef ferry_index ferry_loop_index_ FERRY_UNUSED_;

struct ferry_frame_ {
    const ferry_work_ *work;
    ferry_index block;
    FERRY_LOCAL char *scratch;
    FERRY_GLOBAL char *partials;
    int *results_stored; /* for the entry point, which the body may return to at any time */
    ferry_index scratch_used;
    bool has_looped;
};

FERRY_INLINE_ void ferry_report_(FERRY_CONTEXT, const ferry_work_ *work, int cause, int line,
                                 ferry_index wanted, ferry_index given)
{
    if (FERRY_LANE_ == 0)
        ferry_claim_failure_(ferry_context.failure, work->kernel_id, cause, line, wanted, given);
}

FERRY_INLINE_ ferry_index ferry_share_begin_(const struct ferry_frame_ *frame)
{
    return frame->block * frame->work->share;
}

/* Each outer loop asks one of these, once. One that the launch cannot serve gets no iterations. */
#define FERRY_MAY_LOOP_(rank) ferry_may_loop_(ferry_context, &ferry_frame_, rank, __LINE__)
#define FERRY_SHARE_END_(rank) (FERRY_MAY_LOOP_(rank) ? ferry_share_end_(&ferry_frame_) : 0)

FERRY_INLINE_ bool ferry_may_loop_(FERRY_CONTEXT, struct ferry_frame_ *frame, int rank, int line)
{
    const ferry_work_ *work = frame->work;
    const int cause = frame->has_looped    ? FERRY_FAILED_SECOND_LOOP_
                      : rank != work->rank ? FERRY_FAILED_RANK_
                                           : FERRY_NOT_FAILED_;
    frame->has_looped = true;
    if (__builtin_expect(cause == FERRY_NOT_FAILED_, 1))
        return true;
    if (frame->block == 0)
        ferry_report_(ferry_context, work, cause, line, rank, work->rank);
    return false;
}

FERRY_INLINE_ ferry_index ferry_share_end_(const struct ferry_frame_ *frame)
{
    ferry_index end = ferry_share_begin_(frame) + frame->work->share;
    return end < frame->work->count ? end : frame->work->count;
}

// clang-format off
/* Ends an entry point that has declared its context. `arguments` is in parentheses. */
#define FERRY_RUN_BODY_(work, block, scratch, partials, arguments, ...)                        \
    int ferry_results_stored_ = 0;                                                             \
    const int ferry_result_count_ = FERRY_COUNT_OF_(RESULTS_, __VA_ARGS__);                    \
    struct ferry_frame_ ferry_frame_ = {work, block, scratch, partials,                        \
                                        &ferry_results_stored_, 0, false};                     \
    FERRY_BEFORE_BODY_                                                                         \
    FERRY_BODY_(__VA_ARGS__)(ferry_context, ferry_frame_ FERRY_KEEP_TEXT_ arguments);          \
    if (ferry_result_count_ && ferry_results_stored_ < ferry_result_count_)                    \
        ferry_report_(ferry_context, work, FERRY_FAILED_TO_REDUCE_, __LINE__,                  \
                      ferry_result_count_, ferry_results_stored_);
// clang-format on

struct ferry_point_ {
    ferry_index at[FERRY_MAX_RANK];
};

/* The count is a constant, since NVRTC unrolls a function's loops before it knows `rank`. */
#define FERRY_BACK_THROUGH_INDICES_(d, rank, first)     \
    FERRY_UNROLL                                        \
    for (int d = FERRY_MAX_RANK - 1; d >= (first); d--) \
        if (d < (rank))

FERRY_INLINE_ uint32_t ferry_quotient_(uint32_t number, uint32_t reciprocal, uint32_t shift)
{
    return ((uint32_t)((uint64_t)number * reciprocal >> 32) + number) >> shift;
}

/* The indices of the range's iteration number `place`. */
FERRY_INLINE_ struct ferry_point_ ferry_locate_(const ferry_work_ *work, int rank,
                                                ferry_index place)
{
    struct ferry_point_ point = {{0}};
    if (work->count <= INT32_MAX) {
        uint32_t rest = (uint32_t)place;
        FERRY_BACK_THROUGH_INDICES_(d, rank, 1) {
            uint32_t quotient = ferry_quotient_(rest, work->reciprocal[d], work->shift[d]);
            point.at[d] = rest - quotient * (uint32_t)work->extent[d];
            rest = quotient;
        }
        point.at[0] = rank == 1 ? place : rest;
    } else {
        FERRY_BACK_THROUGH_INDICES_(d, rank, 1) {
            point.at[d] = place % work->extent[d];
            place /= work->extent[d];
        }
        point.at[0] = place;
    }
    FERRY_BACK_THROUGH_INDICES_(d, rank, 0)
        point.at[d] += work->begin[d];
    return point;
}

/* Declarators for all indices but the last, each followed by a comma; and the last one's name. */
#define FERRY_OUTER_(at, ...) FERRY_CAT_(FERRY_OUTER_, FERRY_COUNT_(__VA_ARGS__))(at, __VA_ARGS__)
#define FERRY_OUTER_1(at, i)
#define FERRY_OUTER_2(at, i, j) i = at[0],
#define FERRY_OUTER_3(at, i, j, k) i = at[0], j = at[1],
#define FERRY_OUTER_4(at, i, j, k, l) i = at[0], j = at[1], k = at[2],
#define FERRY_OUTER_5(at, i, j, k, l, m) i = at[0], j = at[1], k = at[2], l = at[3],
#define FERRY_OUTER_6(at, i, j, k, l, m, n) i = at[0], j = at[1], k = at[2], l = at[3], m = at[4],
#define FERRY_INNER_(...) FERRY_CAT_(FERRY_INNER_, FERRY_COUNT_(__VA_ARGS__))(__VA_ARGS__)
#define FERRY_INNER_1(i) i
#define FERRY_INNER_2(i, j) j
#define FERRY_INNER_3(i, j, k) k
#define FERRY_INNER_4(i, j, k, l) l
#define FERRY_INNER_5(i, j, k, l, m) m
#define FERRY_INNER_6(i, j, k, l, m, n) n

/* Runs `before`, the statement that follows, and then `after`. */
#define FERRY_AROUND_(flag, before, after) \
    for (int flag = ((void)(before), 1); flag; flag = 0, (void)(after))

#define FERRY_LOOP_BODY_ FERRY_ITERATION_(FERRY_IN_LOOP_)
#define FERRY_GROUP_LOOP_BODY_ FERRY_ITERATION_(FERRY_IN_GROUP_LOOP_)

#define FERRY_TEAMS(team)                                                            \
    FERRY_WATCH_VARIABLES_ FERRY_EACH_TEAM_(team, ferry_share_begin_(&ferry_frame_), \
                                            FERRY_SHARE_END_(1))

/* The barrier keeps one team's scratch from the next team of the same block. */
#define FERRY_EACH_TEAM_(team, first, end)                                       \
    for (ferry_loop_index_ team = ferry_frame_.work->begin[0] + first,           \
                           ferry_teams_end_ = ferry_frame_.work->begin[0] + end, \
                           ferry_scratch_mark_ = ferry_frame_.scratch_used;      \
         team < ferry_teams_end_;                                                \
         team++, ferry_frame_.scratch_used = ferry_scratch_mark_, FERRY_SYNC_()) \
    FERRY_ITERATION_(FERRY_IN_TEAM_)

/* Leaves the kernel, after a report that all lanes make alike. */
#ifndef FERRY_GIVE_UP_
#define FERRY_GIVE_UP_ return
#endif

#define FERRY_SCRATCH(type, name, count)                                                  \
    FERRY_LOCAL type *const name =                                                        \
        (FERRY_LOCAL type *)(FERRY_LOCAL void *)(ferry_frame_.scratch +                   \
                                                 ferry_frame_.scratch_used);              \
    if (!ferry_take_scratch_(ferry_context, &ferry_frame_,                                \
                             (ferry_index)(count) * (ferry_index)sizeof(type), __LINE__)) \
    FERRY_GIVE_UP_

FERRY_INLINE_ bool ferry_take_scratch_(FERRY_CONTEXT, struct ferry_frame_ *frame, ferry_index bytes,
                                       int line)
{
    ferry_index needed = frame->scratch_used + bytes, given = frame->work->scratch_bytes;
    frame->scratch_used = (needed + FERRY_SCRATCH_ALIGNMENT_ - 1) & -FERRY_SCRATCH_ALIGNMENT_;
    if (bytes >= 0 && needed <= given)
        return true;
    ferry_report_(ferry_context, frame->work, FERRY_FAILED_SCRATCH_, line, needed, given);
    return false;
}

/* For backends whose copies are done when they return. */
#ifndef FERRY_COPY_ASYNC
#define FERRY_COPY_ASYNC(vector, to, from) FERRY_STORE_SCRATCH(vector, to, FERRY_LOAD(vector, from))
#define FERRY_AWAIT_COPIES() FERRY_BARRIER()
#endif
#ifndef FERRY_AWAIT_OLDER_COPIES
#define FERRY_AWAIT_OLDER_COPIES(batches) ((void)(batches), FERRY_AWAIT_COPIES())
#endif

/* Lane loops declare ferry_slot_: which of a thread's copies belongs to the present lane. */
#define FERRY_MINE(name) name[ferry_slot_]

FERRY_INLINE_ void ferry_set_group_width_(struct ferry_context_ *context, ferry_index width)
{
    context->asked_width = width;
    context->group_width = width < 1                        ? 1
                           : width > FERRY_MAX_GROUP_WIDTH_ ? FERRY_MAX_GROUP_WIDTH_
                                                            : (int)width;
}

/* Only a loop over a group's lanes can tell that the width was cut to fit. */
FERRY_INLINE_ int ferry_group_lanes_(FERRY_CONTEXT, int line)
{
    if (ferry_context.asked_width != ferry_context.group_width && ferry_context.failure)
        ferry_claim_failure_(ferry_context.failure, ferry_context.kernel_id,
                             FERRY_FAILED_GROUP_WIDTH_, line, FERRY_MAX_GROUP_WIDTH_,
                             ferry_context.asked_width);
    return ferry_context.group_width;
}

FERRY_INLINE_ int ferry_wrap_lane_(ferry_index lane, int width)
{
    int rest = (int)(lane % width);
    return rest < 0 ? rest + width : rest;
}

#include <ferry/lowering/core/results.h>

#endif
