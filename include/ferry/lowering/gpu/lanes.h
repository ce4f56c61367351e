/* Ranges and teams for backends whose lanes are threads.
 *
 * The backend supplies FERRY_LANE_, FERRY_SYNC_ and FERRY_EXCHANGE_ (memory of the team, for
 * collectives), and describes its warps: FERRY_WARP_ lanes that can trade words through
 * FERRY_SHUFFLE_WORD_ and meet at FERRY_SYNC_SEGMENT_. FERRY_MIN_WARP_ is a constant that is no
 * larger, and 1 where there are no warps. A block is a whole number of warps: lanes beyond the
 * team size help with team loops, and sit out lane loops.
 *
 * Without warps, a team that is too large for its kernel can be folded: the runtime defines
 * FERRY_FOLDS_, and thread t of n plays lanes t, t + n, ... in that many slots. FERRY_LANE_ and
 * FERRY_LANE_COUNT_ then count threads. */
#ifndef FERRY_LOWERING_GPU_LANES_H
#define FERRY_LOWERING_GPU_LANES_H

struct ferry_context_ {
    int team_size;
    int lane_count;
    int group_width;
    int group_lanes; /* the threads that play a group: a power of two, at most a warp */
    ferry_index asked_width;
    uint64_t kernel_id;
    FERRY_GLOBAL ferry_failure_ *failure;
    FERRY_LOCAL void *exchange;
};

#define FERRY_LANE_COUNT_ (ferry_context.lane_count)
#define FERRY_WHOLE_WARPS_(lanes) (((lanes) + FERRY_WARP_ - 1) / FERRY_WARP_ * FERRY_WARP_)

#ifdef FERRY_FOLDS_
#define FERRY_THREADS_FOR_(lanes) (((lanes) + FERRY_FOLDS_ - 1) / FERRY_FOLDS_)
#define FERRY_EACH_FOLD_ \
    FERRY_UNROLL_BY_(4) for (int ferry_fold_ = 0; ferry_fold_ < FERRY_FOLDS_; ferry_fold_++)
#define FERRY_FOLD_ ferry_fold_
#define FERRY_PLAYED_LANE_ (FERRY_LANE_ + ferry_fold_ * FERRY_LANE_COUNT_)
#define FERRY_IF_FOLDED_(...) __VA_ARGS__
#define FERRY_PRIVATE(type, name) type name[FERRY_FOLDS_]
#else
#define FERRY_THREADS_FOR_ FERRY_WHOLE_WARPS_
#define FERRY_EACH_FOLD_
#define FERRY_FOLD_ 0
#define FERRY_PLAYED_LANE_ FERRY_LANE_
#define FERRY_IF_FOLDED_(...)
#define FERRY_PRIVATE(type, name) type name[1]
#endif

FERRY_INLINE_ struct ferry_context_ ferry_make_context_(const ferry_work_ *work, int fixed_size,
                                                        int lane_count,
                                                        FERRY_GLOBAL ferry_failure_ *failure,
                                                        FERRY_LOCAL void *exchange)
{
    struct ferry_context_ context = {fixed_size ? fixed_size : work->team_size,
                                     fixed_size ? FERRY_THREADS_FOR_(fixed_size) : lane_count,
                                     1,
                                     1,
                                     1,
                                     work->kernel_id,
                                     failure,
                                     exchange};
    return context;
}

#include <ferry/lowering/gpu/collectives.h>

#include <ferry/lowering/core/frame.h>

#include <ferry/lowering/gpu/ranges.h>

/* FERRY_NO_BARRIERS hides this constant for the rest of its block. */
enum { ferry_has_barriers_ = 1 };
#define FERRY_NO_BARRIERS enum { ferry_has_barriers_ = 0 }
#define FERRY_BARRIER() FERRY_SYNC_()
#define FERRY_IMPLIED_SYNC_() (ferry_has_barriers_ ? FERRY_SYNC_() : (void)0)
#define FERRY_OPEN_LOOP_() (FERRY_OPEN_(FERRY_IN_LOOP_), FERRY_IMPLIED_SYNC_())
#define FERRY_BETWEEN_BARRIERS_ \
    FERRY_AROUND_(ferry_in_team_loop_, FERRY_OPEN_LOOP_(), FERRY_IMPLIED_SYNC_())

/* Runs the statement that follows if `condition` holds, and takes no `else` of the user's. */
#define FERRY_ONLY_IF_(condition) \
    for (int ferry_chosen_ = (condition); ferry_chosen_; ferry_chosen_ = 0)

#ifndef FERRY_LANE_BOUND_
#define FERRY_LANE_BOUND_(end) (end)
#endif

#define FERRY_STRIDE_(index, from, to, lane, lanes)                                 \
    for (ferry_loop_index_ index = (ferry_index)(from) + (lane), ferry_end_ = (to); \
         index < FERRY_LANE_BOUND_(ferry_end_); index += (lanes))

#define FERRY_TEAM_FOR(j, from, to)                                                    \
    FERRY_BETWEEN_BARRIERS_ FERRY_STRIDE_(j, from, to, FERRY_LANE_, FERRY_LANE_COUNT_) \
        FERRY_LOOP_BODY_

/* Steps through the rectangle without dividing in the loop. */
#define FERRY_TEAM_FOR_2D(i, i_from, i_to, j, j_from, j_to)                                    \
    FERRY_BETWEEN_BARRIERS_                                                                    \
    for (ferry_index ferry_left_ = (j_from), ferry_width_ = (j_to)-ferry_left_,                \
                     ferry_end_ = (i_to);                                                      \
         ferry_width_ > 0; ferry_width_ = 0)                                                   \
        for (ferry_loop_index_ ferry_down_ = ferry_rows_in_(FERRY_LANE_COUNT_, ferry_width_),  \
                               ferry_across_ = FERRY_LANE_COUNT_ - ferry_down_ * ferry_width_, \
                               ferry_start_ = ferry_rows_in_(FERRY_LANE_, ferry_width_),       \
                               i = (i_from) + ferry_start_,                                    \
                               j = ferry_left_ + FERRY_LANE_ - ferry_start_ * ferry_width_;    \
             i < ferry_end_; i += ferry_down_, j += ferry_across_,                             \
                               ferry_across_ && j >= ferry_left_ + ferry_width_                \
                                   ? (void)(i++, j -= ferry_width_)                            \
                                   : (void)0)                                                  \
    FERRY_LOOP_BODY_

FERRY_INLINE_ ferry_index ferry_rows_in_(int lanes, ferry_index width)
{
    return width > 4096 ? 0 : (uint32_t)lanes / (uint32_t)width;
}

#define FERRY_WILL_FOLD_(reducer) FERRY_MAY_CHANGE_(FERRY_VARIABLE_(reducer));

/* The join's own barriers end the loop. */
#define FERRY_TEAM_REDUCE(j, from, to, ...)                                                      \
    FERRY_AROUND_(ferry_in_team_loop_,                                                           \
                  FERRY_STATEMENTS_(FERRY_OPEN_LOOP_();                                          \
                                    FERRY_EACH_(FERRY_WILL_FOLD_, ~, __VA_ARGS__)                \
                                        FERRY_EACH_(FERRY_KEEP_ONE_COPY_, ~, __VA_ARGS__)),      \
                  FERRY_STATEMENTS_(FERRY_EACH_(FERRY_JOIN_LANES_, ~, __VA_ARGS__)))             \
    FERRY_IN_RUNS_(ferry_inner_run, from, to, FERRY_LANE_COUNT_, 1, __VA_ARGS__)                 \
    FERRY_STRIDE_(j, ferry_inner_run_from_, ferry_inner_run_to_, FERRY_LANE_, FERRY_LANE_COUNT_) \
    FERRY_LOOP_BODY_

/* Each lane takes several terms a round, so that loads overlap and barriers are few. A warp owns
 * a run of neighbouring terms. */
#define FERRY_SCAN_DEPTH_ 4
#define FERRY_SCAN_INDEX_(k)                                                              \
    (ferry_round_ + (FERRY_LANE_ / FERRY_WARP_ * FERRY_SCAN_DEPTH_ + (k)) * FERRY_WARP_ + \
     FERRY_LANE_ % FERRY_WARP_)

// clang-format off
#define FERRY_TEAM_SCAN_(inclusive, j, from, to, reducer, prefix, term)                      \
    FERRY_BETWEEN_BARRIERS_                                                                  \
    for (ferry_index ferry_round_ = (from), ferry_end_ = (to); ferry_round_ < ferry_end_;    \
         ferry_round_ += FERRY_LANE_COUNT_ * FERRY_SCAN_DEPTH_)                              \
    for (int ferry_in_round_ = 1; ferry_in_round_; ferry_in_round_ = 0)                      \
    for (FERRY_TYPE_(reducer) ferry_terms_[FERRY_SCAN_DEPTH_],                               \
             ferry_before_ = FERRY_SCAN_ROUND_(inclusive, j, reducer, term);                 \
         ferry_in_round_; ferry_in_round_ = 0)                                               \
    FERRY_UNROLL                                                                             \
    for (int ferry_k_ = 0; ferry_k_ < FERRY_SCAN_DEPTH_; ferry_k_++)                         \
    for (ferry_loop_index_ j = FERRY_SCAN_INDEX_(ferry_k_), ferry_live_ = j < ferry_end_;    \
         ferry_live_; ferry_live_ = 0)                                                       \
    for (FERRY_UNUSED_ FERRY_TYPE_(reducer)                                                  \
             prefix = FERRY_JOIN_(reducer, ferry_before_, ferry_terms_[ferry_k_]);           \
         ferry_live_; ferry_live_ = 0)                                                       \
    FERRY_LOOP_BODY_

/* Leaves prefixes within the warp's run in ferry_terms_, and gives what comes before that run. */
#define FERRY_SCAN_ROUND_(inclusive, j, reducer, term)                                       \
    FERRY_VALUE_AFTER_(ferry_run_,                                                           \
        FERRY_TYPE_(reducer) ferry_run_ = FERRY_IDENTITY_(reducer);                          \
        FERRY_UNROLL                                                                         \
        for (int ferry_k_ = 0; ferry_k_ < FERRY_SCAN_DEPTH_; ferry_k_++) {                   \
            ferry_loop_index_ j = FERRY_SCAN_INDEX_(ferry_k_);                               \
            ferry_terms_[ferry_k_] = FERRY_IDENTITY_(reducer);                               \
            if (j < ferry_end_)                                                              \
                ferry_terms_[ferry_k_] = (term);                                             \
        }                                                                                    \
        FERRY_UNROLL                                                                         \
        for (int ferry_k_ = 0; ferry_k_ < FERRY_SCAN_DEPTH_; ferry_k_++)                     \
            FERRY_SCAN_SEGMENT_(inclusive, reducer, ferry_terms_[ferry_k_], ferry_run_,      \
                                FERRY_WARP_)                                                 \
        FERRY_SCAN_WARPS_(reducer, ferry_run_, FERRY_VARIABLE_(reducer)))
// clang-format on

#define FERRY_TEAM_SCAN(...) FERRY_TEAM_SCAN_(1, __VA_ARGS__)
#define FERRY_TEAM_EXCLUSIVE_SCAN(...) FERRY_TEAM_SCAN_(0, __VA_ARGS__)

#define FERRY_SINGLE FERRY_BETWEEN_BARRIERS_ FERRY_ONLY_IF_(FERRY_LANE_ == 0) FERRY_LOOP_BODY_

#define FERRY_TEAM_BROADCAST(type, variable)                                              \
    FERRY_AROUND_(ferry_in_team_loop_, (FERRY_OPEN_LOOP_(), FERRY_MAY_CHANGE_(variable)), \
                  FERRY_STATEMENTS_(FERRY_SHARE_FIRST_(type, variable)))                  \
    FERRY_ONLY_IF_(FERRY_LANE_ == 0) FERRY_LOOP_BODY_

// clang-format off
#define FERRY_EACH_PLAYED_LANE_(lane)                                            \
    FERRY_EACH_FOLD_                                                             \
    for (ferry_loop_index_ lane = FERRY_PLAYED_LANE_, ferry_slot_ = FERRY_FOLD_, \
                           ferry_live_ = lane < ferry_context.team_size;         \
         ferry_live_; ferry_live_ = 0)

#define FERRY_LANES(lane) FERRY_BETWEEN_BARRIERS_ FERRY_EACH_PLAYED_LANE_(lane) FERRY_LOOP_BODY_

#define FERRY_LANES_2D(y, x, width)                                                          \
    FERRY_BETWEEN_BARRIERS_ FERRY_EACH_FOLD_                                                 \
    for (ferry_loop_index_ y = ferry_rows_in_(FERRY_PLAYED_LANE_, width),                    \
                           x = FERRY_PLAYED_LANE_ - y * (width), ferry_slot_ = FERRY_FOLD_,  \
                           ferry_live_ = y < ferry_rows_in_(ferry_context.team_size, width); \
         ferry_live_; ferry_live_ = 0)                                                       \
    FERRY_LOOP_BODY_
// clang-format on

#include <ferry/lowering/gpu/groups.h>
#include <ferry/lowering/gpu/ranks.h>
#include <ferry/lowering/gpu/tiles.h>

#endif
