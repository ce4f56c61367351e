/* Atomics and vectors under gcc's nvptx target: the host's, but for these. */
#ifndef FERRY_LOWERING_GPU_NVPTX_MEMORY_H
#define FERRY_LOWERING_GPU_NVPTX_MEMORY_H

#include <ferry/lowering/host/atomics.h>

/* gcc would load and store plainly, which NVIDIA's assembler may cache or move out of a loop. */
#undef ferry_atomic_load
#undef ferry_atomic_store
// clang-format off
#define ferry_atomic_load(at)                                                                   \
    FERRY_VALUE_AFTER_(ferry_old_,                                                              \
        __auto_type ferry_cell_ = (at);                                                        \
        __typeof__(*ferry_cell_ + 0) ferry_old_ = 0;                                           \
        FERRY_PTX_(volatile("ld.volatile.b%2 %0, [%1];" : "=r"(ferry_old_)                      \
                            : "r"(ferry_cell_), "n"(8 * sizeof ferry_old_) : "memory"));)
#define ferry_atomic_store(at, value)                                                           \
    FERRY_STATEMENTS_(                                                                          \
        __auto_type ferry_goal_ = (at);                                                         \
        __typeof__(*ferry_goal_) ferry_new_ = (value);                                          \
        FERRY_PTX_(volatile("st.volatile.b%2 [%0], %1;" : : "r"(ferry_goal_), "r"(ferry_new_),  \
                            "n"(8 * sizeof ferry_new_) : "memory"));)
// clang-format on

#define ferry_fence ferry_fence_device_
FERRY_FORCE_INLINE void ferry_fence_device_(void)
{
    FERRY_PTX_(volatile("membar.gl;" : : : "memory"));
}

#undef FERRY_VECTOR_BYTES
#define FERRY_VECTOR_BYTES 16

/* An address of unknown alignment would be read byte by byte. */
#undef FERRY_UNALIGNED_
// clang-format off
#define FERRY_UNALIGNED_(vector, qualifier, address)                                          \
    ((qualifier struct __attribute__((packed, aligned(__alignof__(*(address))), may_alias)) { \
        vector whole_;                                                                        \
    } *)(qualifier void *)(address))->whole_
// clang-format on

/* gcc would move an aligned vector a number at a time, and through the stack. These move 16 bytes
 * of `value` from its element `e` on. A vector too short for that stands in as one that is never
 * used. */
// clang-format off
#define FERRY_WIDE_(vector)                                                                   \
    __typeof__(__builtin_choose_expr(sizeof(vector) >= 16, (vector){0}, (FERRY_VECTOR(int, 4)){0}))
#define FERRY_EACH_PIECE_(vector, value, address, move)                                       \
    FERRY_UNROLL                                                                              \
    for (size_t ferry_e_ = 0; ferry_e_ < sizeof(vector) / sizeof value[0];                    \
         ferry_e_ += 16 / sizeof value[0]) {                                                  \
        char(*ferry_piece_)[16] = (void *)((char *)(address) + ferry_e_ * sizeof value[0]);   \
        __typeof__(value[0]) ferry_0_, ferry_1_, ferry_2_, ferry_3_;                          \
        move(value, ferry_e_)                                                                 \
    }
#define FERRY_LOAD_PIECE_(value, e)                                                           \
    if (sizeof value[0] == 8) {                                                               \
        FERRY_PTX_(("ld.v2.b64 {%0, %1}, [%2];" : "=r"(ferry_0_), "=r"(ferry_1_)              \
                    : "r"(ferry_piece_), "m"(*ferry_piece_)));                                \
    } else {                                                                                  \
        FERRY_PTX_(("ld.v4.b32 {%0, %1, %2, %3}, [%4];"                                       \
                    : "=r"(ferry_0_), "=r"(ferry_1_), "=r"(ferry_2_), "=r"(ferry_3_)          \
                    : "r"(ferry_piece_), "m"(*ferry_piece_)));                                \
        value[e + 2] = ferry_2_, value[e + 3] = ferry_3_;                                     \
    }                                                                                         \
    value[e] = ferry_0_, value[e + 1] = ferry_1_;
#define FERRY_STORE_PIECE_(value, e)                                                          \
    if (sizeof value[0] == 8) {                                                               \
        FERRY_PTX_(("st.v2.b64 [%1], {%2, %3};" : "=m"(*ferry_piece_)                         \
                    : "r"(ferry_piece_), "r"(value[e]), "r"(value[e + 1])));                  \
    } else {                                                                                  \
        FERRY_PTX_(("st.v4.b32 [%1], {%2, %3, %4, %5};" : "=m"(*ferry_piece_)                 \
                    : "r"(ferry_piece_), "r"(value[e]), "r"(value[e + 1]), "r"(value[e + 2]), \
                      "r"(value[e + 3])));                                                    \
    }

#undef FERRY_LOAD
#undef FERRY_STORE
#undef FERRY_LOAD_SCRATCH
#undef FERRY_STORE_SCRATCH
#undef FERRY_LOAD_STREAMING
#undef FERRY_STORE_STREAMING
/* The initialiser's spare elements are dropped. Assigning to elements can crash gcc. */
#define FERRY_FOUR_FROM_(array, e) array[e], array[e + 1], array[e + 2], array[e + 3]
#define FERRY_LOAD(vector, address)                                                           \
    __builtin_choose_expr(sizeof(vector) < 16, FERRY_LOAD_UNALIGNED(vector, address),         \
        FERRY_VALUE_AFTER_(ferry_loaded_,                                                     \
            const void *ferry_source_ = (address);                                            \
            __typeof__((FERRY_WIDE_(vector)){0}[0]) ferry_numbers_[16];                       \
            FERRY_EACH_PIECE_(vector, ferry_numbers_, ferry_source_, FERRY_LOAD_PIECE_)       \
            FERRY_WIDE_(vector) ferry_loaded_ = {                                             \
                FERRY_FOUR_FROM_(ferry_numbers_, 0), FERRY_FOUR_FROM_(ferry_numbers_, 4),     \
                FERRY_FOUR_FROM_(ferry_numbers_, 8), FERRY_FOUR_FROM_(ferry_numbers_, 12)};))
#define FERRY_STORE(vector, address, value)                                                   \
    FERRY_STATEMENTS_(                                                                        \
        vector ferry_stored_ = (value);                                                       \
        __auto_type ferry_target_ = (address);                                                \
        FERRY_WIDE_(vector) ferry_wide_ =                                                     \
            __builtin_choose_expr(sizeof(vector) < 16, (FERRY_WIDE_(vector)){0}, ferry_stored_); \
        if (sizeof(vector) < 16)                                                              \
            FERRY_STORE_UNALIGNED(vector, ferry_target_, ferry_stored_);                      \
        else                                                                                  \
            FERRY_EACH_PIECE_(vector, ferry_wide_, ferry_target_, FERRY_STORE_PIECE_))
// clang-format on
#define FERRY_LOAD_SCRATCH FERRY_LOAD
#define FERRY_STORE_SCRATCH FERRY_STORE
#define FERRY_LOAD_STREAMING FERRY_LOAD
#define FERRY_STORE_STREAMING FERRY_STORE

#endif
