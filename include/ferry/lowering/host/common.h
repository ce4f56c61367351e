/* What every pass of the host's compiler over a kernel file shares: C's headers, vectors and
 * the kernel's entry point. */
#ifndef FERRY_LOWERING_HOST_COMMON_H
#define FERRY_LOWERING_HOST_COMMON_H

#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#define FERRY_GLOBAL
#define FERRY_LOCAL
#define FERRY_UNUSED_ __attribute__((unused))
#define FERRY_FUNCTION FERRY_UNUSED_ static inline
#define FERRY_INLINE_ FERRY_FUNCTION
#define FERRY_FORCE_INLINE __attribute__((always_inline)) FERRY_FUNCTION
#define FERRY_RARE_ FERRY_FUNCTION
#define FERRY_LITERAL_ const char *
#define FERRY_UNREACHABLE() __builtin_unreachable()
#define ferry_quick_reciprocal(x) (1 / (x))
#define FERRY_CONSTANT FERRY_UNUSED_ static const
#ifdef __clang__
/* A loop that cannot be vectorised or unrolled is no mistake. */
#pragma clang diagnostic ignored "-Wpass-failed"
#define FERRY_UNROLL _Pragma("unroll")
#elif defined(__NVCC__)
#define FERRY_UNROLL /* nvcc knows neither compiler's pragma in host code */
#else
#define FERRY_UNROLL _Pragma("GCC unroll 64")
#endif

#include <ferry/lowering/core/description.h>
#include <ferry/lowering/core/parameters.h>
#include <ferry/lowering/core/reducers.h>
#include <ferry/lowering/host/fast_math.h>
#include <ferry/lowering/host/quick.h>
#include <ferry/lowering/host/vectors.h>

#ifdef FERRY_CHECK_PASS_
#define FERRY_FOR_GPUS
#elif defined(__clang__)
#define FERRY_FOR_GPUS __attribute__((optnone))
#else
#define FERRY_FOR_GPUS __attribute__((optimize("O0")))
#endif

/* What a function needs, to stop a kernel: a parameter and its argument, each with its comma. */
#define FERRY_WHO_
#define FERRY_ME_

/* C forbids these, but older compilers only warn, and a launch's argument must not slip through. */
#if !defined(__cplusplus) && !defined(FERRY_ALLOW_POINTER_MISMATCH)
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wint-conversion"
#ifndef __clang__
#pragma GCC diagnostic error "-Wdiscarded-qualifiers"
#endif
#endif

/* Only the first pass, for the baseline instruction set, has the launch functions. */
#ifdef FERRY_PASS_
#define FERRY_HOST_CODE 0
#define FERRY_HOST_PART_ FERRY_NOTHING_
#else
#define FERRY_PASS_ _baseline
#define FERRY_HOST_CODE 1
#define FERRY_HOST_PART_ FERRY_DEFINE_LAUNCHER_
#endif

#define FERRY_KERNEL(...) FERRY_HOST_KERNEL_(FERRY_FIRST_(__VA_ARGS__), FERRY_AUTO, __VA_ARGS__)
#define FERRY_SIZED_KERNEL(name, ...)                   \
    FERRY_HOST_KERNEL_(name, FERRY_FIRST_(__VA_ARGS__), \
                       name FERRY_EACH_(FERRY_AFTER_COMMA_, __VA_ARGS__))

// clang-format off
#define FERRY_HOST_KERNEL_(name, fixed_size, ...)                                          \
    FERRY_BODY_HEAD_(__VA_ARGS__);                                                         \
    FERRY_EACH_BY_MARK_(FERRY_ANNOUNCE_, __VA_ARGS__)                                      \
    FERRY_NUMBER_COMBINATIONS_(name, __VA_ARGS__)                                          \
    FERRY_DECLARE_VERSIONS_(name)                                                          \
    FERRY_ENTRY_DEFINER_(name)(name, fixed_size, __VA_ARGS__)                              \
    FERRY_HOST_PART_(name, fixed_size, __VA_ARGS__)                                        \
    FERRY_BODY_DEFINER_(name)(__VA_ARGS__)

#define FERRY_DEFINE_ENTRY_(name, fixed_size, ...)                                         \
    FERRY_DEFINE_UNALIASED_(name, fixed_size, __VA_ARGS__)                                 \
    FERRY_DECLARE_ENTRY_(name, FERRY_PASS_)                                                \
    FERRY_DECLARE_NARROW_(name, __VA_ARGS__)                                               \
    void FERRY_ENTRY_(name, FERRY_PASS_)(const ferry_task_ *ferry_task)                    \
    {                                                                                      \
        FERRY_UNPACK_ALL_(__VA_ARGS__)                                                     \
        FERRY_TRY_VERSIONS_(name, __VA_ARGS__)                                             \
        FERRY_REFUSE_UNLISTED_(name, __VA_ARGS__)                                          \
        FERRY_TRY_NARROW_(name)                                                            \
        FERRY_TRY_UNALIASED_(name, __VA_ARGS__)                                            \
        FERRY_RUN_TASK_(fixed_size, __VA_ARGS__)                                           \
    }

/* ferry-cc looks for these strings in the preprocessed file. */
#define FERRY_ANNOUNCE_OTHER_(kernel, tuple)
#define FERRY_ANNOUNCE_MARKED_(kernel, type, name)
#define FERRY_ANNOUNCE_LISTED_(kernel, type, name, is_tunable, ...)                        \
    FERRY_STATIC_ASSERT_(1, FERRY_TEXT_(ferry_list_of_ kernel FERRY_COUNT_(__VA_ARGS__) is_tunable));

/* The backend supplies ferry_enter_, which gives the context of one of a block's threads. */
#define FERRY_RUN_TASK_(fixed_size, ...)                                                   \
    FERRY_BEFORE_TASK_(__VA_ARGS__)                                                        \
    FERRY_CONTEXT = ferry_enter_(ferry_task, fixed_size);                                  \
    FERRY_RUN_BODY_(ferry_task->work, ferry_task->block, ferry_task->scratch,              \
                    ferry_task->partials, (FERRY_BODY_ARGUMENTS_(__VA_ARGS__)), __VA_ARGS__)

/* A second copy of the body, whose inputs are restrict, for the launches that allow it. A kernel
 * without both inputs and outputs has nothing to gain, and x86 without AVX2 is too rare to be worth
 * the compiler's time. */
#if defined(__OPTIMIZE__) && !defined(FERRY_HEADER_ONLY) && (defined(__AVX2__) || !defined(__x86_64__))
#define FERRY_COPIES_BODY_
#define FERRY_DEFINE_UNALIASED_(name, fixed_size, ...)                                     \
    __attribute__((flatten, noinline, unused)) static void FERRY_UNALIASED_(name)(         \
        const ferry_task_ *ferry_task FERRY_RESTRICT_PARAMETERS_(__VA_ARGS__))             \
    {                                                                                      \
        FERRY_RUN_TASK_(fixed_size, __VA_ARGS__)                                           \
    }
/* Without tests for overlap, an old clang cannot even tell inputs from accumulators. */
#if defined(__clang__) && __clang_major__ < 19
#define FERRY_NEEDS_RESTRICT_(...) 1
#else
#define FERRY_NEEDS_RESTRICT_(...) (FERRY_COUNT_OF_(OUTPUTS_, __VA_ARGS__) > 0)
#endif
#define FERRY_TRY_UNALIASED_(name, ...)                                                    \
    if (FERRY_COUNT_OF_(INPUTS_, __VA_ARGS__) > 0 && FERRY_NEEDS_RESTRICT_(__VA_ARGS__) &&  \
        ferry_task->work->inputs_are_unaliased) {                                          \
        FERRY_UNALIASED_(name)(ferry_task FERRY_ARGUMENTS_(__VA_ARGS__));                  \
        return;                                                                            \
    }
#else
#define FERRY_DEFINE_UNALIASED_ FERRY_NOTHING_
#define FERRY_TRY_UNALIASED_ FERRY_NOTHING_
#endif
// clang-format on

#define FERRY_UNALIASED_(name) FERRY_ENTRY_(name, FERRY_CAT_(FERRY_PASS_, _unaliased))

/* narrow.h redefines these. */
#define FERRY_DECLARE_NARROW_ FERRY_NOTHING_
#define FERRY_TRY_NARROW_ FERRY_NOTHING_
#define FERRY_BEFORE_TASK_ FERRY_NOTHING_
#define FERRY_BODY_ARGUMENTS_ FERRY_ARGUMENTS_

#define FERRY_UNPACK_ALL_(...)                                      \
    FERRY_UNUSED_ void *const *ferry_next_ = ferry_task->arguments; \
    FERRY_EACH_(FERRY_UNPACK_, __VA_ARGS__)
#define FERRY_UNPACK_(tuple) FERRY_PARAMETER_(FERRY_UNPACK_NEXT_, tuple)
#define FERRY_UNPACK_NEXT_(kind, type, name) type name = *(type *)*ferry_next_++;

/* The headers below redefine these. */
#define FERRY_NUMBER_COMBINATIONS_ FERRY_NOTHING_
#define FERRY_DECLARE_VERSIONS_ FERRY_NOTHING_
#define FERRY_TRY_VERSIONS_ FERRY_NOTHING_
#define FERRY_REFUSE_UNLISTED_ FERRY_NOTHING_
#define FERRY_ENTRY_DEFINER_(name) FERRY_DEFINE_ENTRY_
#define FERRY_BODY_DEFINER_(name) FERRY_BODY_HEAD_

#ifdef FERRY_HAS_LISTS_
#include <ferry/lowering/host/listed.h>
#elif FERRY_HOST_CODE && !defined(FERRY_SOURCE_) && defined(__OPTIMIZE__)
#include <ferry/lowering/host/inlined_tunables.h>
#endif

#endif
