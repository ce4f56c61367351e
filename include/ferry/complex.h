/* Complex numbers for kernels, laid out as C's `float _Complex` and `double _Complex`. */
#ifndef FERRY_COMPLEX_H
#define FERRY_COMPLEX_H

#include <ferry/kernel.h>

#define FERRY_DEFINE_COMPLEX_(name, real, magnitude, hypotenuse)                           \
    typedef struct name {                                                                  \
        real re, im;                                                                       \
    } name;                                                                                \
    FERRY_FUNCTION name name##_make(real re, real im)                                      \
    {                                                                                      \
        name z = {re, im};                                                                 \
        return z;                                                                          \
    }                                                                                      \
    FERRY_FUNCTION name name##_add(name a, name b)                                         \
    {                                                                                      \
        return name##_make(a.re + b.re, a.im + b.im);                                      \
    }                                                                                      \
    FERRY_FUNCTION name name##_sub(name a, name b)                                         \
    {                                                                                      \
        return name##_make(a.re - b.re, a.im - b.im);                                      \
    }                                                                                      \
    FERRY_FUNCTION name name##_mul(name a, name b)                                         \
    {                                                                                      \
        return name##_make(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);          \
    }                                                                                      \
    FERRY_FUNCTION name name##_scale(name z, real factor)                                  \
    {                                                                                      \
        return name##_make(z.re * factor, z.im * factor);                                  \
    }                                                                                      \
    FERRY_FUNCTION name name##_conj(name z)                                                \
    {                                                                                      \
        return name##_make(z.re, -z.im);                                                   \
    }                                                                                      \
    FERRY_FUNCTION real name##_norm(name z)                                                \
    {                                                                                      \
        return z.re * z.re + z.im * z.im;                                                  \
    }                                                                                      \
    FERRY_FUNCTION real name##_abs(name z)                                                 \
    {                                                                                      \
        return hypotenuse(z.re, z.im);                                                     \
    }                                                                                      \
    /* Scales the divisor first, so that its norm neither overflows nor vanishes. */       \
    FERRY_FUNCTION name name##_div(name a, name b)                                         \
    {                                                                                      \
        real size = magnitude(b.re) > magnitude(b.im) ? magnitude(b.re) : magnitude(b.im); \
        name unit = name##_make(b.re / size, b.im / size);                                 \
        name z = name##_mul(a, name##_scale(name##_conj(unit), 1 / name##_norm(unit)));    \
        return name##_make(z.re / size, z.im / size);                                      \
    }

FERRY_DEFINE_COMPLEX_(ferry_c32, float, fabsf, hypotf)
FERRY_DEFINE_COMPLEX_(ferry_c64, double, fabs, hypot)

/* Each part is added atomically, which is all that a sum needs. */
#define FERRY_ADD_BY_PARTS_(head, space, name)                                                \
    head(space name *at, name z)                                                              \
    {                                                                                         \
        return name##_make(ferry_atomic_add(&at->re, z.re), ferry_atomic_add(&at->im, z.im)); \
    }
FERRY_MORE_ATOMIC_ADDS_(FERRY_ADD_BY_PARTS_, ferry_c32)
FERRY_MORE_ATOMIC_ADDS_(FERRY_ADD_BY_PARTS_, ferry_c64)

// clang-format off
#undef FERRY_COMPLEX_CHOICES_
#define FERRY_COMPLEX_CHOICES_ \
    ferry_c32: ferry_atomic_add_ferry_c32_, ferry_c64: ferry_atomic_add_ferry_c64_,
// clang-format on

#endif
