/* FERRY_RANK_LANES where lanes are threads. A backend with warps supplies FERRY_POPCOUNT_. If they
 * can vote, it also supplies FERRY_AGREEING_(word, bit): the lanes of the caller's row whose word
 * has that bit as the caller's has it. */
#ifndef FERRY_LOWERING_GPU_RANKS_H
#define FERRY_LOWERING_GPU_RANKS_H

#if FERRY_MIN_WARP_ > 1
/* The lanes of the row that have this bin. */
FERRY_INLINE_ uint32_t ferry_peers_(uint32_t bin, int bits)
{
    uint32_t peers = ~0U;
#ifdef FERRY_AGREEING_
    FERRY_UNROLL
    for (int bit = 0; bit < FERRY_MAX_BIN_BITS_; bit++) {
        if (bit < bits)
            peers &= FERRY_AGREEING_(bin, 1U << bit);
    }
#else
    (void)bits;
    for (int other = 0; other < FERRY_ROW_LANES_; other++) {
        if (FERRY_SHUFFLE_WORD_(bin, other, FERRY_ROW_LANES_) != bin)
            peers &= ~(1U << other);
    }
#endif
    return peers;
}

FERRY_INLINE_ uint32_t ferry_rank_lane_(FERRY_CONTEXT, FERRY_LOCAL uint32_t *counters, uint32_t bin,
                                        int bits)
{
    const int own = FERRY_RANK_IN_(FERRY_ROW_LANES_);
    const int left = ferry_context.team_size - (FERRY_LANE_ - own);
    uint32_t peers = ferry_peers_(bin, bits);
    if (ferry_context.team_size % FERRY_WARP_ != 0 && left < FERRY_ROW_LANES_)
        peers &= left > 0 ? (1U << left) - 1 : 0;
    const uint32_t before = FERRY_POPCOUNT_(peers & ((1U << own) - 1));
    FERRY_LOCAL uint32_t *counter = counters + (FERRY_LANE_ / FERRY_ROW_LANES_ << bits) + bin;
    const uint32_t rank = (FERRY_LANE_ < ferry_context.team_size ? *counter : 0) + before;
    FERRY_SYNC_SEGMENT_(FERRY_ROW_LANES_);
    if (peers >> own == 1)
        *counter = rank + 1;
    FERRY_SYNC_SEGMENT_(FERRY_ROW_LANES_);
    return rank;
}

#define FERRY_RANK_LANES(to, lane, bin, bits, counters)                                   \
    do {                                                                                  \
        FERRY_OPEN_LOOP_();                                                               \
        FERRY_OWN_WORK_(true);                                                            \
        const ferry_loop_index_ lane = FERRY_LANE_, ferry_slot_ = 0;                      \
        to[ferry_slot_] = ferry_rank_lane_(                                               \
            ferry_context, counters,                                                      \
            lane < ferry_context.team_size ? (uint32_t)(bin) % (1U << (bits)) : 0, bits); \
        FERRY_OWN_WORK_(false);                                                           \
        FERRY_IMPLIED_SYNC_();                                                            \
    } while (0)
#else
/* Without warps, one thread counts for each row. It turns the bins in the exchange into ranks. */
FERRY_INLINE_ void ferry_rank_rows_(FERRY_CONTEXT, FERRY_LOCAL uint32_t *counters, int bits)
{
    FERRY_DECLARE_EXCHANGE_(uint32_t);
    FERRY_SYNC_();
    FERRY_EACH_FOLD_
    {
        const int first = FERRY_PLAYED_LANE_;
        const int end = first + (first % FERRY_ROW_LANES_ ? 0 : FERRY_ROW_LANES_);
        FERRY_LOCAL uint32_t *of_row = counters + (first / FERRY_ROW_LANES_ << bits);
        for (int lane = first; lane < end && lane < ferry_context.team_size; lane++)
            ferry_exchange_[lane] = of_row[ferry_exchange_[lane]]++;
    }
    FERRY_SYNC_();
}

// clang-format off
#define FERRY_RANK_LANES(to, lane, bin, bits, counters)                                       \
    do {                                                                                      \
        FERRY_OPEN_LOOP_();                                                                   \
        FERRY_DECLARE_EXCHANGE_(uint32_t);                                                    \
        FERRY_EACH_PLAYED_LANE_(lane)                                                         \
            ferry_exchange_[lane] = (uint32_t)(bin) % (1U << (bits));                         \
        ferry_rank_rows_(ferry_context, counters, bits);                                      \
        FERRY_EACH_PLAYED_LANE_(lane) to[ferry_slot_] = ferry_exchange_[lane];                \
        FERRY_SYNC_();                                                                        \
    } while (0)
// clang-format on
#endif

#endif
