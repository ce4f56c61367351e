/* How threads join and share values of any type. A segment is an aligned power of two of a warp's
 * lanes. The macros that are not values are whole statements. */
#ifndef FERRY_LOWERING_GPU_COLLECTIVES_H
#define FERRY_LOWERING_GPU_COLLECTIVES_H

#define FERRY_RANK_IN_(width) (FERRY_LANE_ & ((width)-1))

#if FERRY_MIN_WARP_ > 1
/* `value` as the segment's lane `source` has it. */
// clang-format off
#define FERRY_SHUFFLE_(type, value, source, width)                                          \
    FERRY_VALUE_AFTER_(ferry_parcel_.whole_,                                                \
        union { type whole_; uint32_t words_[(sizeof(type) + 3) / 4]; } ferry_parcel_;      \
        ferry_parcel_.whole_ = (value);                                                     \
        FERRY_UNROLL                                                                        \
        for (int ferry_word_ = 0; ferry_word_ < (int)(sizeof(type) + 3) / 4; ferry_word_++) \
            ferry_parcel_.words_[ferry_word_] =                                             \
                FERRY_SHUFFLE_WORD_(ferry_parcel_.words_[ferry_word_], source, width);)
// clang-format on
#else
#define FERRY_SHUFFLE_(type, value, source, width) (value)
#endif

/* Leaves the join of the segment's values with every lane. Both lanes of a pair join in the same
 * order, so all end with the same bits. */
#define FERRY_JOIN_SEGMENT_(reducer, value, width)                                             \
    FERRY_UNROLL                                                                               \
    for (int ferry_step_ = 1; ferry_step_ < FERRY_MAX_WARP_; ferry_step_ *= 2) {               \
        if (ferry_step_ < (width)) {                                                           \
            FERRY_TYPE_(reducer)                                                               \
            ferry_other_ =                                                                     \
                FERRY_SHUFFLE_(FERRY_TYPE_(reducer), value, FERRY_LANE_ ^ ferry_step_, width); \
            value = FERRY_LANE_ & ferry_step_ ? FERRY_JOIN_(reducer, ferry_other_, value)      \
                                              : FERRY_JOIN_(reducer, value, ferry_other_);     \
        }                                                                                      \
    }

/* Turns each lane's value into its prefix after `carry`, and joins the segment's total to that. */
#define FERRY_SCAN_SEGMENT_(inclusive, reducer, value, carry, width)                               \
    {                                                                                              \
        FERRY_UNROLL                                                                               \
        for (int ferry_step_ = 1; ferry_step_ < FERRY_MAX_WARP_; ferry_step_ *= 2) {               \
            if (ferry_step_ < (width)) {                                                           \
                FERRY_TYPE_(reducer)                                                               \
                ferry_other_ =                                                                     \
                    FERRY_SHUFFLE_(FERRY_TYPE_(reducer), value, FERRY_LANE_ - ferry_step_, width); \
                if (FERRY_RANK_IN_(width) >= ferry_step_)                                          \
                    value = FERRY_JOIN_(reducer, ferry_other_, value);                             \
            }                                                                                      \
        }                                                                                          \
        FERRY_TYPE_(reducer)                                                                       \
        ferry_total_ = FERRY_SHUFFLE_(FERRY_TYPE_(reducer), value, (width)-1, width);              \
        if (!(inclusive))                                                                          \
            value = FERRY_SHUFFLE_(FERRY_TYPE_(reducer), value, FERRY_LANE_ - 1, width);           \
        value =                                                                                    \
            (inclusive) || FERRY_RANK_IN_(width) > 0 ? FERRY_JOIN_(reducer, carry, value) : carry; \
        carry = FERRY_JOIN_(reducer, carry, ferry_total_);                                         \
    }

#define FERRY_DECLARE_EXCHANGE_(type)                                                         \
    _Static_assert(sizeof(type) <= FERRY_MAX_JOINED_BYTES_, "lanes share at most 128 bytes"); \
    FERRY_LOCAL type *ferry_exchange_ = FERRY_EXCHANGE_(type)

/* FERRY_SCAN_WARPS_ is an exclusive scan of one value a warp, which all its lanes hold. Each use
 * of the exchange ends with a barrier, so the next may start at once. */
#if FERRY_MIN_WARP_ > 1
/* A team has no more warps than a warp has lanes, so every warp scans all the values itself. */
#define FERRY_SCAN_WARPS_(reducer, value, carry)                                                \
    {                                                                                           \
        FERRY_DECLARE_EXCHANGE_(FERRY_TYPE_(reducer));                                          \
        FERRY_TYPE_(reducer) ferry_of_warp_ = FERRY_IDENTITY_(reducer);                         \
        if (FERRY_RANK_IN_(FERRY_WARP_) == 0)                                                   \
            ferry_exchange_[FERRY_LANE_ / FERRY_WARP_] = value;                                 \
        FERRY_SYNC_();                                                                          \
        if (FERRY_RANK_IN_(FERRY_WARP_) < FERRY_LANE_COUNT_ / FERRY_WARP_)                      \
            ferry_of_warp_ = ferry_exchange_[FERRY_RANK_IN_(FERRY_WARP_)];                      \
        FERRY_SYNC_();                                                                          \
        FERRY_SCAN_SEGMENT_(0, reducer, ferry_of_warp_, carry, FERRY_WARP_)                     \
        value = FERRY_SHUFFLE_(FERRY_TYPE_(reducer), ferry_of_warp_, FERRY_LANE_ / FERRY_WARP_, \
                               FERRY_WARP_);                                                    \
    }
#else
/* The first lane scans the values, as many at a time as the exchange holds beside the carry. Where
 * one round must do, the compiler can tell: PoCL is slow to compile barriers in a loop. */
#define FERRY_SCAN_WARPS_(reducer, value, carry)                                            \
    {                                                                                       \
        FERRY_DECLARE_EXCHANGE_(FERRY_TYPE_(reducer));                                      \
        const int ferry_room_ = FERRY_EXCHANGE_BYTES_ / sizeof(FERRY_TYPE_(reducer)) - 1;   \
        int ferry_first_ = 0;                                                               \
        do {                                                                                \
            int ferry_slot_ = FERRY_LANE_ - ferry_first_;                                   \
            if (ferry_slot_ >= 0 && ferry_slot_ < ferry_room_)                              \
                ferry_exchange_[ferry_slot_] = value;                                       \
            FERRY_SYNC_();                                                                  \
            if (FERRY_LANE_ == 0) {                                                         \
                for (int ferry_n_ = 0;                                                      \
                     ferry_n_ < ferry_room_ && ferry_first_ + ferry_n_ < FERRY_LANE_COUNT_; \
                     ferry_n_++) {                                                          \
                    FERRY_TYPE_(reducer) ferry_other_ = ferry_exchange_[ferry_n_];          \
                    ferry_exchange_[ferry_n_] = carry;                                      \
                    carry = FERRY_JOIN_(reducer, carry, ferry_other_);                      \
                }                                                                           \
                ferry_exchange_[ferry_room_] = carry;                                       \
            }                                                                               \
            FERRY_SYNC_();                                                                  \
            if (ferry_slot_ >= 0 && ferry_slot_ < ferry_room_)                              \
                value = ferry_exchange_[ferry_slot_];                                       \
            carry = ferry_exchange_[ferry_room_];                                           \
            FERRY_SYNC_();                                                                  \
            ferry_first_ += ferry_room_;                                                    \
        } while (ferry_room_ < FERRY_MAX_TEAM_SIZE_ && ferry_first_ < FERRY_LANE_COUNT_);   \
    }
#endif

/* Leaves the join of all lanes' variables with every lane. */
#define FERRY_JOIN_LANES_(reducer)                                        \
    {                                                                     \
        FERRY_TYPE_(reducer) ferry_mine_ = FERRY_VARIABLE_(reducer);      \
        FERRY_JOIN_SEGMENT_(reducer, ferry_mine_, FERRY_WARP_)            \
        FERRY_VARIABLE_(reducer) = FERRY_IDENTITY_(reducer);              \
        FERRY_SCAN_WARPS_(reducer, ferry_mine_, FERRY_VARIABLE_(reducer)) \
    }

/* Gives every lane the first lane's variable. */
#define FERRY_SHARE_FIRST_(type, variable) \
    {                                      \
        FERRY_DECLARE_EXCHANGE_(type);     \
        if (FERRY_LANE_ == 0)              \
            ferry_exchange_[0] = variable; \
        FERRY_SYNC_();                     \
        variable = ferry_exchange_[0];     \
        FERRY_SYNC_();                     \
    }

#endif
