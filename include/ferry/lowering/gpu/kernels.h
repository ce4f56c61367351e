/* Kernels on CUDA and HIP. The backend describes its warps as lanes.h asks, and supplies
 * FERRY_LEAVE_, which ends a lane. */
#ifndef FERRY_LOWERING_GPU_KERNELS_H
#define FERRY_LOWERING_GPU_KERNELS_H

#include <ferry/lowering/gpu/vectors.h>

#define FERRY_MIN_WARP_ FERRY_WARP_
#define FERRY_MAX_WARP_ FERRY_WARP_
#ifndef FERRY_LANE_
#define FERRY_LANE_ ((int)threadIdx.x)
#endif
#define FERRY_SYNC_() __syncthreads()
#define FERRY_EXCHANGE_(type) ferry_exchange_of_<type>()
#define FERRY_DRAWS_TICKETS_

template <typename T> FERRY_INLINE_ T *ferry_exchange_of_()
{
    __shared__ T values[FERRY_MAX_TEAM_SIZE_ / FERRY_WARP_];
    return values;
}

#include <ferry/lowering/gpu/lanes.h>

// clang-format off
extern __shared__ __align__(FERRY_SCRATCH_ALIGNMENT_) char ferry_scratch_[];
// clang-format on

/* Any function can fail without a context. Headers that fail set FERRY_CAN_STOP_. */
#define FERRY_CAN_STOP_ 0
static __shared__ ferry_failure_ *ferry_block_failure_;
static __shared__ uint64_t ferry_block_kernel_id_;
#define FERRY_WHO_
#define FERRY_ME_

/* A trap would cost the program its context. Barriers do not wait for lanes that have left. */
FERRY_INLINE_ void ferry_stop_(int cause, const char *file, int line, const char *text,
                               ferry_index wanted, ferry_index given)
{
    ferry_record_failure_(ferry_block_failure_, ferry_block_kernel_id_, cause, file, line, text,
                          wanted, given);
    FERRY_LEAVE_();
}

#ifndef FERRY_RESERVE_SCRATCH_
#define FERRY_RESERVE_SCRATCH_()
#endif

#ifndef FERRY_AWAIT_EARLIER_KERNEL_
#define FERRY_AWAIT_EARLIER_KERNEL_(work)
#endif

#ifndef FERRY_LIST_PARAMETERS_
#define FERRY_LIST_PARAMETERS_(...)
#endif

/* A launch's budget of registers is FERRY_REGISTERS_. Bounds on the block would override it. */
#ifdef FERRY_REGISTERS_
#define FERRY_BLOCK_SIZE_(lanes)
#else
#define FERRY_BLOCK_SIZE_(lanes) __launch_bounds__(lanes)
#endif
#ifndef FERRY_REGISTER_BUDGET_
#define FERRY_REGISTER_BUDGET_
#endif

#define FERRY_DEVICE_KERNEL_(block_size, name, fixed_size, ...)                             \
    FERRY_DECLARE_BODY_(__VA_ARGS__);                                                       \
    extern "C" __global__ void block_size FERRY_REGISTER_BUDGET_ FERRY_CAT_(name, _kernel)( \
        const ferry_work_ ferry_work, ferry_failure_ *ferry_failure,                        \
        char *ferry_partials FERRY_ENTRY_PARAMETERS_(__VA_ARGS__))                          \
    {                                                                                       \
        FERRY_LIST_PARAMETERS_(__VA_ARGS__);                                                \
        FERRY_RESERVE_SCRATCH_();                                                           \
        FERRY_AWAIT_EARLIER_KERNEL_(ferry_work);                                            \
        if (FERRY_CAN_STOP_) {                                                              \
            if (threadIdx.x == 0) {                                                         \
                ferry_block_failure_ = ferry_failure;                                       \
                ferry_block_kernel_id_ = ferry_work.kernel_id;                              \
            }                                                                               \
            __syncthreads();                                                                \
        }                                                                                   \
        if (fixed_size)                                                                     \
            __builtin_assume((uint32_t)FERRY_LANE_ < FERRY_WHOLE_WARPS_(fixed_size));       \
        FERRY_FIX_CONSTANTS_(__VA_ARGS__)                                                   \
        FERRY_CONTEXT =                                                                     \
            ferry_make_context_(&ferry_work, fixed_size, blockDim.x, ferry_failure, NULL);  \
        FERRY_RUN_BODY_(&ferry_work, blockIdx.x, ferry_scratch_, ferry_partials,            \
                        (FERRY_ARGUMENTS_(__VA_ARGS__)), __VA_ARGS__)                       \
    }                                                                                       \
    FERRY_DEFINE_BODY_(__VA_ARGS__)

#endif
