/* The part of openacc.h for NVIDIA's GPUs. Each vector lane of each worker is a lane of the team.
 *
 * OpenACC has no barrier and no shuffle, and gcc gives each lane of a vector loop its own copy of
 * the arrays around it. So one loop spans the whole kernel, and lanes meet through PTX. gcc may
 * copy such an instruction into both arms of a branch, which the forms of sm_70 and later allow. */
#ifndef FERRY_LOWERING_NVPTX_H
#define FERRY_LOWERING_NVPTX_H

#include <ferry/lowering/common/host_atomics.h>
#include <ferry/lowering/common/unchecked.h>

#include <stdio.h>

#define FERRY_OFFLOADS_ 1
/* OpenMP's directive takes along all that `entry` uses, where OpenACC's would have to be on each.
 * Inlined into the region, a kernel's variables would be copied from lane to lane. */
#define FERRY_THREAD_(entry)                 \
    FERRY_PRAGMA_(omp declare target(entry)) \
    _Pragma("acc routine seq") __attribute__((noipa, flatten)) static
#define FERRY_UNROLL_BY_(count) FERRY_PRAGMA_(GCC unroll count)
#undef FERRY_FOR_GPUS
#define FERRY_FOR_GPUS
#undef FERRY_RARE_
#define FERRY_RARE_ __attribute__((noinline, cold)) static

/* Each function is also compiled for the host, which never calls it. */
#define FERRY_PTX_(...)                                    \
    if (__builtin_acc_on_device(FERRY_ACC_DEVICE_NVIDIA_)) \
    __asm__ __VA_ARGS__

/* Lanes */

#define FERRY_SPECIAL_REGISTER_(name, ptx)                    \
    FERRY_FORCE_INLINE int name(void)                         \
    {                                                         \
        int value = 0;                                        \
        FERRY_PTX_(("mov.u32 %0, %%" ptx ";" : "=r"(value))); \
        if (value < 0)                                        \
            __builtin_unreachable();                          \
        return value;                                         \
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

/* Atomics and vectors are C's, but for these. */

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
#define FERRY_UNALIGNED_(vector, qualifier, address)                         \
    ((qualifier struct __attribute__((packed, aligned(__alignof__(*(address))), may_alias)) {      \
        vector whole_;                                                       \
    } *)(qualifier void *)(address))->whole_
// clang-format on

/* gcc would move an aligned vector a number at a time, and through the stack. These move 16 bytes
 * of `value` from its element `e` on. A vector too short for that stands in as one that is never
 * used. */
// clang-format off
#define FERRY_WIDE_(vector)                                                                   \
    __typeof__(__builtin_choose_expr(sizeof(vector) >= 16, (vector){0}, (FERRY_VECTOR(int, 4)){0}))
#define FERRY_EACH_PIECE_(value, address, move)                                               \
    FERRY_UNROLL                                                                              \
    for (size_t ferry_e_ = 0; ferry_e_ < sizeof value / sizeof value[0];                      \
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
#define FERRY_LOAD(vector, address)                                                           \
    __builtin_choose_expr(sizeof(vector) < 16, FERRY_LOAD_UNALIGNED(vector, address),         \
        FERRY_VALUE_AFTER_(ferry_loaded_,                                                     \
            const void *ferry_source_ = (address);                                            \
            FERRY_WIDE_(vector) ferry_loaded_ = {0};                                          \
            FERRY_EACH_PIECE_(ferry_loaded_, ferry_source_, FERRY_LOAD_PIECE_)))
#define FERRY_STORE(vector, address, value)                                                   \
    FERRY_STATEMENTS_(                                                                        \
        vector ferry_stored_ = (value);                                                       \
        __auto_type ferry_target_ = (address);                                                \
        FERRY_WIDE_(vector) ferry_wide_ =                                                     \
            __builtin_choose_expr(sizeof(vector) < 16, (FERRY_WIDE_(vector)){0}, ferry_stored_); \
        if (sizeof(vector) < 16)                                                              \
            FERRY_STORE_UNALIGNED(vector, ferry_target_, ferry_stored_);                      \
        else                                                                                  \
            FERRY_EACH_PIECE_(ferry_wide_, ferry_target_, FERRY_STORE_PIECE_))
// clang-format on
#define FERRY_LOAD_SCRATCH FERRY_LOAD
#define FERRY_STORE_SCRATCH FERRY_STORE
#define FERRY_LOAD_STREAMING FERRY_LOAD
#define FERRY_STORE_STREAMING FERRY_STORE

/* Kernels */

#include <ferry/lowering/common/lanes.h>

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

FERRY_INLINE_ struct ferry_context_ ferry_enter_(const ferry_task_ *task, int fixed_size)
{
    return ferry_make_context_(task->work, fixed_size, ferry_workers_() * FERRY_WARP_,
                               task->failure, NULL);
}

FERRY_FORCE_INLINE void ferry_stop_lane_(int cause, const char *file, int line, const char *text,
                                         ferry_index wanted, ferry_index given)
{
    const ferry_packet_ *packet = *(const ferry_packet_ **)ferry_packet_memory_();
    ferry_record_failure_(packet->failure, packet->work.culprit, cause, file, line, text, wanted,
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

/* libgomp compiles the PTX of every file that it knows when it starts a device. So a file makes
 * itself known at its first launch: ferry-cc sends the calls of gcc's constructor and destructor
 * here, and the backend makes one launch at a time. */

typedef void ferry_registrar_(unsigned version, const void *table, int type, const void *image);
ferry_registrar_ __real_GOMP_offload_register_ver, __real_GOMP_offload_unregister_ver;

static struct {
    unsigned version;
    int type;
    const void *table, *image;
    bool is_known;
} ferry_file_;

void __wrap_GOMP_offload_register_ver(unsigned version, const void *table, int type,
                                      const void *image)
{
    ferry_file_.version = version;
    ferry_file_.table = table;
    ferry_file_.type = type;
    ferry_file_.image = image;
}

void __wrap_GOMP_offload_unregister_ver(unsigned version, const void *table, int type,
                                        const void *image)
{
    if (ferry_file_.is_known)
        __real_GOMP_offload_unregister_ver(version, table, type, image);
}

#define FERRY_LOAD_FILE_ ferry_load_file_
FERRY_INLINE_ void ferry_load_file_(void)
{
    if (!ferry_file_.is_known)
        __real_GOMP_offload_register_ver(ferry_file_.version, ferry_file_.table, ferry_file_.type,
                                         ferry_file_.image);
    ferry_file_.is_known = true;
}

#endif
