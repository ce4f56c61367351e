/* Lowering for the hip backend. hipRTC reads this, and the kernel file after it, as C++. The
 * backend defines FERRY_WARP_ as the lanes of the target's wavefront. */
#ifndef FERRY_LOWERING_HIP_H
#define FERRY_LOWERING_HIP_H

/* Warnings are the host compiler's to give, and some of C's habits are errors by default. */
#pragma clang diagnostic ignored "-Weverything"
/* A plain static function serves the device too. */
#pragma clang force_cuda_host_device begin

/* hipRTC has made these `long long`, which they are not on the host. */
#define int64_t ferry_int64_
#define uint64_t ferry_uint64_
#define ptrdiff_t ferry_ptrdiff_
typedef long ptrdiff_t;

#include <ferry/lowering/gpu/c_as_cxx.h>

#define FERRY_APPROXIMATE_(name, x) FERRY_AMD_##name##_(x)
#define FERRY_AMD_sqrt_ __builtin_amdgcn_sqrtf
#define FERRY_AMD_rsqrt_ __builtin_amdgcn_rsqf
#define FERRY_AMD_exp2_ __builtin_exp2f
#define FERRY_AMD_log2_ __builtin_log2f
#define FERRY_AMD_sin_ __sinf
#define FERRY_AMD_cos_ __cosf
#include <ferry/lowering/gpu/quick.h>

FERRY_INLINE_ float ferry_quick_reciprocal(float x)
{
    return __builtin_amdgcn_rcpf(x);
}
FERRY_INLINE_ double ferry_quick_reciprocal(double x)
{
    return 1 / x;
}

/* Lanes. Those of a wavefront run in step, so only the compiler must be told where they meet. */

#ifdef __AMDGCN_WAVEFRONT_SIZE
static_assert(FERRY_WARP_ == __AMDGCN_WAVEFRONT_SIZE, "the target has another wavefront size");
#endif

/* threadIdx.x is a call, so what the compiler is told of one reading would not reach the next. */
#define FERRY_LANE_ ((int)__builtin_amdgcn_workitem_id_x())
#define FERRY_SYNC_SEGMENT_(width) ferry_sync_wavefront_()
#define FERRY_SHUFFLE_WORD_ ferry_shuffle_word_
#define FERRY_POPCOUNT_ __builtin_popcount
#define FERRY_AGREEING_ ferry_agreeing_
/* A lane cannot end alone: its wavefront goes with it. */
#define FERRY_LEAVE_() asm volatile("s_endpgm" : : : "memory")

FERRY_INLINE_ void ferry_sync_wavefront_()
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

/* ROCm 5's __shfl does not wrap the source around its segment. */
FERRY_INLINE_ uint32_t ferry_shuffle_word_(uint32_t word, int source, int width)
{
    int lane = (threadIdx.x & (FERRY_WARP_ - width)) | (source & (width - 1));
    return __builtin_amdgcn_ds_bpermute(4 * lane, word);
}

FERRY_INLINE_ uint32_t ferry_agreeing_(uint32_t word, uint32_t bit)
{
    const int row_start = threadIdx.x & (FERRY_WARP_ - FERRY_ROW_LANES_);
    const uint32_t with_bit = (uint32_t)(__ballot((word & bit) != 0) >> row_start);
    return word & bit ? with_bit : ~with_bit;
}

/* Memory */

/* Clang's own. A choice between two structs is one between their addresses, which would keep a
 * whole array of them out of the registers. */
#define FERRY_VECTOR(type, count) \
    type __attribute__((ext_vector_type(count), aligned((count) * sizeof(type) < 16 ? 8 : 16)))

typedef uint32_t ferry_four_words_ __attribute__((vector_size(16)));
#define FERRY_LOAD_ONCE_ __builtin_nontemporal_load
#define FERRY_STORE_ONCE_(at, value) __builtin_nontemporal_store(value, at)
#define FERRY_PREFETCH(address) ((void)(address))

/* The compiler moves local arrays into any scratch that seems unused, but a launch may ask for it.
 */
#define FERRY_RESERVE_SCRATCH_() asm volatile("" : : "v"(ferry_scratch_))

/* Has a tile's sums worked out here. The compiler would put that off until they are used, and keep
 * every factor meanwhile. */
#define FERRY_SETTLE_TILE_(name) FERRY_EACH_HELD_(name) asm volatile("" : "+v"(FERRY_HELD_(name)))

/* Tells the backend, which reads the machine code, that it has bounded the teams of this file. */
#ifdef FERRY_IS_ROOMY_
extern "C" __device__ const char ferry_is_roomy_ = 1;
#endif

#ifdef FERRY_WAIVES_BUDGET_
#undef FERRY_REGISTERS_
#endif
#ifdef FERRY_REGISTERS_
#define FERRY_REGISTER_BUDGET_ __attribute__((amdgpu_num_vgpr(FERRY_REGISTERS_)))
#endif

/* ROCm 5 lacks these for signed 64-bit numbers. */
#define atomicMin(at, value) \
    __hip_atomic_fetch_min(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)
#define atomicMax(at, value) \
    __hip_atomic_fetch_max(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)

#define FERRY_ADD_REAL_ ferry_add_real_
template <typename T> FERRY_INLINE_ T ferry_add_real_(T *at, T value);

#include <ferry/lowering/gpu/kernels.h>

/* Floating-point atomics. The backend lets the compiler use any instruction that the target has, so
 * the sums that one would get wrong must be kept from it here. */

/* Some processors drop an addition to pinned or managed memory without a word. The runtime gives a
 * launch that may reach there the form for aliased inputs. */
#if defined(FERRY_ADDS_NEED_DEVICE_MEMORY_) && defined(FERRY_INPUTS_MAY_ALIAS_)
#define FERRY_ADDER_REACHES_ALL_ false
#else
#define FERRY_ADDER_REACHES_ALL_ true
#endif

/* These flush subnormal floats. From 2^-100 up, a term is too large to be changed by one, or to
 * leave one. */
#if (defined(__gfx908__) || defined(__gfx90a__)) && !defined(FERRY_FAST_MATH_)
#define FERRY_ADDER_IS_EXACT_(term) (sizeof(term) > 4 || __builtin_fabsf(term) >= 0x1p-100F)
#else
#define FERRY_ADDER_IS_EXACT_(term) true
#endif

template <typename T> FERRY_INLINE_ T ferry_add_real_(T *at, T value)
{
    typedef __attribute__((address_space(3))) T *in_scratch;
    if (FERRY_ADDER_REACHES_ALL_ && FERRY_ADDER_IS_EXACT_(value))
        return __hip_atomic_fetch_add(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    if (__builtin_amdgcn_is_shared((const void *)at))
        return __hip_atomic_fetch_add((in_scratch)at, value, __ATOMIC_RELAXED,
                                      __HIP_MEMORY_SCOPE_WORKGROUP);
    T old = ferry_atomic_load(at), tried;
    do {
        tried = old;
        old = ferry_atomic_compare_exchange(at, tried, tried + value);
    } while (ferry_recast_<FERRY_BITS_>(old) != ferry_recast_<FERRY_BITS_>(tried));
    return old;
}

#endif
