/* How the host's compiler finds the atomic function for a pointer's type. C++ overloads one name,
 * and C picks among several. */
#ifndef FERRY_LOWERING_HOST_ATOMIC_TYPES_H
#define FERRY_LOWERING_HOST_ATOMIC_TYPES_H

typedef long long ferry_llong_;
typedef unsigned long long ferry_ullong_;

// clang-format off
/* Calls define(head, address space, type) for each function that makes ferry_atomic_add take a type. */
#define FERRY_MORE_ATOMIC_ADDS_(define, type) \
    define(FERRY_FUNCTION type FERRY_ATOMIC_NAME_(add, type), , type)

#ifdef __cplusplus
#define FERRY_ATOMIC_NAME_(operation, type) ferry_atomic_##operation##_
#define FERRY_ATOMIC_FOR_(operation, at) FERRY_ATOMIC_NAME_(operation, ~)
#define ferry_atomic_add(at, value) ferry_atomic_add_(at, value)
#else
#define FERRY_ATOMIC_NAME_(operation, type) ferry_atomic_##operation##_##type##_
#define FERRY_ATOMIC_CHOICES_(operation)                          \
    int32_t:            ferry_atomic_##operation##_int32_t_,      \
    uint32_t:           ferry_atomic_##operation##_uint32_t_,     \
    int64_t:            ferry_atomic_##operation##_int64_t_,      \
    uint64_t:           ferry_atomic_##operation##_uint64_t_,     \
    long long:          ferry_atomic_##operation##_ferry_llong__, \
    unsigned long long: ferry_atomic_##operation##_ferry_ullong__, \
    float:              ferry_atomic_##operation##_float_,        \
    double:             ferry_atomic_##operation##_double_
#define FERRY_ATOMIC_FOR_(operation, at) _Generic(*(at), FERRY_ATOMIC_CHOICES_(operation))

/* <ferry/complex.h> adds its types. */
#define FERRY_COMPLEX_CHOICES_
#define ferry_atomic_add(at, value) \
    _Generic(*(at), FERRY_COMPLEX_CHOICES_ FERRY_ATOMIC_CHOICES_(add))(at, value)
#endif
// clang-format on

#endif
