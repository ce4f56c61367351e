/* Reductions over a launch. The backend supplies FERRY_POINTS_ and FERRY_JOIN_LANES_. It defines
 * FERRY_DRAWS_TICKETS_ if ferry_fence orders one block's stores ahead of another's loads. */
#ifndef FERRY_LOWERING_CORE_RESULTS_H
#define FERRY_LOWERING_CORE_RESULTS_H

#include <ferry/lowering/core/blocked_sums.h>

// clang-format off
#define FERRY_REDUCE(indices, ...)                   \
    FERRY_WITH_RESULTS_(FERRY_NOTHING_, __VA_ARGS__) \
    FERRY_POINTS_((__VA_ARGS__), FERRY_UNWRAP_(indices))

#define FERRY_TEAMS_REDUCE(team, ...)                                                       \
    FERRY_WITH_RESULTS_(FERRY_KEEP_ONE_COPY_, __VA_ARGS__)                                  \
    FERRY_WATCH_VARIABLES_                                                                  \
    FERRY_IN_RUNS_BY_(ferry_teams_run_end_, ferry_outer_run,                                \
                      ferry_share_begin_(&ferry_frame_), FERRY_SHARE_END_(1),               \
                      FERRY_LANE_COUNT_, 1, __VA_ARGS__)                                    \
    FERRY_EACH_TEAM_(team, ferry_outer_run_from_, ferry_outer_run_to_)

/* Declares each reducer's variable for the loop that follows, and stores the results after it. */
#define FERRY_WITH_RESULTS_(prepare, ...)                         \
    for (int ferry_reducing_ = 1; ferry_reducing_;)               \
    FERRY_DECLARE_TICKETS_                                        \
    FERRY_EACH_(FERRY_DECLARE_RESULT_, ~, __VA_ARGS__)            \
    for (; ferry_reducing_; ferry_reducing_ = 0,                  \
           FERRY_STATEMENTS_(FERRY_OWN_WORK_(true);               \
                             *ferry_frame_.results_stored = FERRY_COUNT_(__VA_ARGS__); \
                             FERRY_EACH_(prepare, ~, __VA_ARGS__) \
                             int ferry_to_join_ = ferry_frame_.work->partials_to_join; \
                             bool ferry_is_partial_ = ferry_frame_.work->stores_partials; \
                             FERRY_STORE_RESULTS_(__VA_ARGS__)))

#ifdef FERRY_DRAWS_TICKETS_
/* The counter lies ahead of the partial results. */
#define FERRY_DECLARE_TICKETS_                                                                   \
    for (FERRY_GLOBAL uint64_t *const ferry_tickets_ = (FERRY_GLOBAL uint64_t *)(FERRY_GLOBAL void *) \
             ((ferry_frame_.partials += FERRY_PARTIALS_ALIGNMENT_) - FERRY_PARTIALS_ALIGNMENT_); \
         ferry_reducing_;)

/* The last block goes round again, and does just what a second launch would. So the bits do not
 * depend on which block that is. The maximum skips the tickets that a failed kernel left. */
#define FERRY_STORE_RESULTS_(...)                                                                \
    FERRY_UNROLL_BY_(1)                                                                          \
    for (FERRY_GLOBAL char *const ferry_start_ = ferry_frame_.partials;;                         \
         ferry_frame_.partials = ferry_start_) {                                                 \
        FERRY_EACH_(FERRY_STORE_RESULT_, ~, __VA_ARGS__)                                         \
        const uint64_t ferry_first_ticket_ = ferry_frame_.work->first_ticket;                    \
        if (!ferry_is_partial_ || !ferry_first_ticket_)                                          \
            break;                                                                               \
        int ferry_drawn_ = 0;                                                                    \
        FERRY_SYNC_();                                                                           \
        if (FERRY_LANE_ == 0) {                                                                  \
            ferry_atomic_max(ferry_tickets_, ferry_first_ticket_);                               \
            ferry_drawn_ = (int)(FERRY_DRAW_TICKET_(ferry_tickets_) - ferry_first_ticket_) + 1;  \
        }                                                                                        \
        FERRY_SHARE_FIRST_(int, ferry_drawn_)                                                    \
        if (ferry_drawn_ != ferry_frame_.work->partial_count)                                    \
            break;                                                                               \
        ferry_to_join_ = ferry_frame_.work->partial_count;                                       \
        ferry_is_partial_ = false;                                                               \
        FERRY_EACH_(FERRY_START_AGAIN_, ~, __VA_ARGS__)                                          \
    }
#define FERRY_START_AGAIN_(reducer) \
    FERRY_IF_SCALAR_(reducer, FERRY_VARIABLE_(reducer) = FERRY_IDENTITY_(reducer);)

#ifndef FERRY_DRAW_TICKET_
#define FERRY_DRAW_TICKET_(counter)                                                              \
    FERRY_VALUE_AFTER_(ferry_ticket_,                                                            \
        ferry_fence();                                                                           \
        const uint64_t ferry_ticket_ = ferry_atomic_add(counter, (uint64_t)1);                   \
        ferry_fence();)
#endif
#else
#define FERRY_DECLARE_TICKETS_
#define FERRY_STORE_RESULTS_(...) FERRY_EACH_(FERRY_STORE_RESULT_, ~, __VA_ARGS__)
#endif

#define FERRY_DECLARE_RESULT_(reducer) \
    FERRY_BY_RANK_(reducer, FERRY_DECLARE_SCALAR_, FERRY_DECLARE_ARRAY_) \
    (reducer, FERRY_TYPE_(reducer), FERRY_VARIABLE_(reducer))
#define FERRY_STORE_RESULT_(reducer) \
    FERRY_BY_RANK_(reducer, FERRY_STORE_SCALAR_, FERRY_STORE_ARRAY_) \
    (reducer, FERRY_TYPE_(reducer), FERRY_VARIABLE_(reducer))

#define FERRY_DECLARE_SCALAR_(reducer, type, variable) \
    for (type variable = FERRY_IDENTITY_(reducer); FERRY_MAY_CHANGE_(variable), ferry_reducing_;)

/* Every lane holds a team variable's value, and a join must count it once. */
#define FERRY_KEEP_ONE_COPY_(reducer) \
    FERRY_IF_SCALAR_(reducer, if (FERRY_LANE_ != 0) FERRY_VARIABLE_(reducer) = FERRY_IDENTITY_(reducer);)

#define FERRY_STORE_SCALAR_(reducer, type, variable)                                         \
    {                                                                                        \
        FERRY_GLOBAL type *ferry_target_ = FERRY_RESULT_NAME_(variable);                     \
        FERRY_GLOBAL type *ferry_partials_ =                                                 \
            (FERRY_GLOBAL type *)ferry_take_partials_(&ferry_frame_, sizeof(type));          \
        for (int ferry_part_ = FERRY_LANE_; ferry_part_ < ferry_to_join_;                    \
             ferry_part_ += FERRY_LANE_COUNT_)                                               \
            variable = FERRY_JOIN_(reducer, variable, ferry_partials_[ferry_part_]);         \
        FERRY_JOIN_LANES_(reducer)                                                           \
        if (ferry_is_partial_)                                                               \
            ferry_target_ = ferry_partials_ + ferry_frame_.block;                            \
        if (FERRY_LANE_ == 0)                                                                \
            *ferry_target_ = variable;                                                       \
    }

/* Each lane has its own array among the partial results. A block joins its lanes' into the first,
 * and one block joins those. */
#define FERRY_DECLARE_ARRAY_(reducer, type, variable)                                            \
    for (FERRY_GLOBAL type *const variable = FERRY_VALUE_AFTER_(                                 \
             ferry_copies_ + FERRY_LANE_ * ferry_length_,                                        \
             const ferry_index ferry_length_ = FERRY_LENGTH_NAME_(variable);                     \
             const ferry_index ferry_block_ = FERRY_BLOCK_OF_COPIES_(ferry_length_);             \
             FERRY_GLOBAL type *ferry_copies_ = (FERRY_GLOBAL type *)ferry_take_partials_(       \
                 &ferry_frame_, (size_t)ferry_block_ * sizeof(type));                            \
             ferry_copies_ += ferry_frame_.block * ferry_block_;                                 \
             FERRY_OWN_WORK_(true);                                                              \
             for (ferry_index ferry_e_ = FERRY_LANE_;                                            \
                  !ferry_frame_.work->partials_to_join && ferry_e_ < ferry_block_;               \
                  ferry_e_ += FERRY_LANE_COUNT_)                                                 \
                 ferry_copies_[ferry_e_] = FERRY_IDENTITY_(reducer);                             \
             FERRY_OWN_WORK_(false);                                                             \
             FERRY_SYNC_(););                                                                    \
         ferry_reducing_;)

#define FERRY_STORE_ARRAY_(reducer, type, variable)                                              \
    {                                                                                            \
        const ferry_index ferry_length_ = FERRY_LENGTH_NAME_(variable);                          \
        const int ferry_count_ = ferry_to_join_ ? ferry_to_join_ : FERRY_LANE_COUNT_;            \
        const ferry_index ferry_apart_ =                                                         \
            ferry_to_join_ ? FERRY_BLOCK_OF_COPIES_(ferry_length_) : ferry_length_;              \
        FERRY_GLOBAL type *ferry_copies_ = variable - FERRY_LANE_ * ferry_length_ -              \
            (ferry_to_join_ ? ferry_frame_.block * ferry_apart_ : 0);                            \
        FERRY_GLOBAL type *ferry_target_ =                                                       \
            ferry_is_partial_ ? ferry_copies_ : FERRY_RESULT_NAME_(variable);                    \
        FERRY_SYNC_();                                                                           \
        for (ferry_index ferry_e_ = FERRY_LANE_; ferry_e_ < ferry_length_;                       \
             ferry_e_ += FERRY_LANE_COUNT_) {                                                    \
            type ferry_joined_ = ferry_copies_[ferry_e_];                                        \
            for (int ferry_c_ = 1; ferry_c_ < ferry_count_; ferry_c_++)                          \
                ferry_joined_ = FERRY_JOIN_(reducer, ferry_joined_,                              \
                                            ferry_copies_[ferry_c_ * ferry_apart_ + ferry_e_]);  \
            ferry_target_[ferry_e_] = ferry_joined_;                                             \
        }                                                                                        \
    }
// clang-format on

#define FERRY_BLOCK_OF_COPIES_(length) (FERRY_LANE_COUNT_ * (length) + FERRY_COPIES_GAP_)

FERRY_INLINE_ FERRY_GLOBAL void *ferry_take_partials_(struct ferry_frame_ *frame,
                                                      size_t bytes_a_block)
{
    FERRY_GLOBAL char *taken = frame->partials;
    ferry_index bytes = frame->work->partial_count * (ferry_index)bytes_a_block;
    frame->partials += (bytes + FERRY_PARTIALS_ALIGNMENT_ - 1) & -FERRY_PARTIALS_ALIGNMENT_;
    return taken;
}

#endif
