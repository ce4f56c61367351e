/* Ranges where lanes are threads. FERRY_FOR's is cut into tiles, and a block's lanes cover one.
 *
 * The runtime chooses a form by defining these ahead of the lowering:
 *   FERRY_WIDE_RANGES_     indices need 64 bits, or a block has several tiles;
 *   FERRY_DEPTH_(rank, d)  a lane's iterations along index d, and
 *   FERRY_STEP_(rank, d)   how far apart they are. */
#ifndef FERRY_LOWERING_GPU_RANGES_H
#define FERRY_LOWERING_GPU_RANGES_H

#if defined(FERRY_WIDE_RANGES_) || !defined(FERRY_DEVICE_COMPILER_)
typedef int64_t ferry_coordinate_;
typedef uint64_t ferry_distance_;
#define FERRY_TILES_OF_BLOCK_(rank)                                                         \
    for (ferry_index ferry_tile_ = ferry_frame_.block * ferry_frame_.work->tiling.share,    \
                     ferry_last_ = FERRY_MAY_LOOP_(rank) * ferry_tiles_end_(&ferry_frame_); \
         ferry_tile_ < ferry_last_; ferry_tile_++)
#else
typedef int32_t ferry_coordinate_;
typedef uint32_t ferry_distance_;
#define FERRY_TILES_OF_BLOCK_(rank)                                                              \
    for (int32_t ferry_tile_ = (int32_t)ferry_frame_.block, ferry_last_ = FERRY_MAY_LOOP_(rank); \
         ferry_last_; ferry_last_ = 0)
#endif

FERRY_INLINE_ ferry_index ferry_tiles_end_(const struct ferry_frame_ *frame)
{
    const ferry_index end = (frame->block + 1) * frame->work->tiling.share;
    return end < frame->work->tiling.count ? end : frame->work->tiling.count;
}

#ifdef FERRY_DEPTH_
#define FERRY_IS_DEEP_
#else
#define FERRY_DEPTH_(rank, d) 1
#define FERRY_STEP_(rank, d) 1
#endif

/* A backend that reads its compiler's output may leave a mark there. */
#ifndef FERRY_NOTE_RANGE_
#define FERRY_NOTE_RANGE_() ((void)0)
#endif

/* A lane's part of a tile. */
struct ferry_patch_ {
    ferry_index first[FERRY_MAX_RANK];
    ferry_coordinate_ offset[FERRY_MAX_RANK]; /* from the start of the range */
    bool has_any, is_whole;
};

FERRY_INLINE_ bool ferry_is_inside_(const ferry_work_ *work, int d, ferry_coordinate_ offset)
{
    return (ferry_distance_)offset < (ferry_distance_)work->extent[d];
}

FERRY_INLINE_ struct ferry_patch_ ferry_patch_of_(const ferry_work_ *work, int rank,
                                                  ferry_coordinate_ tile, int lane)
{
    FERRY_NOTE_RANGE_();
    const ferry_tiling_ *tiling = &work->tiling;
    struct ferry_patch_ patch = {{0}, {0}, true, true};
    FERRY_BACK_THROUGH_INDICES_(d, rank, 0) {
        const ferry_coordinate_ further_tiles =
            d == 0 ? 0
            : sizeof tile == sizeof(int32_t) || tiling->count <= INT32_MAX
                ? (ferry_coordinate_)ferry_quotient_((uint32_t)tile, tiling->reciprocal[d],
                                                     tiling->shift[d])
                : tile / (ferry_coordinate_)tiling->along[d];
        const int further_lanes =
            d == 0 ? 0 : (int)((uint32_t)lane * tiling->lane_reciprocal[d] >> FERRY_LANE_SHIFT_);
        tile -= further_tiles * (ferry_coordinate_)tiling->along[d];
        lane -= further_lanes * tiling->lanes[d];
        const ferry_coordinate_ offset =
            tile * tiling->lanes[d] * FERRY_DEPTH_(rank, d) - (d == rank - 1 ? tiling->lead : 0) +
            lane * (FERRY_STEP_(rank, d) == 1 ? FERRY_DEPTH_(rank, d) : 1);
        const int reach = (FERRY_DEPTH_(rank, d) - 1) * FERRY_STEP_(rank, d);
        const bool starts_inside = ferry_is_inside_(work, d, offset);
        const bool ends_inside = ferry_is_inside_(work, d, offset + reach);
        /* Unsigned, or the optimiser takes the sum apart, and no longer sees which iterations
         * load the same data. */
        patch.first[d] =
            (ferry_coordinate_)((ferry_distance_)work->begin[d] + (ferry_distance_)offset);
        patch.offset[d] = offset;
        patch.has_any &= (reach ? offset < (ferry_coordinate_)work->extent[d] : starts_inside) &
                         (d > 0 || lane < tiling->lanes[0]);
        patch.is_whole &= starts_inside & ends_inside;
        tile = further_tiles;
        lane = further_lanes;
    }
    return patch;
}

struct ferry_visit_ {
    ferry_index at[FERRY_MAX_RANK];
    bool is_inside;
};

/* The indices of a patch's iteration number `k`. */
FERRY_INLINE_ struct ferry_visit_ ferry_visit_of_(const ferry_work_ *work, int rank,
                                                  struct ferry_patch_ patch, int k)
{
    struct ferry_visit_ visit = {{0}, true};
    FERRY_BACK_THROUGH_INDICES_(d, rank, 0) {
        const int further = k % FERRY_DEPTH_(rank, d) * FERRY_STEP_(rank, d);
        visit.at[d] = patch.first[d] + further;
        visit.is_inside &= ferry_is_inside_(work, d, patch.offset[d] + further);
        k /= FERRY_DEPTH_(rank, d);
    }
    return visit;
}

/* Where a reduction's block finds place `own` of its share, which is a multiple of its lanes. */
FERRY_INLINE_ ferry_coordinate_ ferry_spread_place_(const struct ferry_frame_ *frame, int lanes,
                                                    ferry_index own)
{
    const ferry_work_ *work = frame->work;
    const ferry_index place =
        frame->block * (work->tiling.spread > 1 ? lanes : work->share) + own * work->tiling.spread;
    return (ferry_coordinate_)(place < work->count ? place : work->count);
}

FERRY_INLINE_ struct ferry_point_ ferry_point_at_(const ferry_work_ *work, int rank,
                                                  ferry_coordinate_ place)
{
    if (sizeof place > sizeof(int32_t))
        return ferry_locate_(work, rank, place);
    struct ferry_point_ point = {{0}};
    FERRY_BACK_THROUGH_INDICES_(d, rank, 0) {
        const int32_t further =
            d ? (int32_t)ferry_quotient_((uint32_t)place, work->reciprocal[d], work->shift[d]) : 0;
        point.at[d] = (int32_t)work->begin[d] + (place - further * (int32_t)work->extent[d]);
        place = further;
    }
    return point;
}

// clang-format off
/* A lane has many iterations of a reduction, and their loads should overlap. */
#define FERRY_POINTS_(reducers, ...) FERRY_POINTS_OF_RANK_(FERRY_COUNT_(__VA_ARGS__), reducers, __VA_ARGS__)
#define FERRY_POINTS_OF_RANK_(rank, reducers, ...)                                                \
    FERRY_WATCH_VARIABLES_                                                                        \
    FERRY_IN_RUNS_(ferry_outer_run, 0,                                                            \
                   FERRY_MAY_LOOP_(rank) && ferry_frame_.work->count ? ferry_frame_.work->share : 0, \
                   FERRY_LANE_COUNT_, 1, FERRY_KEEP_TEXT_ reducers)                               \
    FERRY_UNROLL_BY_(4)                                                                           \
    for (ferry_coordinate_ ferry_stride_ = FERRY_LANE_COUNT_ * ferry_frame_.work->tiling.spread,  \
             ferry_place_ = FERRY_SPREAD_PLACE_(ferry_outer_run_from_) + FERRY_LANE_,             \
             ferry_last_ = FERRY_SPREAD_PLACE_(ferry_outer_run_to_);                              \
         ferry_place_ < ferry_last_; ferry_place_ += ferry_stride_)                               \
    for (int ferry_at_point_ = 1; ferry_at_point_; ferry_at_point_ = 0)                           \
    for (struct ferry_point_ ferry_point_ = ferry_point_at_(ferry_frame_.work, rank, ferry_place_); \
         ferry_at_point_; ferry_at_point_ = 0)                                                    \
    for (ferry_loop_index_ FERRY_OUTER_(ferry_point_.at, __VA_ARGS__)                             \
                           FERRY_INNER_(__VA_ARGS__) = ferry_point_.at[rank - 1];                 \
         ferry_at_point_; ferry_at_point_ = 0)                                                    \
    FERRY_ITERATION_(FERRY_IN_RANGE_)
#define FERRY_SPREAD_PLACE_(own) ferry_spread_place_(&ferry_frame_, FERRY_LANE_COUNT_, own)

#ifdef FERRY_IS_DEEP_
/* Unrolling leaves a copy of the body for each iteration of a whole patch, with no test between
 * them, so that their loads overlap. One more copy loops over a patch at the range's edge. */
#define FERRY_VISITS_(rank)                                                                       \
    FERRY_UNROLL                                                                                  \
    for (int ferry_copy_ = 0; ferry_copy_ <= FERRY_PATCH_SIZE_(rank); ferry_copy_++)              \
    FERRY_UNROLL_BY_(1)                                                                           \
    for (int ferry_at_edge_ = ferry_copy_ == FERRY_PATCH_SIZE_(rank),                             \
             ferry_k_ = ferry_at_edge_ ? 0 : ferry_copy_,                                         \
             ferry_more_ = ferry_at_edge_ != ferry_patch_.is_whole;                               \
         ferry_more_; ferry_more_ = ferry_at_edge_ && ++ferry_k_ < FERRY_PATCH_SIZE_(rank))       \
    FERRY_VISIT_(rank, ferry_k_, !ferry_at_edge_ || ferry_visit_.is_inside)
#else
#define FERRY_VISITS_(rank) FERRY_VISIT_(rank, 0, true)
#endif

#ifndef FERRY_PATCH_SIZE_
#define FERRY_PATCH_SIZE_(rank)                                                                   \
    (FERRY_DEPTH_(rank, 0) * FERRY_DEPTH_(rank, 1) * FERRY_DEPTH_(rank, 2) *                      \
     FERRY_DEPTH_(rank, 3) * FERRY_DEPTH_(rank, 4) * FERRY_DEPTH_(rank, 5))
#endif

#define FERRY_VISIT_(rank, k, condition)                                                          \
    for (int ferry_visiting_ = 1; ferry_visiting_; ferry_visiting_ = 0)                           \
    for (const struct ferry_visit_ ferry_visit_ =                                                 \
             ferry_visit_of_(ferry_frame_.work, rank, ferry_patch_, k);                           \
         ferry_visiting_ && (condition); ferry_visiting_ = 0)

#define FERRY_FOR(...) FERRY_FOR_OF_RANK_(FERRY_COUNT_(__VA_ARGS__), __VA_ARGS__)
#define FERRY_FOR_OF_RANK_(rank, ...)                                                             \
    FERRY_WATCH_VARIABLES_                                                                        \
    FERRY_UNROLL_BY_(1) FERRY_TILES_OF_BLOCK_(rank) FERRY_EACH_FOLD_                              \
    for (struct ferry_patch_ ferry_patch_ =                                                       \
             ferry_patch_of_(ferry_frame_.work, rank, ferry_tile_, FERRY_PLAYED_LANE_);           \
         ferry_patch_.has_any; ferry_patch_.has_any = false)                                      \
    FERRY_VISITS_(rank)                                                                           \
    for (ferry_loop_index_ FERRY_OUTER_(ferry_visit_.at, __VA_ARGS__)                             \
                           FERRY_INNER_(__VA_ARGS__) = ferry_visit_.at[rank - 1];                 \
         ferry_visiting_; ferry_visiting_ = 0)                                                    \
    FERRY_ITERATION_(FERRY_IN_RANGE_)
// clang-format on

#endif
