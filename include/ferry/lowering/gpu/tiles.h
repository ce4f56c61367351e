/* A matrix tile where lanes are threads: each holds some of its elements in registers.
 *
 * A warp has a block of the tile, and is 8 lanes down and 4 across. A lane has every eighth run of
 * that block's rows, and every fourth run of 16 bytes in a row. For doubles a run is one row, which
 * is how NVIDIA's tensor cores hold their sums, so a backend may supply FERRY_TENSOR_MULTIPLY_,
 * which gives whether it has done the work. */
#ifndef FERRY_LOWERING_GPU_TILES_H
#define FERRY_LOWERING_GPU_TILES_H

#include <ferry/lowering/core/tiles.h>

#ifndef FERRY_TENSOR_MULTIPLY_
#define FERRY_TENSOR_MULTIPLY_(sums, lanes, ...) 0
#endif

#ifndef FERRY_SETTLE_TILE_
#define FERRY_SETTLE_TILE_(name) (void)0
#endif

// clang-format off
/* Unrolling keeps the elements in registers. Too many for those would only compile slowly. */
#define FERRY_OVER_HELD_(name, index, count) \
    FERRY_UNROLL_BY_(name##_unrolling_) for (int index = 0; index < (int)(count); index++)
#define FERRY_EACH_HELD_(name)                              \
    FERRY_OVER_HELD_(name, ferry_r_, name##_held_rows_)     \
    FERRY_OVER_HELD_(name, ferry_c_, name##_held_columns_)
#define FERRY_HELD_(name) name FERRY_IF_FOLDED_([ferry_slot_])[ferry_r_][ferry_c_]

#define FERRY_DECLARE_TILE_(name)                                                                 \
    enum {                                                                                        \
        name##_down_ = name##_lanes_ == 1 ? 1 : 8,                                                \
        name##_across_ = name##_lanes_ == 1 ? 1 : 4,                                              \
        name##_warps_across_ = FERRY_WARPS_ACROSS_(name##_lanes_),                                \
        name##_held_rows_ = name##_rows_ / FERRY_WARPS_DOWN_(name##_lanes_) / name##_down_,       \
        name##_held_columns_ = name##_columns_ / name##_warps_across_ / name##_across_,           \
        name##_unrolling_ = name##_held_rows_ * name##_held_columns_ > 256 ? 1 : 64,              \
        name##_steps_ = name##_lanes_ == 1 || FERRY_MIN_WARP_ == 1 ? 1 : 32,                      \
        name##_run_ = 16 / sizeof(name##_type_),                                                  \
        name##_row_run_ = name##_run_ == 4 && name##_held_rows_ % 4 == 0 ? 4 : 1                  \
    };                                                                                            \
    typedef FERRY_VECTOR(name##_type_, name##_run_) name##_vector_;                               \
    name##_type_ name FERRY_IF_FOLDED_([FERRY_FOLDS_])[name##_held_rows_][name##_held_columns_];  \
    FERRY_LANES(ferry_lane_) FERRY_EACH_HELD_(name) FERRY_HELD_(name) = 0

/* Where a lane's warp's block starts, where the lane's first element is, and how far on its others. */
#define FERRY_BLOCK_TOP_(name) \
    ((int)((uint32_t)ferry_lane_ / 32 / name##_warps_across_) * name##_held_rows_ * name##_down_)
#define FERRY_BLOCK_LEFT_(name) \
    ((int)((uint32_t)ferry_lane_ / 32 % name##_warps_across_) * name##_held_columns_ * name##_across_)
#define FERRY_LANE_TOP_(name) (FERRY_BLOCK_TOP_(name) + (int)(ferry_lane_ & 31) / 4 * name##_row_run_)
#define FERRY_LANE_LEFT_(name) (FERRY_BLOCK_LEFT_(name) + (int)(ferry_lane_ & 3) * name##_run_)
#define FERRY_HELD_ROW_(name) \
    (ferry_r_ / name##_row_run_ * name##_row_run_ * name##_down_ + ferry_r_ % name##_row_run_)
#define FERRY_HELD_COLUMN_(name) \
    (ferry_c_ / name##_run_ * name##_run_ * name##_across_ + ferry_c_ % name##_run_)

/* Loads `count` elements, from the run at `first` and every `apart`-th after it. */
#define FERRY_LOAD_RUNS_(name, elements, count, first, apart)                                     \
    FERRY_OVER_HELD_(name, ferry_v_, count / name##_run_) {                                       \
        name##_vector_ ferry_run_ =                                                               \
            FERRY_LOAD_SCRATCH(name##_vector_, first + ferry_v_ * apart * name##_run_);           \
        FERRY_OVER_HELD_(name, ferry_e_, name##_run_)                                             \
            elements[ferry_v_ * name##_run_ + ferry_e_] = ferry_run_[ferry_e_];                   \
    }

/* Going down one column and up the next, each multiply-add shares an operand with the last. That
 * spares the register banks, which cannot deliver three operands a cycle. */
#define FERRY_TILE_MULTIPLY_(name, depth, a, a_down, a_across, b, b_down, b_across)               \
    FERRY_LANES(ferry_lane_)                                                                      \
    FERRY_ONLY_IF_((depth) % 4 != 0 ||                                                            \
                   !FERRY_TENSOR_MULTIPLY_(name, name##_lanes_, (int)(depth),                     \
                                           (a) + FERRY_BLOCK_TOP_(name) * (a_down), a_down,       \
                                           a_across, (b) + FERRY_BLOCK_LEFT_(name) * (b_across),  \
                                           b_down, b_across))                                     \
    do {                                                                                          \
        FERRY_LOCAL const name##_type_ *ferry_a_ = (a) + FERRY_LANE_TOP_(name) * (a_down);        \
        FERRY_LOCAL const name##_type_ *ferry_b_ = (b) + FERRY_LANE_LEFT_(name) * (b_across);     \
        FERRY_UNROLL_BY_(name##_steps_)                                                           \
        for (int ferry_k_ = 0; ferry_k_ < (int)(depth); ferry_k_++) {                             \
            name##_type_ ferry_of_a_[name##_held_rows_], ferry_of_b_[name##_held_columns_];       \
            if ((b_across) == 1)                                                                  \
                FERRY_LOAD_RUNS_(name, ferry_of_b_, name##_held_columns_,                         \
                                 ferry_b_ + ferry_k_ * (b_down), name##_across_)                  \
            else                                                                                  \
                FERRY_OVER_HELD_(name, ferry_c_, name##_held_columns_)                            \
                    ferry_of_b_[ferry_c_] =                                                       \
                        ferry_b_[FERRY_HELD_COLUMN_(name) * (b_across) + ferry_k_ * (b_down)];    \
            if (name##_row_run_ > 1 && (a_down) == 1)                                             \
                FERRY_LOAD_RUNS_(name, ferry_of_a_, name##_held_rows_,                            \
                                 ferry_a_ + ferry_k_ * (a_across), name##_down_)                  \
            else                                                                                  \
                FERRY_OVER_HELD_(name, ferry_r_, name##_held_rows_)                               \
                    ferry_of_a_[ferry_r_] =                                                       \
                        ferry_a_[FERRY_HELD_ROW_(name) * (a_down) + ferry_k_ * (a_across)];       \
            FERRY_OVER_HELD_(name, ferry_c_, name##_held_columns_)                                \
            FERRY_OVER_HELD_(name, ferry_n_, name##_held_rows_) {                                 \
                int ferry_r_ = ferry_c_ % 2 ? name##_held_rows_ - 1 - ferry_n_ : ferry_n_;        \
                FERRY_HELD_(name) += ferry_of_a_[ferry_r_] * ferry_of_b_[ferry_c_];               \
            }                                                                                     \
        }                                                                                         \
        FERRY_SETTLE_TILE_(name);                                                                 \
    } while (0)

#define FERRY_TILE_FOR(name, i, j, value)                                                         \
    FERRY_LANES(ferry_lane_) FERRY_EACH_HELD_(name)                                               \
    for (ferry_loop_index_ i = FERRY_LANE_TOP_(name) + FERRY_HELD_ROW_(name),                     \
                           j = FERRY_LANE_LEFT_(name) + FERRY_HELD_COLUMN_(name),                 \
                           ferry_at_element_ = 1; ferry_at_element_; ferry_at_element_ = 0)       \
    for (FERRY_UNUSED_ name##_type_ value = FERRY_HELD_(name); ferry_at_element_;                 \
         ferry_at_element_ = 0, FERRY_HELD_(name) = value)
// clang-format on

#endif
