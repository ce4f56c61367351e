/* What the lowerings for run-time compilers share. Such a lowering is the first text that the
 * compiler reads, in place of <ferry/kernel.h> and C's own headers. */
#ifndef FERRY_LOWERING_GPU_COMMON_H
#define FERRY_LOWERING_GPU_COMMON_H

#define FERRY_HOST_CODE 0
#define FERRY_AUTO 0
#define FERRY_UNUSED_
#define FERRY_FORCE_INLINE FERRY_INLINE_
#define FERRY_UNREACHABLE() __builtin_unreachable()
#define FERRY_DEVICE_COMPILER_
#define FERRY_UNROLL _Pragma("unroll")
#define FERRY_UNROLL_BY_(count) FERRY_PRAGMA_(unroll count)

#include <ferry/lowering/core/preprocessor.h>
#include <ferry/lowering/gpu/libc.h>

#include <ferry/lowering/core/launch.h>
#include <ferry/lowering/core/parameters.h>
#include <ferry/lowering/core/reducers.h>
#include <ferry/lowering/core/unchecked.h>
#include <ferry/lowering/gpu/math.h>
#include <ferry/lowering/gpu/versions.h>

/* As much of <ferry/status.h> as views need. A device keeps no message. */
typedef int ferry_status;
enum { FERRY_OK, FERRY_ERROR_ARGUMENT };
#define ferry_fail(status, ...) (status)

#define FERRY_FOR_GPUS
#define FERRY_DECLARE_KERNEL(...) struct ferry_declared_
// clang-format off
#define FERRY_KERNEL(...) \
    FERRY_IF_WANTED_(FERRY_FIRST_(__VA_ARGS__))(, FERRY_FIRST_(__VA_ARGS__), FERRY_AUTO, __VA_ARGS__)
#define FERRY_SIZED_KERNEL(name, ...)                                                              \
    FERRY_IF_WANTED_(name)(FERRY_BLOCK_SIZE_(FERRY_THREADS_FOR_(FERRY_FIRST_(__VA_ARGS__))), name, \
                           FERRY_FIRST_(__VA_ARGS__), name FERRY_EACH_(FERRY_AFTER_COMMA_, __VA_ARGS__))
// clang-format on

#define FERRY_ELEMENTS_(vector, element) (int)(sizeof(vector) / sizeof(element))

#define FERRY_SPLAT(vector, value)                                                            \
    FERRY_VALUE_AFTER_(ferry_splat_, vector ferry_splat_; ferry_splat_[0] = (value);          \
                       FERRY_UNROLL for (int ferry_e_ = 1;                                    \
                                         ferry_e_ < FERRY_ELEMENTS_(vector, ferry_splat_[0]); \
                                         ferry_e_++) ferry_splat_[ferry_e_] = ferry_splat_[0];)

#define FERRY_LOAD(vector, address) (*(FERRY_GLOBAL const vector *)(address))
#define FERRY_STORE(vector, address, value) ((void)(*(FERRY_GLOBAL vector *)(address) = (value)))
#define FERRY_LOAD_SCRATCH(vector, address) (*(FERRY_LOCAL const vector *)(address))
#define FERRY_STORE_SCRATCH(vector, address, value) \
    ((void)(*(FERRY_LOCAL vector *)(address) = (value)))

#endif
