/* Lowering for the opencl backend: OpenCL C 1.2, with the extensions of clang that every driver in
 * use is built on. The backend defines FERRY_VECTOR_BYTES, FERRY_EXCHANGE_BYTES_ and, where the
 * driver takes PTX, FERRY_NVIDIA_. */
#ifndef FERRY_LOWERING_OPENCL_H
#define FERRY_LOWERING_OPENCL_H

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

#define FERRY_GLOBAL __global
#define FERRY_LOCAL __local
#define FERRY_FUNCTION static inline
#define FERRY_INLINE_ static inline __attribute__((always_inline))
#define FERRY_OVERLOADED_ FERRY_INLINE_ __attribute__((overloadable))
#define FERRY_RARE_ static __attribute__((noinline))
#define FERRY_LITERAL_ __constant const char *
#define FERRY_CONSTANT static __constant
#define static_assert _Static_assert
#define ferry_quick_reciprocal(x) (1 / (x))

#include <ferry/lowering/gpu/common.h>
#ifdef FERRY_NVIDIA_
#include <ferry/lowering/gpu/quick_ptx.h>
#endif
#include <ferry/lowering/gpu/quick.h>

/* Lanes */

#define FERRY_LANE_ ((int)get_local_id(0))
#define FERRY_SYNC_() \
    (FERRY_IS_LONE_LANE_ ? (void)0 : barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE))
#define FERRY_EXCHANGE_(type) ((FERRY_LOCAL type *)ferry_context.exchange)

#ifdef FERRY_NVIDIA_
#define FERRY_WARP_ 32
#define FERRY_IS_LONE_LANE_ 0
#define FERRY_SYNC_SEGMENT_ ferry_sync_segment_
#define FERRY_SHUFFLE_WORD_ ferry_shuffle_word_
#define FERRY_NOTE_RANGE_() __asm__ volatile("// ferry-for")
#define FERRY_DRAWS_TICKETS_
#define FERRY_POPCOUNT_ popcount

#include <ferry/lowering/gpu/votes_ptx.h>

FERRY_INLINE_ uint32_t ferry_segment_mask_(int width)
{
    return width == FERRY_WARP_ ? ~0U
                                : ((1U << width) - 1) << (FERRY_LANE_ & (FERRY_WARP_ - width));
}

FERRY_INLINE_ void ferry_sync_segment_(int width)
{
    __asm__ volatile("bar.warp.sync %0;" : : "r"(ferry_segment_mask_(width)) : "memory");
}

FERRY_INLINE_ uint32_t ferry_shuffle_word_(uint32_t word, int source, int width)
{
    uint32_t result;
    __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, %3, %4;"
                     : "=r"(result)
                     : "r"(word), "r"(source), "r"((FERRY_WARP_ - width) << 8 | 31),
                       "r"(ferry_segment_mask_(width)));
    return result;
}

/* Here mem_fence orders only what the team sees. */
FERRY_INLINE_ void ferry_fence(void)
{
    __asm__ volatile("membar.gl;" : : : "memory");
}
#else
#define FERRY_WARP_ 1
/* A kernel sized to one lane needs no barriers, which slow PoCL down and can crash its compiler. */
#define FERRY_IS_LONE_LANE_ (__builtin_constant_p(FERRY_LANE_COUNT_) && FERRY_LANE_COUNT_ == 1)
#define FERRY_SYNC_SEGMENT_(width) ((void)0)
#ifdef POCL_DEVICE_ADDRESS_BITS
/* PoCL puts barriers into loops that it takes for uniform, and aborts if only some lanes run one.
 * So a lane's loop gets a bound that seems to depend on the lane. */
#define FERRY_LANE_BOUND_(end) ((end) + (FERRY_LANE_ >> 30))
#endif
#ifdef __AMDGCN__
/* Here too mem_fence orders only what the team sees. An agent is the whole device. */
#define ferry_fence() __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent")
#else
#define ferry_fence() mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif
#endif

#define FERRY_MIN_WARP_ FERRY_WARP_
#define FERRY_MAX_WARP_ FERRY_WARP_

/* Atomics: OpenCL 1.2 has atomic_* for 32 bits and atom_* for 64, and none for floating types. */

#define FERRY_ATOMIC_NATIVE_(space, type, name, native)                    \
    FERRY_OVERLOADED_ type ferry_atomic_##name(space type *at, type value) \
    {                                                                      \
        return native(at, value);                                          \
    }

#define FERRY_INTEGER_ATOMICS_(space, type, prefix)                                     \
    FERRY_ATOMIC_NATIVE_(space, type, exchange, prefix##_xchg)                          \
    FERRY_ATOMIC_NATIVE_(space, type, add, prefix##_add)                                \
    FERRY_ATOMIC_NATIVE_(space, type, min, prefix##_min)                                \
    FERRY_ATOMIC_NATIVE_(space, type, max, prefix##_max)                                \
    FERRY_ATOMIC_NATIVE_(space, type, and, prefix##_and)                                \
    FERRY_ATOMIC_NATIVE_(space, type, or, prefix##_or)                                  \
    FERRY_ATOMIC_NATIVE_(space, type, xor, prefix##_xor)                                \
    FERRY_OVERLOADED_ type ferry_atomic_compare_exchange(space type *at, type expected, \
                                                         type value)                    \
    {                                                                                   \
        return prefix##_cmpxchg(at, expected, value);                                   \
    }                                                                                   \
    FERRY_OVERLOADED_ type ferry_atomic_load(space const type *at)                      \
    {                                                                                   \
        return FERRY_ATOMIC_READ_(space, type, at);                                     \
    }                                                                                   \
    FERRY_OVERLOADED_ void ferry_atomic_store(space type *at, type value)               \
    {                                                                                   \
        prefix##_xchg(at, value);                                                       \
    }

#ifdef FERRY_NVIDIA_
#define FERRY_ATOMIC_READ_(space, type, at) (*(volatile space const type *)(at))
#else
#define FERRY_ATOMIC_READ_(space, type, at) ferry_atomic_add((space type *)(at), (type)0)
#endif

#define FERRY_ATOMIC_RETRY_(space, type, bits, name, changes, result)      \
    FERRY_OVERLOADED_ type ferry_atomic_##name(space type *at, type value) \
    {                                                                      \
        type old = ferry_atomic_load(at), tried;                           \
        do {                                                               \
            tried = old;                                                   \
            if (changes)                                                   \
                old = ferry_atomic_compare_exchange(at, tried, result);    \
        } while (as_##bits(old) != as_##bits(tried));                      \
        return old;                                                        \
    }

#define FERRY_FLOATING_ATOMICS_(space, type, bits)                                            \
    FERRY_OVERLOADED_ type ferry_atomic_load(space const type *at)                            \
    {                                                                                         \
        return as_##type(ferry_atomic_load((space const bits *)at));                          \
    }                                                                                         \
    FERRY_OVERLOADED_ void ferry_atomic_store(space type *at, type value)                     \
    {                                                                                         \
        ferry_atomic_store((space bits *)at, as_##bits(value));                               \
    }                                                                                         \
    FERRY_OVERLOADED_ type ferry_atomic_exchange(space type *at, type value)                  \
    {                                                                                         \
        return as_##type(ferry_atomic_exchange((space bits *)at, as_##bits(value)));          \
    }                                                                                         \
    FERRY_OVERLOADED_ type ferry_atomic_compare_exchange(space type *at, type expected,       \
                                                         type value)                          \
    {                                                                                         \
        return as_##type(ferry_atomic_compare_exchange((space bits *)at, as_##bits(expected), \
                                                       as_##bits(value)));                    \
    }                                                                                         \
    FERRY_ATOMIC_RETRY_(space, type, bits, add, true, old + value)                            \
    FERRY_ATOMIC_RETRY_(space, type, bits, min, value < old, value)                           \
    FERRY_ATOMIC_RETRY_(space, type, bits, max, value > old, value)

#define FERRY_ATOMICS_IN_(space)                \
    FERRY_INTEGER_ATOMICS_(space, int, atomic)  \
    FERRY_INTEGER_ATOMICS_(space, uint, atomic) \
    FERRY_INTEGER_ATOMICS_(space, long, atom)   \
    FERRY_INTEGER_ATOMICS_(space, ulong, atom)  \
    FERRY_FLOATING_ATOMICS_(space, float, uint) \
    FERRY_FLOATING_ATOMICS_(space, double, ulong)

FERRY_ATOMICS_IN_(__global)
FERRY_ATOMICS_IN_(__local)

#define FERRY_MORE_ATOMIC_ADDS_(define, type)                       \
    define(FERRY_OVERLOADED_ type ferry_atomic_add, __global, type) \
        define(FERRY_OVERLOADED_ type ferry_atomic_add, __local, type)

/* Vectors */

#define FERRY_VECTOR(type, count) \
    type __attribute__((ext_vector_type(count), aligned((count) * sizeof(type) < 16 ? 8 : 16)))

#define FERRY_LOAD_UNALIGNED(vector, address)                                                   \
    FERRY_VALUE_AFTER_(                                                                         \
        ferry_loaded_, __auto_type ferry_source_ = (address); vector ferry_loaded_;             \
        FERRY_UNROLL for (int ferry_e_ = 0; ferry_e_ < FERRY_ELEMENTS_(vector, *ferry_source_); \
                          ferry_e_++) ferry_loaded_[ferry_e_] = ferry_source_[ferry_e_];)
#define FERRY_STORE_UNALIGNED(vector, address, value)                                           \
    FERRY_STATEMENTS_(                                                                          \
        __auto_type ferry_target_ = (address); vector ferry_stored_ = (value);                  \
        FERRY_UNROLL for (int ferry_e_ = 0; ferry_e_ < FERRY_ELEMENTS_(vector, *ferry_target_); \
                          ferry_e_++) ferry_target_[ferry_e_] = ferry_stored_[ferry_e_];)
#define FERRY_LOAD_STREAMING FERRY_LOAD
#define FERRY_STORE_STREAMING FERRY_STORE
#define FERRY_PREFETCH(address) ferry_prefetch_(address)

FERRY_INLINE_ void ferry_prefetch_(FERRY_GLOBAL const void *address)
{
    prefetch((FERRY_GLOBAL const char *)address, 1);
}

/* Kernels. A pointer arrives as a buffer and an offset. */

#include <ferry/lowering/gpu/lanes.h>

#define FERRY_WHO_ FERRY_CONTEXT,
#define FERRY_ME_ ferry_context,

/* OpenCL itself has no way to end a lane. */
FERRY_INLINE_ void ferry_stop_(FERRY_CONTEXT, int cause, FERRY_LITERAL_ file, int line,
                               FERRY_LITERAL_ text, ferry_index wanted, ferry_index given)
{
    ferry_record_failure_(ferry_context.failure, ferry_context.kernel_id, cause, file, line, text,
                          wanted, given);
#ifdef FERRY_NVIDIA_
    __asm__ volatile("exit;" : : : "memory");
#endif
}

/* A view's extents, then its strides. */
typedef struct {
    ferry_index words[2 * FERRY_MAX_VIEW_RANK];
} ferry_view_words_;

/* Tells the backend, which reads NVIDIA's PTX, what each of an entry's parameters is. The first
 * five are Ferry's own. */
#ifdef FERRY_NVIDIA_
#define FERRY_LIST_PARAMETERS_(...) \
    __asm__ volatile("// parameters: -----" FERRY_EACH_(FERRY_LIST_PARAMETER_, __VA_ARGS__))
#define FERRY_LIST_PARAMETER_(tuple) FERRY_PARAMETER_(FERRY_LETTERS_, tuple)
#define FERRY_LETTERS_(kind, type, name) FERRY_SECOND_(kind##LETTERS_, "P-")
#define FERRY_VALUE_LETTERS_ ~, "-"
#define FERRY_INPUT_LETTERS_ ~, "I-"
#define FERRY_VIEW_LETTERS_ ~, "P--"
#else
#define FERRY_LIST_PARAMETERS_(...)
#endif

#define FERRY_BLOCK_SIZE_(lanes) __attribute__((reqd_work_group_size(lanes, 1, 1)))

#define FERRY_DEVICE_KERNEL_(block_size, name, fixed_size, ...)                                  \
    FERRY_DECLARE_BODY_(__VA_ARGS__);                                                            \
    __kernel block_size void FERRY_CAT_(name, _kernel)(                                          \
        const ferry_work_ ferry_work, FERRY_GLOBAL ferry_failure_ *ferry_failure,                \
        FERRY_GLOBAL char *ferry_partials, FERRY_LOCAL ulong2 *ferry_exchange,                   \
        FERRY_LOCAL ulong2 *ferry_scratch FERRY_RECEIVE_ALL_(name, __VA_ARGS__))                 \
    {                                                                                            \
        FERRY_LIST_PARAMETERS_(__VA_ARGS__);                                                     \
        FERRY_FIX_CONSTANTS_(__VA_ARGS__)                                                        \
        FERRY_CONTEXT = ferry_make_context_(&ferry_work, fixed_size, get_local_size(0),          \
                                            ferry_failure, ferry_exchange);                      \
        FERRY_RUN_BODY_(&ferry_work, get_group_id(0), (FERRY_LOCAL char *)ferry_scratch,         \
                        ferry_partials, (FERRY_EACH_(FERRY_FORWARD_, __VA_ARGS__)), __VA_ARGS__) \
    }                                                                                            \
    FERRY_DEFINE_BODY_(__VA_ARGS__)

/* NVIDIA's compiler needs restrict here too, to load an input through the read-only cache. */
#define FERRY_RECEIVE_ALL_(name, ...) \
    FERRY_EACH_(FERRY_CAT_(FERRY_PARAMETER_FORM_(name), RECEIVED_), __VA_ARGS__)
#define FERRY_DECLARE_PARAMETER_RECEIVED_(tuple) FERRY_PARAMETER_(FERRY_RECEIVE_BY_KIND_, tuple)
#define FERRY_RESTRICT_PARAMETER_RECEIVED_(tuple) FERRY_PARAMETER_(FERRY_RECEIVE_RESTRICT_, tuple)
#define FERRY_RECEIVE_BY_KIND_(kind, type, name) kind##RECEIVED_(type, name)
#define FERRY_RECEIVE_RESTRICT_(kind, type, name) \
    kind##RECEIVED_(type FERRY_SECOND_(kind##RESTRICT_, ), name)
#define FERRY_VALUE_RECEIVED_(type, name) , type name
#define FERRY_POINTER_RECEIVED_(type, name) , type name, long name##_offset_
#define FERRY_INPUT_RECEIVED_ FERRY_POINTER_RECEIVED_
#define FERRY_RESULT_RECEIVED_ FERRY_POINTER_RECEIVED_
#define FERRY_RESULTS_RECEIVED_ FERRY_POINTER_RECEIVED_
#define FERRY_VIEW_RECEIVED_(type, name) \
    FERRY_POINTER_RECEIVED_(FERRY_GLOBAL char *, name), ferry_view_words_ name##_words_

#define FERRY_FORWARD_(tuple) FERRY_PARAMETER_(FERRY_FORWARD_BY_KIND_, tuple)
#define FERRY_FORWARD_BY_KIND_(kind, type, name) , kind##FORWARDED_(type, name)
#define FERRY_VALUE_FORWARDED_(type, name) name
#define FERRY_POINTER_FORWARDED_(type, name) (type)((FERRY_GLOBAL char *)name + name##_offset_)
#define FERRY_INPUT_FORWARDED_ FERRY_POINTER_FORWARDED_
#define FERRY_RESULT_FORWARDED_ FERRY_POINTER_FORWARDED_
#define FERRY_RESULTS_FORWARDED_ FERRY_POINTER_FORWARDED_
// clang-format off
#define FERRY_VIEW_FORWARDED_(type, name)                                                 \
    FERRY_VALUE_AFTER_(ferry_view_,                                                       \
        type ferry_view_;                                                                 \
        const int ferry_rank_ = sizeof ferry_view_.extent / sizeof(ferry_index);          \
        ferry_view_.data = (FERRY_GLOBAL void *)(name + name##_offset_);                  \
        FERRY_UNROLL                                                                      \
        for (int ferry_d_ = 0; ferry_d_ < ferry_rank_; ferry_d_++) {                      \
            ferry_view_.extent[ferry_d_] = name##_words_.words[ferry_d_];                 \
            ferry_view_.stride[ferry_d_] = name##_words_.words[ferry_rank_ + ferry_d_];   \
        })
// clang-format on

/* Gives back to C the everyday names that OpenCL reserves, or that a driver renames by macro. */
#define constant ferry_constant_
#define global ferry_global_
#define half ferry_half_
#define kernel ferry_kernel_
#define local ferry_local_
#define private ferry_private_
#define read_only ferry_read_only_
#define write_only ferry_write_only_
#define read_write ferry_read_write_
#define generic ferry_generic_
#undef all
#undef any
#undef bitselect
#undef clamp
#undef cross
#undef degrees
#undef distance
#undef dot
#undef fract
#undef length
#undef mad
#undef max
#undef min
#undef mix
#undef normalize
#undef popcount
#undef prefetch
#undef radians
#undef rotate
#undef select
#undef shuffle
#undef sign
#undef smoothstep
#undef step
#undef upsample

#endif
