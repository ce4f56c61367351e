/* A matrix tile where one thread runs the team: an array, multiplied a block of vector registers
 * at a time. */
#ifndef FERRY_LOWERING_HOST_TILES_H
#define FERRY_LOWERING_HOST_TILES_H

#include <ferry/lowering/core/tiles.h>

#define FERRY_EACH_BELOW_(index, count) \
    FERRY_UNROLL                        \
    for (int index = 0; index < (int)(count); index++)

/* A block of sums, a row of its b and one element of a fill the 32 or 16 registers. */
#define FERRY_BLOCK_ROWS_(rows) \
    ((rows) % 6 == 0 ? 6 : (rows) % 4 == 0 ? 4 : (rows) % 2 == 0 ? 2 : 1)
#define FERRY_BLOCK_VECTORS_(vectors) \
    (FERRY_VECTOR_BYTES == 64 && (vectors) % 4 == 0 ? 4 : (vectors) % 2 == 0 ? 2 : 1)

/* Of 16 registers none can be spared, and gcc would keep the kernel's own numbers in some. */
#if defined(__x86_64__) && !defined(__AVX512F__)
#define FERRY_VACATE_REGISTERS_()                                                              \
    __asm__ volatile(""                                                                        \
                     :                                                                         \
                     :                                                                         \
                     : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", \
                       "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15")
#else
#define FERRY_VACATE_REGISTERS_() ((void)0)
#endif

#define FERRY_DECLARE_TILE_(name)                                                        \
    enum {                                                                               \
        name##_width_ = FERRY_VECTOR_BYTES / sizeof(name##_type_),                       \
        name##_vectors_ = name##_columns_ / (FERRY_VECTOR_BYTES / sizeof(name##_type_)), \
        name##_down_ = FERRY_BLOCK_ROWS_(name##_rows_),                                  \
        name##_across_ = FERRY_BLOCK_VECTORS_(name##_vectors_)                           \
    };                                                                                   \
    typedef FERRY_VECTOR(name##_type_, name##_width_) name##_vector_;                    \
    name##_vector_ name[name##_rows_][name##_vectors_];                                  \
    for (int ferry_i_ = 0; ferry_i_ < name##_rows_; ferry_i_++)                          \
        FERRY_EACH_BELOW_(ferry_v_, name##_vectors_)                                     \
    name[ferry_i_][ferry_v_] = FERRY_SPLAT(name##_vector_, 0)

// clang-format off
#define FERRY_EACH_OF_BLOCK_(name) \
    FERRY_EACH_BELOW_(ferry_r_, name##_down_) FERRY_EACH_BELOW_(ferry_c_, name##_across_)

#define FERRY_TILE_MULTIPLY_(name, depth, a, a_down, a_across, b, b_down, b_across)               \
    for (int ferry_v_ = 0; ferry_v_ < name##_vectors_; ferry_v_ += name##_across_)                \
    for (int ferry_i_ = 0; ferry_i_ < name##_rows_; ferry_i_ += name##_down_)                     \
    do {                                                                                          \
        const name##_type_ *ferry_a_ = (a) + ferry_i_ * (ferry_index)(a_down);                    \
        const name##_type_ *ferry_b_ = (b) + ferry_v_ * name##_width_ * (ferry_index)(b_across);  \
        name##_vector_ ferry_sums_[name##_down_][name##_across_], ferry_row_of_b_[name##_across_]; \
        FERRY_VACATE_REGISTERS_();                                                                \
        FERRY_EACH_OF_BLOCK_(name)                                                                \
            ferry_sums_[ferry_r_][ferry_c_] = name[ferry_i_ + ferry_r_][ferry_v_ + ferry_c_];     \
        for (ferry_index ferry_k_ = 0, ferry_depth_ = (depth); ferry_k_ < ferry_depth_; ferry_k_++) { \
            if ((b_across) == 1)                                                                  \
                FERRY_EACH_BELOW_(ferry_c_, name##_across_)                                       \
                    ferry_row_of_b_[ferry_c_] = FERRY_LOAD_SCRATCH(name##_vector_,                \
                        ferry_b_ + ferry_k_ * (b_down) + ferry_c_ * name##_width_);               \
            else                                                                                  \
                for (int ferry_j_ = 0; ferry_j_ < name##_across_ * name##_width_; ferry_j_++)     \
                    ((name##_type_ *)ferry_row_of_b_)[ferry_j_] =                                 \
                        ferry_b_[ferry_k_ * (b_down) + ferry_j_ * (ferry_index)(b_across)];       \
            FERRY_EACH_OF_BLOCK_(name)                                                            \
                ferry_sums_[ferry_r_][ferry_c_] += ferry_row_of_b_[ferry_c_] *                    \
                    ferry_a_[ferry_r_ * (ferry_index)(a_down) + ferry_k_ * (a_across)];           \
        }                                                                                         \
        FERRY_EACH_OF_BLOCK_(name)                                                                \
            name[ferry_i_ + ferry_r_][ferry_v_ + ferry_c_] = ferry_sums_[ferry_r_][ferry_c_];     \
    } while (0)

#define FERRY_TILE_FOR(name, i, j, value)                                                         \
    FERRY_ACROSS_2D_(i, 0, name##_rows_, j, 0, name##_columns_)                                   \
    for (int ferry_at_element_ = 1; ferry_at_element_; ferry_at_element_ = 0)                     \
    for (FERRY_UNUSED_ name##_type_ value = ((name##_type_ *)name[i])[j];                         \
         ferry_at_element_; ferry_at_element_ = 0, ((name##_type_ *)name[i])[j] = value)        \
    FERRY_LOOP_BODY_
// clang-format on

#endif
