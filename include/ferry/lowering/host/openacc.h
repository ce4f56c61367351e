/* Lowering for the openacc backend. A launch is one parallel loop, with a gang for each block and
 * an iteration for each of its threads. On the host that is one thread, which runs the team as
 * cpu.h says. On a GPU it is one for each lane. */
#ifndef FERRY_LOWERING_HOST_OPENACC_H
#define FERRY_LOWERING_HOST_OPENACC_H

#include <ferry/lowering/host/common.h>
#include <ferry/lowering/host/openacc_region.h>

#ifdef FERRY_NVPTX_
#include <ferry/lowering/gpu/nvptx.h>
#else
#include <ferry/lowering/host/cpu.h>

#define FERRY_OFFLOADS_ 0
#define FERRY_LOAD_FILE_() ((void)0)
#define FERRY_THREAD_(entry) static
#define FERRY_RUN_THREAD_(entry, packet, thread) \
    ((const ferry_packet_ *)(packet))->run_on_host(entry, packet, thread)
#endif

// clang-format off
#undef FERRY_DEFINE_ENTRY_
#define FERRY_DEFINE_ENTRY_(name, fixed_size, ...)                                              \
    FERRY_INLINE_ void FERRY_CAT_(name, _task_)(const ferry_task_ *ferry_task)                  \
    {                                                                                           \
        const char *ferry_next_ = (const char *)ferry_task->work + sizeof(ferry_packet_);       \
        FERRY_EACH_(FERRY_UNPACK_, __VA_ARGS__)                                                 \
        FERRY_REFUSE_UNLISTED_(name, __VA_ARGS__)                                               \
        FERRY_RUN_TASK_(fixed_size, __VA_ARGS__)                                                \
    }                                                                                           \
    FERRY_THREAD_(FERRY_CAT_(name, _task_))                                                     \
    void FERRY_CAT_(name, _thread_)(const void *ferry_packet, int ferry_thread)                 \
    {                                                                                           \
        FERRY_RUN_THREAD_(FERRY_CAT_(name, _task_), ferry_packet, ferry_thread);                \
    }                                                                                           \
    FERRY_DECLARE_ENTRY_(name, FERRY_PASS_)                                                     \
    void FERRY_ENTRY_(name, FERRY_PASS_)(const ferry_task_ *ferry_task)                         \
    {                                                                                           \
        const ferry_region_ *ferry_region = (const ferry_region_ *)ferry_task;                  \
        const char *ferry_packet = ferry_region->packet;                                        \
        const int ferry_threads = ferry_region->threads;                                        \
        FERRY_TRY_PACKED_VERSIONS_(name, __VA_ARGS__)                                           \
        FERRY_LOAD_FILE_();                                                                     \
        FERRY_PRAGMA_(acc parallel loop gang worker vector if(FERRY_OFFLOADS_)                  \
                      num_gangs(ferry_region->gangs) num_workers(ferry_region->workers)         \
                      vector_length(FERRY_VECTOR_LENGTH_) async(ferry_region->queue)            \
                      copyin(ferry_packet[0:ferry_region->packet_bytes]))                       \
        for (int ferry_thread = 0; ferry_thread < ferry_threads; ferry_thread++)                \
            FERRY_CAT_(name, _thread_)(ferry_packet, ferry_thread);                             \
    }

#ifdef FERRY_HAS_LISTS_
#define FERRY_TRY_PACKED_VERSIONS_(name, ...)                                                   \
    {                                                                                           \
        const char *ferry_next_ = ferry_packet + sizeof(ferry_packet_);                         \
        FERRY_EACH_(FERRY_UNPACK_, __VA_ARGS__)                                                 \
        FERRY_TRY_VERSIONS_(name, __VA_ARGS__)                                                  \
    }
#else
#define FERRY_TRY_PACKED_VERSIONS_ FERRY_NOTHING_
#endif

#undef FERRY_UNPACK_NEXT_
#define FERRY_UNPACK_NEXT_(kind, type, name)                                                    \
    const struct __attribute__((packed, aligned(FERRY_PACKET_ALIGNMENT_), may_alias)) {         \
        type whole_;                                                                            \
    } *FERRY_CAT_(name, _packed_) = (const void *)ferry_next_;                                  \
    type name = FERRY_CAT_(name, _packed_)->whole_;                                             \
    ferry_next_ += sizeof *FERRY_CAT_(name, _packed_);
// clang-format on

#endif
