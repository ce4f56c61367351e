/* Lowering for the check device: that of the GPUs, with fibers for lanes. ferry-cc compiles this
 * pass without optimisation, and with a call to the library at every load and store. */
#ifndef FERRY_LOWERING_HOST_CHECK_H
#define FERRY_LOWERING_HOST_CHECK_H

/* Variables are watched by their place on the stack, so no two may share one. */
#ifndef __clang__
#pragma GCC optimize("stack-reuse=none")
#endif

#include <ferry/lowering/host/check_calls.h>
#include <ferry/lowering/host/common.h>

#include <ferry/lowering/host/atomic_types.h>

#define FERRY_HERE_ __FILE__, __LINE__
#define FERRY_UNROLL_BY_(count)
#undef FERRY_UNROLL
#define FERRY_UNROLL
#define ferry_stop_ ferry_check_stop_
/* An inlined function's variables would join the kernel's frame, where they may share slots. */
#define always_inline __unused__

/* Lanes */

#define FERRY_WARP_ ferry_check_warp_()
#define FERRY_MIN_WARP_ 32
#define FERRY_MAX_WARP_ 64
#define FERRY_LANE_ ferry_check_lane_()
#define FERRY_SYNC_() ferry_check_barrier_(FERRY_HERE_)
#define FERRY_SYNC_SEGMENT_(width) ferry_check_segment_barrier_(width, FERRY_HERE_)
#define FERRY_SHUFFLE_WORD_(word, source, width) \
    ferry_check_shuffle_(word, source, width, FERRY_HERE_)
#define FERRY_POPCOUNT_(word) ((uint32_t)__builtin_popcount(word))
#define FERRY_EXCHANGE_(type) ((type *)ferry_context.exchange)
#define FERRY_DRAWS_TICKETS_

/* The rules. Below a frame's variables lie slots that the compiler reuses, and that must not be
 * watched. clang's are the arguments of calls, below anything from alloca. gcc has temporaries too,
 * and the last variable that it places is the smallest of 32 bytes or more. */

#ifdef __clang__
#define FERRY_BELOW_VARIABLES_ __builtin_alloca(ferry_context.group_width)
#else
#define FERRY_BELOW_VARIABLES_ ferry_last_variable_
#endif

// clang-format off
#define FERRY_BEFORE_BODY_                                                                  \
    {                                                                                       \
        char ferry_stack_[ferry_check_start_()];                                            \
        __builtin_memset(ferry_stack_, FERRY_STACK_POISON_, sizeof ferry_stack_);           \
    }

#define FERRY_WATCH_VARIABLES_                                                              \
    for (char ferry_last_variable_[32],                                                     \
              ferry_watching_ = (FERRY_MAY_CHANGE_(ferry_context),                          \
                                 FERRY_MAY_CHANGE_(ferry_frame_),                           \
                                 ferry_check_watch_(FERRY_BELOW_VARIABLES_), 1);            \
         ferry_watching_; ferry_watching_ = 0)

#define FERRY_ITERATION_(place)                                                             \
    FERRY_AROUND_(ferry_iterating_, ferry_check_enter_(place, FERRY_HERE_), ferry_check_leave_())

#define FERRY_OPEN_(place) ferry_check_open_(place, FERRY_HERE_)
#define FERRY_MAY_CHANGE_(variable) ferry_check_may_change_(&(variable), sizeof(variable))
#define FERRY_OWN_WORK_(begins) ferry_check_own_work_(begins)

/* Atomics. Only one lane runs at a time. */

#define FERRY_ATOMIC_(at, first, second, change)                     \
    __extension__({                                                  \
        __auto_type ferry_at_ = (at);                                \
        __typeof__(*ferry_at_ + 0) ferry_a_ = (first), ferry_b_ = (second), ferry_old_; \
        ferry_check_atomic_(true);                                   \
        ferry_old_ = *ferry_at_;                                     \
        change;                                                      \
        ferry_check_atomic_(false);                                  \
        ferry_old_;                                                  \
    })
#define FERRY_ATOMIC_SET_(at, value, result) FERRY_ATOMIC_(at, value, 0, *ferry_at_ = (result))

#define ferry_atomic_load(at) FERRY_ATOMIC_(at, 0, 0, )
#define ferry_atomic_exchange(at, value) FERRY_ATOMIC_SET_(at, value, ferry_a_)
#define ferry_atomic_store(at, value) ((void)ferry_atomic_exchange(at, value))
#define ferry_atomic_and(at, value) FERRY_ATOMIC_SET_(at, value, ferry_old_ & ferry_a_)
#define ferry_atomic_or(at, value) FERRY_ATOMIC_SET_(at, value, ferry_old_ | ferry_a_)
#define ferry_atomic_xor(at, value) FERRY_ATOMIC_SET_(at, value, ferry_old_ ^ ferry_a_)
#define ferry_atomic_min(at, value) FERRY_ATOMIC_SET_(at, value, ferry_a_ < ferry_old_ ? ferry_a_ : ferry_old_)
#define ferry_atomic_max(at, value) FERRY_ATOMIC_SET_(at, value, ferry_a_ > ferry_old_ ? ferry_a_ : ferry_old_)
#define FERRY_CHECKED_ADD_(type, arithmetic)                                               \
    FERRY_FUNCTION type FERRY_ATOMIC_NAME_(add, type)(type *at, type value)                \
    {                                                                                      \
        return FERRY_ATOMIC_SET_(at, value, (type)((arithmetic)ferry_old_ + (arithmetic)ferry_a_)); \
    }
FERRY_CHECKED_ADD_(int32_t, uint32_t)
FERRY_CHECKED_ADD_(uint32_t, uint32_t)
FERRY_CHECKED_ADD_(int64_t, uint64_t)
FERRY_CHECKED_ADD_(uint64_t, uint64_t)
FERRY_CHECKED_ADD_(ferry_llong_, uint64_t)
FERRY_CHECKED_ADD_(ferry_ullong_, uint64_t)
FERRY_CHECKED_ADD_(float, float)
FERRY_CHECKED_ADD_(double, double)
#define ferry_atomic_compare_exchange(at, expected, value)                                 \
    FERRY_ATOMIC_(at, expected, value,                                                     \
                  *ferry_at_ = __builtin_memcmp(&ferry_old_, &ferry_a_, sizeof ferry_a_)   \
                                   ? ferry_old_ : ferry_b_)
#define ferry_fence() ((void)0)

/* Vectors. A GPU faults where these are not aligned. */

#define FERRY_ALIGNED_(address, bytes)                               \
    __extension__({                                                  \
        __auto_type ferry_address_ = (address);                      \
        ferry_check_alignment_(ferry_address_, bytes, FERRY_HERE_);  \
        ferry_address_;                                              \
    })
// clang-format on

#undef FERRY_LOAD
#undef FERRY_STORE
#undef FERRY_LOAD_SCRATCH
#undef FERRY_STORE_SCRATCH
#undef FERRY_LOAD_STREAMING
#undef FERRY_STORE_STREAMING
#define FERRY_IN_SCRATCH_(vector, address) \
    FERRY_ALIGNED_(address, sizeof(vector) < 16 ? sizeof(vector) : 16)
#define FERRY_LOAD(vector, address) \
    FERRY_LOAD_UNALIGNED(vector, FERRY_ALIGNED_(address, sizeof(vector)))
#define FERRY_STORE(vector, address, value) \
    FERRY_STORE_UNALIGNED(vector, FERRY_ALIGNED_(address, sizeof(vector)), value)
#define FERRY_LOAD_SCRATCH(vector, address) \
    FERRY_LOAD_UNALIGNED(vector, FERRY_IN_SCRATCH_(vector, address))
#define FERRY_STORE_SCRATCH(vector, address, value) \
    FERRY_STORE_UNALIGNED(vector, FERRY_IN_SCRATCH_(vector, address), value)
#define FERRY_LOAD_STREAMING FERRY_LOAD
#define FERRY_STORE_STREAMING FERRY_STORE

/* A copy is done at once, but nothing may touch its target until it has been awaited. */
#define FERRY_COPY_ASYNC(vector, to, from)                                                  \
    FERRY_STATEMENTS_(void *ferry_target_ = (to);                                           \
                      FERRY_STORE_SCRATCH(vector, ferry_target_, FERRY_LOAD(vector, from)); \
                      ferry_check_start_copy_(ferry_target_, sizeof(vector), __LINE__);)
#define FERRY_AWAIT_OLDER_COPIES(batches) (ferry_check_await_copies_(batches), FERRY_BARRIER())
#define FERRY_AWAIT_COPIES() FERRY_AWAIT_OLDER_COPIES(0)

/* Kernels */

#define FERRY_DEPTH_(rank, d) work->tiling.depth[d]
#define FERRY_STEP_(rank, d) work->tiling.step[d]
#define FERRY_PATCH_SIZE_(rank) ferry_patch_size_(ferry_frame_.work)

FERRY_INLINE_ int ferry_patch_size_(const ferry_work_ *work)
{
    int size = 1;
    for (int d = 0; d < work->rank; d++)
        size *= work->tiling.depth[d];
    return size;
}

#include <ferry/lowering/gpu/lanes.h>

FERRY_INLINE_ struct ferry_context_ ferry_enter_(const ferry_task_ *task, int fixed_size)
{
    return ferry_make_context_(task->work, fixed_size, ferry_check_lane_count_(), task->failure,
                               ferry_check_exchange_());
}

#endif
