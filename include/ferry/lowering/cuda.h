/* Lowering for the cuda backend. NVRTC reads this, and the kernel file after it, as C++. */
#ifndef FERRY_LOWERING_CUDA_H
#define FERRY_LOWERING_CUDA_H

#define FERRY_GLOBAL
#define FERRY_LOCAL
#define FERRY_FUNCTION static __device__ inline
#define FERRY_INLINE_ static __device__ __forceinline__
#define FERRY_RARE_ static __device__ __noinline__
#define FERRY_LITERAL_ const char *
#define FERRY_CONSTANT static __device__ const
#define FERRY_VECTOR_BYTES 16

#define restrict __restrict__
#define register
#define _Bool bool
#define _Alignas alignas
#define _Alignof alignof
#define _Static_assert static_assert
#define INFINITY ((float)1e300)
#define NAN (INFINITY * 0.0F)
#define HUGE_VALF INFINITY
#define HUGE_VAL ((double)INFINITY)
typedef long intptr_t;
typedef unsigned long uintptr_t;

#include <ferry/lowering/common/device.h>

#define isnormal(x) ferry_is_normal_(x)
FERRY_INLINE_ bool ferry_is_normal_(float x)
{
    return isfinite(x) && fabsf(x) >= FLT_MIN;
}
FERRY_INLINE_ bool ferry_is_normal_(double x)
{
    return isfinite(x) && fabs(x) >= DBL_MIN;
}

/* An exact division has a branch, which nothing in a recurrence can overlap. */
FERRY_INLINE_ float ferry_quick_reciprocal(float x)
{
    float inverse;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
    return inverse;
}
FERRY_INLINE_ double ferry_quick_reciprocal(double x)
{
    return 1 / x;
}

/* Lanes */

#define FERRY_WARP_ 32
#define FERRY_MIN_WARP_ 32
#define FERRY_MAX_WARP_ 32
#define FERRY_LANE_ ((int)threadIdx.x)
#define FERRY_SYNC_() __syncthreads()
#define FERRY_SYNC_SEGMENT_(width) __syncwarp(ferry_segment_mask_(width))
#define FERRY_SHUFFLE_WORD_(word, source, width) \
    __shfl_sync(ferry_segment_mask_(width), word, source, width)
#define FERRY_EXCHANGE_(type) ferry_exchange_of_<type>()

FERRY_INLINE_ uint32_t ferry_segment_mask_(int width)
{
    return width == FERRY_WARP_ ? ~0U
                                : ((1U << width) - 1) << (threadIdx.x & (FERRY_WARP_ - width));
}

template <typename T> FERRY_INLINE_ T *ferry_exchange_of_()
{
    __shared__ T values[FERRY_WARP_];
    return values;
}

/* Atomics. A value's type follows the pointer's, as it would in C. */

template <typename T> struct ferry_same_ {
    typedef T type;
};
template <int bytes> struct ferry_bits_ {
    typedef uint4 type;
};
template <> struct ferry_bits_<4> {
    typedef unsigned type;
};
template <> struct ferry_bits_<8> {
    typedef unsigned long long type;
};
#define FERRY_SAME_ typename ferry_same_<T>::type
#define FERRY_BITS_ typename ferry_bits_<sizeof(T)>::type

template <typename To, typename From> FERRY_INLINE_ To ferry_recast_(From from)
{
    union {
        From from;
        To to;
    } both = {from};
    return both.to;
}

template <typename T> FERRY_INLINE_ T ferry_atomic_load(const T *at)
{
    return *(const volatile T *)at;
}
template <typename T> FERRY_INLINE_ void ferry_atomic_store(T *at, FERRY_SAME_ value)
{
    *(volatile T *)at = value;
}

template <typename T>
FERRY_INLINE_ T ferry_atomic_compare_exchange(T *at, FERRY_SAME_ expected, FERRY_SAME_ value)
{
    return ferry_recast_<T>(atomicCAS((FERRY_BITS_ *)at, ferry_recast_<FERRY_BITS_>(expected),
                                      ferry_recast_<FERRY_BITS_>(value)));
}

#define FERRY_ATOMIC_ON_BITS_(name, native)                                                    \
    template <typename T> FERRY_INLINE_ T name(T *at, FERRY_SAME_ value)                       \
    {                                                                                          \
        return ferry_recast_<T>(native((FERRY_BITS_ *)at, ferry_recast_<FERRY_BITS_>(value))); \
    }
#define FERRY_ATOMIC_AS_(name, native, type, native_type)     \
    FERRY_INLINE_ type name(type *at, type value)             \
    {                                                         \
        return native((native_type *)at, (native_type)value); \
    }
#define FERRY_ATOMIC_EXTREME_(name, native, beats)               \
    FERRY_ATOMIC_AS_(name, native, int32_t, int)                 \
    FERRY_ATOMIC_AS_(name, native, uint32_t, unsigned)           \
    FERRY_ATOMIC_AS_(name, native, int64_t, long long)           \
    FERRY_ATOMIC_AS_(name, native, uint64_t, unsigned long long) \
    FERRY_ATOMIC_RETRY_(name, float, beats)                      \
    FERRY_ATOMIC_RETRY_(name, double, beats)
#define FERRY_ATOMIC_RETRY_(name, type, beats)                                            \
    FERRY_INLINE_ type name(type *at, type value)                                         \
    {                                                                                     \
        type old = ferry_atomic_load(at), tried;                                          \
        do {                                                                              \
            tried = old;                                                                  \
            if (value beats old)                                                          \
                old = ferry_atomic_compare_exchange(at, tried, value);                    \
        } while (ferry_recast_<long>((double)old) != ferry_recast_<long>((double)tried)); \
        return old;                                                                       \
    }

FERRY_ATOMIC_ON_BITS_(ferry_atomic_exchange, atomicExch)
FERRY_ATOMIC_ON_BITS_(ferry_atomic_and, atomicAnd)
FERRY_ATOMIC_ON_BITS_(ferry_atomic_or, atomicOr)
FERRY_ATOMIC_ON_BITS_(ferry_atomic_xor, atomicXor)
FERRY_ATOMIC_AS_(ferry_atomic_add, atomicAdd, int32_t, int)
FERRY_ATOMIC_AS_(ferry_atomic_add, atomicAdd, uint32_t, unsigned)
FERRY_ATOMIC_AS_(ferry_atomic_add, atomicAdd, int64_t, unsigned long long)
FERRY_ATOMIC_AS_(ferry_atomic_add, atomicAdd, uint64_t, unsigned long long)
FERRY_ATOMIC_AS_(ferry_atomic_add, atomicAdd, float, float)
FERRY_ATOMIC_AS_(ferry_atomic_add, atomicAdd, double, double)
FERRY_ATOMIC_EXTREME_(ferry_atomic_min, atomicMin, <)
FERRY_ATOMIC_EXTREME_(ferry_atomic_max, atomicMax, >)

#define ferry_fence() __threadfence()

/* Vectors */

#define FERRY_EACH_ELEMENT_(statement) \
    FERRY_UNROLL                       \
    for (int e = 0; e < count; e++)    \
    statement
#define FERRY_VECTOR_OPERATOR_(op)                                                     \
    friend __device__ ferry_vector_ &operator op##=(ferry_vector_ &a, ferry_vector_ b) \
    {                                                                                  \
        FERRY_EACH_ELEMENT_(a[e] op## = b[e]);                                         \
        return a;                                                                      \
    }                                                                                  \
    friend __device__ ferry_vector_ &operator op##=(ferry_vector_ &a, T b)             \
    {                                                                                  \
        FERRY_EACH_ELEMENT_(a[e] op## = b);                                            \
        return a;                                                                      \
    }                                                                                  \
    friend __device__ ferry_vector_ operator op(ferry_vector_ a, ferry_vector_ b)      \
    {                                                                                  \
        return a op## = b;                                                             \
    }                                                                                  \
    friend __device__ ferry_vector_ operator op(ferry_vector_ a, T b)                  \
    {                                                                                  \
        return a op## = b;                                                             \
    }                                                                                  \
    friend __device__ ferry_vector_ operator op(T a, ferry_vector_ b)                  \
    {                                                                                  \
        FERRY_EACH_ELEMENT_(b[e] = a op b[e]);                                         \
        return b;                                                                      \
    }

template <typename T, int count> struct alignas(count * sizeof(T) < 16 ? 8 : 16) ferry_vector_ {
    T elements[count];
    __device__ T &operator[](ferry_index e)
    {
        return elements[e];
    }
    __device__ T operator[](ferry_index e) const
    {
        return elements[e];
    }
    friend __device__ ferry_vector_ operator-(ferry_vector_ a)
    {
        FERRY_EACH_ELEMENT_(a[e] = -a[e]);
        return a;
    }
    FERRY_VECTOR_OPERATOR_(+)
    FERRY_VECTOR_OPERATOR_(-)
    FERRY_VECTOR_OPERATOR_(*)
    FERRY_VECTOR_OPERATOR_(/)
};

/* A value as the pieces that one instruction moves. */
template <typename T, typename Piece> union ferry_pieces_ {
    enum { count = sizeof(T) / sizeof(Piece) };
    T whole;
    Piece pieces[count];
};

#define FERRY_TRANSFER_(name, piece_type, load, store)                                       \
    template <typename T, typename E> FERRY_INLINE_ T ferry_load_##name##_(const E *address) \
    {                                                                                        \
        typedef piece_type piece;                                                            \
        const piece *at = (const piece *)address;                                            \
        ferry_pieces_<T, piece> value;                                                       \
        const int count = value.count;                                                       \
        FERRY_EACH_ELEMENT_(value.pieces[e] = load);                                         \
        return value.whole;                                                                  \
    }                                                                                        \
    template <typename T, typename E>                                                        \
    FERRY_INLINE_ void ferry_store_##name##_(E *address, T whole)                            \
    {                                                                                        \
        typedef piece_type piece;                                                            \
        piece *at = (piece *)address;                                                        \
        ferry_pieces_<T, piece> value = {whole};                                             \
        const int count = value.count;                                                       \
        FERRY_EACH_ELEMENT_(store);                                                          \
    }

FERRY_TRANSFER_(unaligned, E, at[e], at[e] = value.pieces[e])
FERRY_TRANSFER_(streaming, FERRY_BITS_, __ldcs(at + e), __stcs(at + e, value.pieces[e]))

#define FERRY_VECTOR(type, count) ferry_vector_<type, (count)>
#define FERRY_LOAD_UNALIGNED(vector, address) ferry_load_unaligned_<vector>(address)
#define FERRY_STORE_UNALIGNED(vector, address, value) ferry_store_unaligned_<vector>(address, value)
#define FERRY_LOAD_STREAMING(vector, address) ferry_load_streaming_<vector>(address)
#define FERRY_STORE_STREAMING(vector, address, value) ferry_store_streaming_<vector>(address, value)
#define FERRY_PREFETCH(address) ferry_prefetch_(address)

FERRY_INLINE_ void ferry_prefetch_(const void *address)
{
    asm volatile("prefetch.L2 [%0];" : : "l"(address));
}

#if __CUDA_ARCH__ >= 800
#define FERRY_COPY_ASYNC(vector, to, from) ferry_copy_async_<sizeof(vector)>(to, from)
#define FERRY_AWAIT_COPIES() (ferry_await_own_copies_(), FERRY_BARRIER())

template <int bytes> FERRY_INLINE_ void ferry_copy_async_(void *to, const void *from)
{
    uint32_t target = (uint32_t)__cvta_generic_to_shared(to);
    size_t source = __cvta_generic_to_global(from);
    if (bytes < 16)
        asm volatile("cp.async.ca.shared.global [%0], [%1], %2;"
                     :
                     : "r"(target), "l"(source), "n"(bytes)
                     : "memory");
    FERRY_UNROLL
    for (int done = 0; done + 16 <= bytes; done += 16)
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;"
                     :
                     : "r"(target + done), "l"(source + done)
                     : "memory");
}

FERRY_INLINE_ void ferry_await_own_copies_()
{
    asm volatile("cp.async.wait_all;" : : : "memory");
}

#include <ferry/lowering/common/tensor_cores.h>
#endif

/* Kernels */

#include <ferry/lowering/common/lanes.h>

// clang-format off
extern __shared__ __align__(FERRY_SCRATCH_ALIGNMENT_) char ferry_scratch_[];
// clang-format on

/* Any function can fail without a context. Headers that fail set FERRY_CAN_STOP_. */
#define FERRY_CAN_STOP_ 0
static __shared__ ferry_failure_ *ferry_block_failure_;
static __shared__ uint64_t ferry_block_culprit_;
#define FERRY_WHO_
#define FERRY_ME_

/* A trap would cost the program its context. Barriers do not wait for lanes that have exited. */
FERRY_INLINE_ void ferry_stop_(int cause, const char *file, int line, const char *text,
                               ferry_index wanted, ferry_index given)
{
    ferry_record_failure_(ferry_block_failure_, ferry_block_culprit_, cause, file, line, text,
                          wanted, given);
    asm volatile("exit;" : : : "memory");
}

#define FERRY_BLOCK_SIZE_(lanes) __launch_bounds__(lanes)

#define FERRY_DEVICE_KERNEL_(block_size, name, fixed_size, ...)                         \
    FERRY_BODY_HEAD_(__VA_ARGS__);                                                      \
    extern "C" __global__ void block_size FERRY_CAT_(name, _kernel)(                    \
        const ferry_work_ ferry_work, ferry_failure_ *ferry_failure,                    \
        char *ferry_partials FERRY_PARAMETERS_(__VA_ARGS__))                            \
    {                                                                                   \
        struct ferry_frame_ ferry_frame_ = {&ferry_work, blockIdx.x, ferry_scratch_,    \
                                            ferry_partials, 0};                         \
        if (FERRY_CAN_STOP_) {                                                          \
            if (threadIdx.x == 0) {                                                     \
                ferry_block_failure_ = ferry_failure;                                   \
                ferry_block_culprit_ = ferry_work.culprit;                              \
            }                                                                           \
            __syncthreads();                                                            \
        }                                                                               \
        if (fixed_size)                                                                 \
            __builtin_assume(threadIdx.x < FERRY_WHOLE_WARPS_(fixed_size));             \
        FERRY_BODY_(name)                                                               \
        (ferry_make_context_(&ferry_work, fixed_size, blockDim.x, ferry_failure, NULL), \
         ferry_frame_ FERRY_ARGUMENTS_(__VA_ARGS__));                                   \
    }                                                                                   \
    FERRY_BODY_HEAD_(__VA_ARGS__)

#endif
