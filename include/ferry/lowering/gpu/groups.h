/* Groups for backends whose lanes are threads. A segment of a warp plays each group. Where the
 * segment is narrower than the group, thread t holds lanes t, t + segment, ... in its slots. */
#ifndef FERRY_LOWERING_GPU_GROUPS_H
#define FERRY_LOWERING_GPU_GROUPS_H

#define FERRY_SEGMENT_ (FERRY_MAX_WARP_ == 1 ? 1 : ferry_context.group_lanes)
#define FERRY_GROUP_RANK_ FERRY_RANK_IN_(FERRY_SEGMENT_)
#define FERRY_GROUP_SLOTS_ (FERRY_MAX_GROUP_WIDTH_ / FERRY_MIN_WARP_)

FERRY_INLINE_ void ferry_form_groups_(struct ferry_context_ *context, ferry_index width)
{
    ferry_set_group_width_(context, width);
    context->group_lanes = 1;
    FERRY_UNROLL
    for (int lanes = 1; lanes < FERRY_MAX_WARP_; lanes *= 2) {
        if (lanes < context->group_width && lanes < FERRY_WARP_)
            context->group_lanes = 2 * lanes;
    }
}

#define FERRY_GROUPS(item, from, to, width)                                         \
    FERRY_BETWEEN_BARRIERS_                                                         \
    FERRY_AROUND_(ferry_in_groups_, ferry_form_groups_(&ferry_context, width), 0)   \
    FERRY_STRIDE_(item, from, to, (uint32_t)FERRY_LANE_ / (uint32_t)FERRY_SEGMENT_, \
                  (uint32_t)FERRY_LANE_COUNT_ / (uint32_t)FERRY_SEGMENT_)           \
    FERRY_ITERATION_(FERRY_IN_GROUP_)

#define FERRY_GROUP_SYNC_() (ferry_has_barriers_ ? FERRY_SYNC_SEGMENT_(FERRY_SEGMENT_) : (void)0)
#define FERRY_OPEN_GROUP_LOOP_() (FERRY_OPEN_(FERRY_IN_GROUP_LOOP_), FERRY_GROUP_SYNC_())
#define FERRY_BETWEEN_GROUP_BARRIERS_ \
    FERRY_AROUND_(ferry_in_group_loop_, FERRY_OPEN_GROUP_LOOP_(), FERRY_GROUP_SYNC_())

#define FERRY_GROUP_FOR(k, from, to)                                                            \
    FERRY_BETWEEN_GROUP_BARRIERS_ FERRY_STRIDE_(k, from, to, FERRY_GROUP_RANK_, FERRY_SEGMENT_) \
        FERRY_GROUP_LOOP_BODY_

#define FERRY_GROUP_REDUCE(k, from, to, ...)                                                      \
    FERRY_AROUND_(                                                                                \
        ferry_in_group_loop_,                                                                     \
        FERRY_STATEMENTS_(FERRY_OPEN_GROUP_LOOP_(); FERRY_EACH_(FERRY_WILL_FOLD_, ~, __VA_ARGS__) \
                              FERRY_EACH_(FERRY_KEEP_GROUP_COPY_, ~, __VA_ARGS__)),               \
        FERRY_STATEMENTS_(FERRY_EACH_(FERRY_JOIN_GROUP_, ~, __VA_ARGS__) FERRY_GROUP_SYNC_();))   \
    FERRY_STRIDE_(k, from, to, FERRY_GROUP_RANK_, FERRY_SEGMENT_) FERRY_GROUP_LOOP_BODY_

#define FERRY_KEEP_GROUP_COPY_(reducer) \
    if (FERRY_GROUP_RANK_ != 0)         \
        FERRY_VARIABLE_(reducer) = FERRY_IDENTITY_(reducer);
#define FERRY_JOIN_GROUP_(reducer) \
    FERRY_JOIN_SEGMENT_(reducer, FERRY_VARIABLE_(reducer), FERRY_SEGMENT_)

#define FERRY_GROUP_SCAN_(inclusive, k, from, to, reducer, prefix, term)                       \
    FERRY_BETWEEN_GROUP_BARRIERS_                                                              \
    for (ferry_index ferry_round_ = (from), ferry_end_ = (to); ferry_round_ < ferry_end_;      \
         ferry_round_ += FERRY_SEGMENT_)                                                       \
        for (ferry_loop_index_ k = ferry_round_ + FERRY_GROUP_RANK_, ferry_in_round_ = 1;      \
             ferry_in_round_; ferry_in_round_ = 0)                                             \
            for (FERRY_UNUSED_ FERRY_TYPE_(reducer) prefix = FERRY_VALUE_AFTER_(               \
                     ferry_term_, FERRY_TYPE_(reducer) ferry_term_ = FERRY_IDENTITY_(reducer); \
                     if (k < ferry_end_) ferry_term_ = (term);                                 \
                     FERRY_SCAN_SEGMENT_(inclusive, reducer, ferry_term_,                      \
                                         FERRY_VARIABLE_(reducer), FERRY_SEGMENT_));           \
                 ferry_in_round_ && k < ferry_end_; ferry_in_round_ = 0)                       \
    FERRY_GROUP_LOOP_BODY_

#define FERRY_GROUP_SCAN(...) FERRY_GROUP_SCAN_(1, __VA_ARGS__)
#define FERRY_GROUP_EXCLUSIVE_SCAN(...) FERRY_GROUP_SCAN_(0, __VA_ARGS__)

#define FERRY_GROUP_SINGLE \
    FERRY_BETWEEN_GROUP_BARRIERS_ FERRY_ONLY_IF_(FERRY_GROUP_RANK_ == 0) FERRY_GROUP_LOOP_BODY_

#define FERRY_GROUP_BROADCAST(type, variable)                                   \
    FERRY_BETWEEN_GROUP_BARRIERS_                                               \
    FERRY_AROUND_(ferry_broadcasting_, FERRY_MAY_CHANGE_(variable),             \
                  variable = FERRY_SHUFFLE_(type, variable, 0, FERRY_SEGMENT_)) \
    FERRY_ONLY_IF_(FERRY_GROUP_RANK_ == 0) FERRY_GROUP_LOOP_BODY_

#if FERRY_MIN_WARP_ > 1
/* Unrolled, so that the slots stay in registers. */
#define FERRY_EACH_SLOT_(slot)                            \
    FERRY_UNROLL                                          \
    for (int slot = 0; slot < FERRY_GROUP_SLOTS_; slot++) \
    FERRY_ONLY_IF_(slot *FERRY_SEGMENT_ < ferry_context.group_width)
#else
#define FERRY_EACH_SLOT_(slot) \
    for (int slot = 0; slot < FERRY_LANE_BOUND_(ferry_context.group_width); slot++)
#endif

// clang-format off
#define FERRY_GROUP_LANES(lane)                                                     \
    FERRY_BETWEEN_GROUP_BARRIERS_                                                   \
    FERRY_ONLY_IF_(ferry_group_lanes_(ferry_context, __LINE__))                     \
    FERRY_EACH_SLOT_(ferry_slot_)                                                   \
    for (ferry_loop_index_ lane = ferry_slot_ * FERRY_SEGMENT_ + FERRY_GROUP_RANK_, \
                           ferry_live_ = lane < ferry_context.group_width;          \
         ferry_live_; ferry_live_ = 0)                                              \
    FERRY_GROUP_LOOP_BODY_
// clang-format on

#define FERRY_GROUP_PRIVATE(type, name) type name[FERRY_GROUP_SLOTS_]

#if FERRY_MIN_WARP_ > 1
#define FERRY_FETCH_LANE_(type, to, from, source)                                               \
    FERRY_EACH_SLOT_(ferry_offered_)                                                            \
    {                                                                                           \
        type ferry_offer_ = FERRY_SHUFFLE_(type, from[ferry_offered_], source, FERRY_SEGMENT_); \
        if (ferry_offered_ == 0 || source >= FERRY_SEGMENT_)                                    \
            to = ferry_offer_;                                                                  \
    }
#else
#define FERRY_FETCH_LANE_(type, to, from, source) to = from[source];
#endif

#define FERRY_GROUP_SHUFFLE(type, to, from, lane, source)                                 \
    do {                                                                                  \
        FERRY_GROUP_PRIVATE(type, ferry_moved_);                                          \
        FERRY_EACH_SLOT_(ferry_slot_)                                                     \
        {                                                                                 \
            ferry_loop_index_ lane = ferry_slot_ * FERRY_SEGMENT_ + FERRY_GROUP_RANK_;    \
            int ferry_source_ = lane < ferry_context.group_width                          \
                                    ? ferry_wrap_lane_(source, ferry_context.group_width) \
                                    : 0;                                                  \
            FERRY_FETCH_LANE_(type, ferry_moved_[ferry_slot_], from, ferry_source_)       \
        }                                                                                 \
        FERRY_OWN_WORK_(true);                                                            \
        FERRY_EACH_SLOT_(ferry_slot_) to[ferry_slot_] = ferry_moved_[ferry_slot_];        \
        FERRY_OWN_WORK_(false);                                                           \
    } while (0)

#endif
