/* The part of openacc.h for NVIDIA's GPUs. Each vector lane of each worker is a lane of the team.
 *
 * OpenACC has no barrier and no shuffle, and gcc gives each lane of a vector loop its own copy of
 * the arrays around it. So one loop spans the whole kernel, and lanes meet through PTX. gcc may
 * copy such an instruction into both arms of a branch, which the forms of sm_70 and later allow. */
#ifndef FERRY_LOWERING_GPU_NVPTX_H
#define FERRY_LOWERING_GPU_NVPTX_H

#include <ferry/lowering/core/unchecked.h>
#include <ferry/lowering/gpu/nvptx_image.h>

#include <stdio.h>

#define FERRY_OFFLOADS_ 1
/* OpenMP's directive takes along all that `entry` uses, where OpenACC's would have to be on each.
 * Inlined into the region, a kernel needs half the registers, but its stack is copied from lane to
 * lane. ferry-cc sets the size of stack up to which gcc inlines it. */
#define FERRY_THREAD_(entry)                 \
    FERRY_PRAGMA_(omp declare target(entry)) \
    _Pragma("acc routine seq") __attribute__((flatten)) static
#define FERRY_UNROLL_BY_(count) FERRY_PRAGMA_(GCC unroll count)
#undef FERRY_FOR_GPUS
#define FERRY_FOR_GPUS
#undef FERRY_RARE_
#define FERRY_RARE_ __attribute__((noinline, cold)) static

/* A table needs a directive that would have to follow it, so it copies that of a model. */
#pragma omp declare target
extern const char ferry_model_table_;
#pragma omp end declare target
#undef FERRY_CONSTANT
#define FERRY_CONSTANT __attribute__((copy(ferry_model_table_))) static const

/* Each function is also compiled for the host, which never calls it. */
#define FERRY_PTX_(...)                                    \
    if (__builtin_acc_on_device(FERRY_ACC_DEVICE_NVIDIA_)) \
    __asm__ __VA_ARGS__

#include <ferry/lowering/gpu/nvptx_memory.h>

/* Lanes. Volatile, or gcc might read one ahead of the loop, and give all lanes the first one's. */

#define FERRY_SPECIAL_REGISTER_(name, ptx)                            \
    FERRY_FORCE_INLINE int name(void)                                 \
    {                                                                 \
        int value = 0;                                                \
        FERRY_PTX_(volatile("mov.u32 %0, %%" ptx ";" : "=r"(value))); \
        if (value < 0)                                                \
            __builtin_unreachable();                                  \
        return value;                                                 \
    }
FERRY_SPECIAL_REGISTER_(ferry_gang_, "ctaid.x")
FERRY_SPECIAL_REGISTER_(ferry_worker_, "tid.y")
FERRY_SPECIAL_REGISTER_(ferry_workers_, "ntid.y")
FERRY_SPECIAL_REGISTER_(ferry_vector_lane_, "tid.x")

#define FERRY_WARP_ FERRY_VECTOR_LENGTH_
#define FERRY_MIN_WARP_ FERRY_WARP_
#define FERRY_MAX_WARP_ FERRY_WARP_
#define FERRY_LANE_ (ferry_worker_() * FERRY_WARP_ + ferry_vector_lane_())
#define FERRY_SYNC_ ferry_sync_
#define FERRY_SYNC_SEGMENT_ ferry_sync_segment_
#define FERRY_SHUFFLE_WORD_ ferry_shuffle_word_
#define FERRY_POPCOUNT_ __builtin_popcount
#define FERRY_AGREEING_ ferry_agreeing_
#define FERRY_EXCHANGE_(type) ((type *)ferry_exchange_memory_())

/* Barrier 0 is gcc's. */
FERRY_FORCE_INLINE void ferry_sync_(void)
{
    FERRY_PTX_(volatile("barrier.sync 1;" : : : "memory"));
}

FERRY_FORCE_INLINE uint32_t ferry_segment_mask_(int width)
{
    return width == FERRY_WARP_ ? ~0U : ((1U << width) - 1) << (ferry_vector_lane_() & -width);
}

FERRY_FORCE_INLINE void ferry_sync_segment_(int width)
{
    FERRY_PTX_(volatile("bar.warp.sync %0;" : : "r"(ferry_segment_mask_(width)) : "memory"));
}

FERRY_FORCE_INLINE uint32_t ferry_shuffle_word_(uint32_t word, int source, int width)
{
    FERRY_PTX_(volatile("shfl.sync.idx.b32 %0, %0, %1, %2, %3;"
                        : "+r"(word)
                        : "r"(source), "r"((FERRY_WARP_ - width) << 8 | 31),
                          "r"(ferry_segment_mask_(width))));
    return word;
}

FERRY_FORCE_INLINE uint32_t ferry_agreeing_(uint32_t word, uint32_t bit)
{
    uint32_t with_bit = 0;
    FERRY_PTX_(volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0;\n"
                        "vote.sync.ballot.b32 %0, p, 0xffffffff; }"
                        : "=r"(with_bit)
                        : "r"(word & bit)));
    return word & bit ? with_bit : ~with_bit;
}

/* Memory of the gang. It has one declaration, in a function that only the kernels that need it
 * call. */

#define FERRY_GANG_MEMORY_(name, bytes)                                              \
    _Pragma("acc routine seq") __attribute__((noipa, const)) static void *name(void) \
    {                                                                                \
        void *address = NULL;                                                        \
        FERRY_PTX_(("{ .shared .align 16 .b8 ferry_shared[%1];\n"                    \
                    "cvta.shared.u64 %0, ferry_shared; }"                            \
                    : "=r"(address)                                                  \
                    : "n"(bytes)));                                                  \
        return address;                                                              \
    }
FERRY_GANG_MEMORY_(ferry_scratch_memory_, FERRY_GANG_SCRATCH_BYTES_)
FERRY_GANG_MEMORY_(ferry_exchange_memory_, FERRY_WARP_ *FERRY_MAX_JOINED_BYTES_)
FERRY_GANG_MEMORY_(ferry_packet_memory_, sizeof(ferry_packet_ *))

/* Kernels */

#include <ferry/lowering/gpu/lanes.h>

/* Barriers do not wait for lanes that have left. */
FERRY_FORCE_INLINE void ferry_leave_(void)
{
    FERRY_PTX_(volatile("exit;" : : : "memory"));
}

/* A lane has one iteration, and need not wait at the end of the loop for the others. */
#define FERRY_RUN_THREAD_(entry, packet, thread)               \
    if (__builtin_acc_on_device(FERRY_ACC_DEVICE_NVIDIA_)) {   \
        const ferry_task_ ferry_task = ferry_task_of_(packet); \
        entry(&ferry_task);                                    \
        ferry_leave_();                                        \
    }

/* Every lane stores the same address, so none need wait for another. */
FERRY_INLINE_ ferry_task_ ferry_task_of_(const ferry_packet_ *packet)
{
    *(const ferry_packet_ **)ferry_packet_memory_() = packet;
    return (ferry_task_){.work = &packet->work,
                         .block = ferry_gang_(),
                         .scratch = ferry_scratch_memory_(),
                         .partials = packet->partials,
                         .failure = packet->failure};
}

#pragma omp declare target(ferry_task_of_, ferry_leave_)

FERRY_INLINE_ struct ferry_context_ ferry_enter_(const ferry_task_ *task, int fixed_size)
{
    return ferry_make_context_(task->work, fixed_size, ferry_workers_() * FERRY_WARP_,
                               task->failure, NULL);
}

FERRY_FORCE_INLINE void ferry_stop_lane_(int cause, const char *file, int line, const char *text,
                                         ferry_index wanted, ferry_index given)
{
    const ferry_packet_ *packet = *(const ferry_packet_ **)ferry_packet_memory_();
    ferry_record_failure_(packet->failure, packet->work.kernel_id, cause, file, line, text, wanted,
                          given);
    ferry_leave_();
}

/* What headers call on the host. A GPU keeps no message, and has only standard output. */
#define ferry_stop_ ferry_stop_lane_
#define ferry_fail(status, ...) (status)
#define fputs(text, stream) printf("%s", text)
#define __assert_fail ferry_assertion_failed_

FERRY_RARE_ void ferry_assertion_failed_(const char *condition, const char *file, unsigned line,
                                         const char *function)
{
    char text[256] = "assertion failed: ";
    __builtin_strncat(text, condition, sizeof text - sizeof "assertion failed: ");
    ferry_stop_(FERRY_FAILED_AS_TOLD_, file, (int)line, text, 0, 0);
}

#endif
