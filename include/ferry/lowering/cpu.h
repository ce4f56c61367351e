/* Lowering for the serial and openmp backends. One thread runs a whole team, so barriers vanish
 * and loops over lanes are SIMD loops. */
#ifndef FERRY_LOWERING_CPU_H
#define FERRY_LOWERING_CPU_H

#include <ferry/lowering/common/host.h>
#include <ferry/lowering/common/host_atomics.h>
#include <ferry/lowering/common/unchecked.h>

struct ferry_context_ {
    int team_size;
    int group_width;
    ferry_failure_ *failure;
};

FERRY_INLINE_ struct ferry_context_ ferry_enter_(const ferry_task_ *task, int fixed_size)
{
    struct ferry_context_ context = {fixed_size ? fixed_size : task->work->team_size, 1,
                                     task->failure};
    return context;
}

/* Host code is a team of one lane. */
#define FERRY_HOST_CONTEXT ferry_host_context_()
FERRY_INLINE_ struct ferry_context_ ferry_host_context_(void)
{
    struct ferry_context_ context = {1, 1, NULL};
    return context;
}

#define FERRY_LANE_ 0
#define FERRY_LANE_COUNT_ 1
#define FERRY_SYNC_() ((void)0)
#define FERRY_JOIN_LANES_(reducer)

#include <ferry/lowering/common/frame.h>

/* FERRY_SIMD_(~, reducers...) stands before a loop whose iterations are otherwise independent. */
#define FERRY_SIMD_(...)                                                       \
    FERRY_SECOND_(FERRY_EACH_(FERRY_VETO_, __VA_ARGS__) ~, FERRY_OPENMP_SIMD_) \
    (FERRY_EACH_(FERRY_CLAUSE_, __VA_ARGS__))
#define FERRY_CLAUSE_(reducer) FERRY_BY_RANK_(reducer, FERRY_CLAUSE_OF_, FERRY_NOTHING_) reducer
#define FERRY_CLAUSE_OF_(type, variable, identity, form, op, openmp) reduction(openmp : variable)
#define FERRY_VETO_(reducer) FERRY_BY_RANK_(reducer, FERRY_VETO_OF_, FERRY_ARRAY_VETO_) reducer
#define FERRY_VETO_OF_(type, variable, identity, form, op, openmp) form##VETO_
#define FERRY_INFIX_VETO_
#define FERRY_CALL_VETO_ ~, FERRY_NOTHING_,
#define FERRY_FIND_VETO_ FERRY_CALL_VETO_
#define FERRY_ARRAY_VETO_(...) FERRY_CALL_VETO_

#if defined(FERRY_HAS_OPENMP_SIMD_) || defined(_OPENMP)
#define FERRY_OPENMP_SIMD_(clauses) FERRY_PRAGMA_(omp simd clauses)
#else
#define FERRY_OPENMP_SIMD_(clauses)
#endif

#ifdef __clang__
#define FERRY_INDEPENDENT_ FERRY_OPENMP_SIMD_()
/* clang starts its min and max from the largest finite value, which is no identity. */
#define FERRY_PICK_VETO_ FERRY_CALL_VETO_
/* Its own all-ones identity would draw a warning about signs. */
#define FERRY_MASK_VETO_ FERRY_CALL_VETO_
#else
/* Under `omp simd`, gcc would move the body's small arrays and vectors out of registers. */
#define FERRY_INDEPENDENT_ _Pragma("GCC ivdep")
#define FERRY_PICK_VETO_
#define FERRY_MASK_VETO_
#endif

/* Ranges: a thread walks its share row by row. */

struct ferry_row_ {
    struct ferry_point_ point;
    ferry_index length;
    ferry_index left; /* in the share, this row included */
};

FERRY_INLINE_ void ferry_measure_row_(struct ferry_row_ *row, const ferry_work_ *work, int rank)
{
    ferry_index whole = work->begin[rank - 1] + work->extent[rank - 1] - row->point.at[rank - 1];
    row->length = whole < row->left ? whole : row->left;
}

FERRY_INLINE_ struct ferry_row_ ferry_first_row_(FERRY_CONTEXT, const struct ferry_frame_ *frame,
                                                 int rank, int line)
{
    ferry_index first = ferry_share_begin_(frame);
    struct ferry_row_ row = {{{0}}, 0, ferry_share_end_(ferry_context, frame, rank, line) - first};
    if (row.left > 0) {
        row.point = ferry_locate_(frame->work, rank, first);
        ferry_measure_row_(&row, frame->work, rank);
    }
    return row;
}

FERRY_INLINE_ void ferry_next_row_(struct ferry_row_ *row, const ferry_work_ *work, int rank)
{
    row->left = rank == 1 ? 0 : row->left - row->length;
    row->point.at[rank - 1] = work->begin[rank - 1];
    FERRY_UNROLL
    for (int d = rank - 2; d >= 0; d--) {
        if (++row->point.at[d] < work->begin[d] + work->extent[d])
            break;
        row->point.at[d] = work->begin[d];
    }
    ferry_measure_row_(row, work, rank);
}

#define FERRY_ROWS_(rank, ...)                                                       \
    for (struct ferry_row_ ferry_row_ =                                              \
             ferry_first_row_(ferry_context, &ferry_frame_, rank, __LINE__);         \
         ferry_row_.left > 0; ferry_next_row_(&ferry_row_, ferry_frame_.work, rank)) \
        for (ferry_loop_index_ FERRY_OUTER_(ferry_row_.point.at, __VA_ARGS__)        \
                 ferry_from_ = ferry_row_.point.at[rank - 1],                        \
                 ferry_to_ = ferry_from_ + ferry_row_.length, ferry_in_row_ = 1;     \
             ferry_in_row_; ferry_in_row_ = 0)

#define FERRY_LOOP_(index, from, to) for (ferry_loop_index_ index = from; index < to; index++)

#define FERRY_FOR(...)                                  \
    FERRY_ROWS_(FERRY_COUNT_(__VA_ARGS__), __VA_ARGS__) \
    FERRY_INDEPENDENT_ FERRY_LOOP_(FERRY_INNER_(__VA_ARGS__), ferry_from_, ferry_to_)

#define FERRY_POINTS_(reducers, ...)                    \
    FERRY_ROWS_(FERRY_COUNT_(__VA_ARGS__), __VA_ARGS__) \
    FERRY_SIMD_ reducers FERRY_LOOP_(FERRY_INNER_(__VA_ARGS__), ferry_from_, ferry_to_)

/* Teams. Hidden names carry the index's name, so that nested loops shadow nothing. */

/* Reads the bounds once, since the body's stores might alias them. */
#define FERRY_SPAN_(pragma, index, from, to)                                                       \
    for (ferry_index index##_from_ = (from), index##_to_ = (to), index##_once_ = 1; index##_once_; \
         index##_once_ = 0)                                                                        \
    pragma FERRY_LOOP_(index, index##_from_, index##_to_)

#define FERRY_TEAM_FOR(j, from, to) FERRY_SPAN_(FERRY_INDEPENDENT_, j, from, to)
#define FERRY_TEAM_FOR_2D(i, i_from, i_to, j, j_from, j_to) \
    FERRY_SPAN_(, i, i_from, i_to) FERRY_TEAM_FOR(j, j_from, j_to)
#define FERRY_TEAM_REDUCE(j, from, to, ...) FERRY_SPAN_(FERRY_SIMD_(~, __VA_ARGS__), j, from, to)

/* A floating-point join takes several cycles. So each run of terms is joined on its own, and only
 * one join a run waits for the one before. */
enum { FERRY_SCAN_RUN_LENGTH_ = 4 };
// clang-format off
#define FERRY_IS_SLOW_TO_JOIN_(variable) _Generic(variable, float: 1, double: 1, default: 0)
#define FERRY_SO_FAR_(reducer, variable) \
    (FERRY_IS_SLOW_TO_JOIN_(variable) ? FERRY_JOIN_(reducer, variable, ferry_run_) : ferry_run_)

#define FERRY_SCAN_(j, from, to, reducer, prefix, term, value) \
    FERRY_SCAN_OF_(j, from, to, reducer, FERRY_TYPE_(reducer), FERRY_VARIABLE_(reducer), prefix, term, value)
#define FERRY_SCAN_OF_(j, from, to, reducer, type, variable, prefix, term, value)                 \
    for (ferry_index ferry_at_ = (from), ferry_end_ = (to); ferry_at_ < ferry_end_;               \
         ferry_at_ += FERRY_SCAN_RUN_LENGTH_)                                                     \
    for (int ferry_in_run_ = 1; ferry_in_run_;)                                                   \
    for (type ferry_run_ = FERRY_IS_SLOW_TO_JOIN_(variable) ? FERRY_IDENTITY_(reducer) : variable; \
         ferry_in_run_; ferry_in_run_ = 0, variable = FERRY_SO_FAR_(reducer, variable))           \
    FERRY_UNROLL                                                                                  \
    for (int ferry_k_ = 0; ferry_k_ < FERRY_SCAN_RUN_LENGTH_; ferry_k_++)                         \
    for (ferry_loop_index_ j = ferry_at_ + ferry_k_, ferry_live_ = __builtin_expect(j < ferry_end_, 1); \
         ferry_live_; ferry_live_ = 0)                                                            \
    for (FERRY_UNUSED_ type ferry_term_ = (term),                                                 \
             ferry_before_ = FERRY_SO_FAR_(reducer, variable),                                    \
             ferry_longer_ = ferry_run_ = FERRY_JOIN_(reducer, ferry_run_, ferry_term_),          \
             ferry_through_ = FERRY_SO_FAR_(reducer, variable), prefix = value;                   \
         ferry_live_; ferry_live_ = 0)
// clang-format on

#define FERRY_TEAM_SCAN(j, from, to, reducer, prefix, term) \
    FERRY_SCAN_(j, from, to, reducer, prefix, term, ferry_through_)
#define FERRY_TEAM_EXCLUSIVE_SCAN(j, from, to, reducer, prefix, term) \
    FERRY_SCAN_(j, from, to, reducer, prefix, term, ferry_before_)

/* A loop, so that `continue` ends the block as it does on a GPU. */
#define FERRY_SINGLE FERRY_AROUND_(ferry_single_, 0, 0)
#define FERRY_TEAM_BROADCAST(type, variable) FERRY_SINGLE
#define FERRY_NO_BARRIERS ((void)0)
#define FERRY_BARRIER() ((void)0)

#define FERRY_SLOT_(slot)                                                          \
    for (ferry_loop_index_ ferry_slot_ = slot, ferry_in_lane_ = 1; ferry_in_lane_; \
         ferry_in_lane_ = 0)
#define FERRY_LANES(lane)                            \
    FERRY_TEAM_FOR(lane, 0, ferry_context.team_size) \
    FERRY_SLOT_(lane)
#define FERRY_LANES_2D(y, x, width)                                         \
    FERRY_TEAM_FOR_2D(y, 0, ferry_context.team_size / (width), x, 0, width) \
    FERRY_SLOT_(y *(width) + x)

/* The lane is the last index, so that neighbouring lanes' copies make a vector. */
#define FERRY_PRIVATE(type, name) type name[ferry_context.team_size]

#include <ferry/lowering/common/host_tiles.h>

/* Groups: the thread plays each in turn. */

#define FERRY_GROUPS(item, from, to, width)                                                      \
    FERRY_AROUND_(ferry_in_groups_, ferry_context.group_width = ferry_clamp_group_width_(width), \
                  0)                                                                             \
    FERRY_SPAN_(, item, from, to)
#define FERRY_GROUP_FOR FERRY_TEAM_FOR
/* A group's loops are short: a plain loop beats setting up and folding a vector. */
#define FERRY_GROUP_REDUCE(k, from, to, ...) FERRY_SPAN_(, k, from, to)
#define FERRY_GROUP_SCAN FERRY_TEAM_SCAN
#define FERRY_GROUP_EXCLUSIVE_SCAN FERRY_TEAM_EXCLUSIVE_SCAN
#define FERRY_GROUP_SINGLE FERRY_SINGLE
#define FERRY_GROUP_BROADCAST FERRY_TEAM_BROADCAST
#define FERRY_GROUP_LANES(lane)                        \
    FERRY_TEAM_FOR(lane, 0, ferry_context.group_width) \
    FERRY_SLOT_(lane)
#define FERRY_GROUP_PRIVATE(type, name) type name[FERRY_MAX_GROUP_WIDTH_]

#define FERRY_GROUP_SHUFFLE(type, to, from, lane, source)                                   \
    do {                                                                                    \
        FERRY_GROUP_PRIVATE(type, ferry_moved_);                                            \
        FERRY_GROUP_LANES(lane)                                                             \
            ferry_moved_[lane] = from[ferry_wrap_lane_(source, ferry_context.group_width)]; \
        FERRY_GROUP_LANES(lane)                                                             \
            to[lane] = ferry_moved_[lane];                                                  \
    } while (0)

#endif
