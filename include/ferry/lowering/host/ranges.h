/* FERRY_FOR and FERRY_REDUCE where one thread walks a share of the range. It cuts the share into
 * patches of equal rows, so that a row costs no more than in a nest of plain loops. */
#ifndef FERRY_LOWERING_HOST_RANGES_H
#define FERRY_LOWERING_HOST_RANGES_H

#include <ferry/lowering/host/narrow.h>
#include <ferry/lowering/host/reductions.h>

struct ferry_patch_ {
    struct ferry_point_ point; /* of its first iteration */
    ferry_index length, rows;
    ferry_index left; /* iterations of the share, this patch's included */
};

/* A patch is whole rows, or a piece of one. */
FERRY_FORCE_INLINE void ferry_measure_patch_(struct ferry_patch_ *patch, const ferry_work_ *work,
                                             int rank)
{
    const ferry_index whole = work->extent[rank - 1];
    const ferry_index rest = work->begin[rank - 1] + whole - patch->point.at[rank - 1];
    patch->length = rest < patch->left ? rest : patch->left;
    patch->rows = 1;
    if (rank > 1 && patch->length == whole) {
        const int d = rank - 2;
        const ferry_index rows = work->begin[d] + work->extent[d] - patch->point.at[d];
        patch->rows = rows * whole <= patch->left ? rows : patch->left / whole;
    }
}

FERRY_FORCE_INLINE struct ferry_patch_ ferry_first_patch_(const ferry_work_ *work, int rank,
                                                          ferry_index first, ferry_index end)
{
    struct ferry_patch_ patch = {{{0}}, 0, 0, end - first};
    if (patch.left > 0) {
        patch.point = ferry_locate_(work, rank, first);
        ferry_measure_patch_(&patch, work, rank);
    }
    return patch;
}

FERRY_FORCE_INLINE struct ferry_point_ ferry_row_start_(struct ferry_point_ corner, int rank,
                                                        ferry_index row)
{
    if (rank == 1)
        return corner;
    corner.at[rank - 2] += row;
#ifdef __clang__
    /* Or else clang tests whole patches for overlap, which fails for a loop that works in place. */
    __asm__("" : "+r"(corner.at[rank - 2]));
#endif
    return corner;
}

FERRY_FORCE_INLINE void ferry_next_patch_(struct ferry_patch_ *patch, const ferry_work_ *work,
                                          int rank)
{
    patch->left = rank == 1 ? 0 : patch->left - patch->rows * patch->length;
    patch->point = ferry_row_start_(patch->point, rank, patch->rows - 1);
    patch->point.at[rank - 1] = work->begin[rank - 1];
    FERRY_UNROLL
    for (int d = rank - 2; d >= 0; d--) {
        if (++patch->point.at[d] < work->begin[d] + work->extent[d])
            break;
        patch->point.at[d] = work->begin[d];
    }
    ferry_measure_patch_(patch, work, rank);
}

/* In a version for listed values, a short row is often as long as one of them. Unrolling makes a
 * second copy of the rows' loop, which knows that length. `kinds` is the number of copies. */
// clang-format off
#ifdef FERRY_KNOWS_ROWS_
#define FERRY_KINDS_OF_ROW_(rank) (rank > 1 && ferry_likely_row_ > 1 && ferry_likely_row_ <= 32 ? 2 : 1)
#define FERRY_EACH_KIND_OF_ROW_(kinds)                                                         \
    _Pragma("GCC unroll 2") for (int ferry_kind_ = 0; ferry_kind_ < kinds; ferry_kind_++)      \
    for (int ferry_of_kind_ = ferry_kind_ == (kinds > 1 && ferry_patch_.length == ferry_likely_row_);\
         ferry_of_kind_; ferry_of_kind_ = 0)
#define FERRY_PATCH_LENGTH_ (ferry_kind_ ? ferry_likely_row_ : ferry_patch_.length)
#else
#define FERRY_EACH_KIND_OF_ROW_(kinds)
#define FERRY_PATCH_LENGTH_ ferry_patch_.length
#endif

/* Declares the outer indices for each row. ferry-cc's narrow.c knows the names ferry_rank_,
 * ferry_from_ and ferry_place_. */
#define FERRY_ROWS_(first, end, rank, kinds, ...)                                              \
    for (struct ferry_patch_ ferry_patch_ = ferry_first_patch_(ferry_frame_.work, rank, first, end); \
         ferry_patch_.left > 0; ferry_next_patch_(&ferry_patch_, ferry_frame_.work, rank))     \
    FERRY_EACH_KIND_OF_ROW_(kinds)                                                             \
    for (ferry_loop_index_ ferry_rank_ = rank, ferry_row_ = 0,                                 \
             ferry_from_ = FERRY_BOUNDED_(ferry_patch_.point.at[rank - 1]),                    \
             ferry_to_ = FERRY_BOUNDED_(ferry_from_ + FERRY_PATCH_LENGTH_);                    \
         ferry_row_ < (rank > 1 ? ferry_patch_.rows : 1); ferry_row_++)                        \
    for (ferry_loop_index_ FERRY_OUTER_(FERRY_ROW_START_(rank).at, __VA_ARGS__) ferry_in_row_ = 1; \
         ferry_in_row_; ferry_in_row_ = 0)
#define FERRY_ROW_START_(rank) FERRY_BOUNDED_POINT_(ferry_row_start_(ferry_patch_.point, rank, ferry_row_))

#define FERRY_FOR(...)                                                                         \
    FERRY_ROWS_(ferry_share_begin_(&ferry_frame_), FERRY_SHARE_END_(FERRY_COUNT_(__VA_ARGS__)), \
                FERRY_COUNT_(__VA_ARGS__), FERRY_KINDS_OF_ROW_(FERRY_COUNT_(__VA_ARGS__)),     \
                __VA_ARGS__)                                                                   \
    FERRY_VECTORISE_ FERRY_LOOP_(FERRY_INNER_(__VA_ARGS__), ferry_from_, ferry_to_)            \
    FERRY_ITERATION_(FERRY_IN_RANGE_)

/* The accumulators last from row to row. */
#define FERRY_POINTS_(reducers, ...) \
    FERRY_POINTS_OF_RANK_(FERRY_COUNT_(__VA_ARGS__), (__VA_ARGS__), FERRY_SPREAD_ reducers)
#define FERRY_POINTS_OF_RANK_(rank, indices, ...)                                              \
    FERRY_IN_RUNS_(ferry_outer_run, ferry_share_begin_(&ferry_frame_), FERRY_SHARE_END_(rank), \
                   1, ferry_accumulators_in_use_(FERRY_ROW_LENGTH_(rank)), __VA_ARGS__)        \
    FERRY_WITH_ACCUMULATORS_(FERRY_ROW_LENGTH_(rank), __VA_ARGS__)                             \
    FERRY_ROWS_(ferry_outer_run_from_, ferry_outer_run_to_, rank, 1, FERRY_SPREAD_ indices)    \
    FERRY_IN_STRIPS_(FERRY_INNER_ indices, ferry_from_, ferry_to_, FERRY_BOUNDED_, __VA_ARGS__) \
    FERRY_ITERATION_(FERRY_IN_RANGE_)
#define FERRY_ROW_LENGTH_(rank) ferry_frame_.work->extent[rank - 1]
// clang-format on

#endif
