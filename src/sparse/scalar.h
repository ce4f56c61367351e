/* Arithmetic for typed kernels. The kernel file first defines REAL, TYPED(name), and for a complex
 * type COMPLEX. */
#ifndef FERRY_SPARSE_SCALAR_H
#define FERRY_SPARSE_SCALAR_H

#include "sparse/kernel_terms.h"

#include <math.h>

typedef REAL real;

#ifdef COMPLEX
typedef COMPLEX scalar;

#define SCALAR_SUM(variable) FERRY_CUSTOM(scalar, variable, plus, zero())

FERRY_FORCE_INLINE scalar from_parts(real re, real im)
{
    scalar z = {re, im};
    return z;
}

FERRY_FORCE_INLINE scalar plus(scalar a, scalar b)
{
    return from_parts(a.re + b.re, a.im + b.im);
}

FERRY_FORCE_INLINE scalar times(scalar a, scalar b)
{
    return from_parts(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

FERRY_FORCE_INLINE bool is_zero(scalar z)
{
    return z.re == 0 && z.im == 0;
}

FERRY_FORCE_INLINE bool is_nan(scalar z)
{
    return isnan(z.re) || isnan(z.im);
}

/* For data that a product reads once. The address need only suit a `real`. */
FERRY_FORCE_INLINE scalar load_once(FERRY_GLOBAL const scalar *at)
{
    return from_parts(FERRY_LOAD_STREAMING(real, &at->re), FERRY_LOAD_STREAMING(real, &at->im));
}

/* For what one team hands to another of the same launch. */
FERRY_FORCE_INLINE void hand_over(FERRY_GLOBAL scalar *at, scalar z)
{
    ferry_atomic_store(&at->re, z.re);
    ferry_atomic_store(&at->im, z.im);
}

FERRY_FORCE_INLINE scalar load_handed_over(FERRY_GLOBAL scalar *at)
{
    return from_parts(ferry_atomic_load(&at->re), ferry_atomic_load(&at->im));
}
#else
typedef real scalar;

#define SCALAR_SUM(variable) FERRY_SUM(scalar, variable)

FERRY_FORCE_INLINE scalar from_parts(real re, real im)
{
    (void)im;
    return re;
}

FERRY_FORCE_INLINE scalar plus(scalar a, scalar b)
{
    return a + b;
}

FERRY_FORCE_INLINE scalar times(scalar a, scalar b)
{
    return a * b;
}

FERRY_FORCE_INLINE bool is_zero(scalar z)
{
    return z == 0;
}

FERRY_FORCE_INLINE bool is_nan(scalar z)
{
    return isnan(z);
}

FERRY_FORCE_INLINE scalar load_once(FERRY_GLOBAL const scalar *at)
{
    return FERRY_LOAD_STREAMING(scalar, at);
}

FERRY_FORCE_INLINE void hand_over(FERRY_GLOBAL scalar *at, scalar z)
{
    ferry_atomic_store(at, z);
}

FERRY_FORCE_INLINE scalar load_handed_over(FERRY_GLOBAL scalar *at)
{
    return ferry_atomic_load(at);
}
#endif

FERRY_FORCE_INLINE scalar zero(void)
{
    return from_parts(0, 0);
}

FERRY_FORCE_INLINE scalar narrowed(ferry_c64 z)
{
    return from_parts((real)z.re, (real)z.im);
}

/* *y = alpha sum + beta *y. With beta = 0, *y is not read. */
FERRY_FORCE_INLINE void update(FERRY_GLOBAL scalar *y, spmv_factors factors, scalar sum)
{
    scalar scaled = times(narrowed(factors.alpha), sum), beta = narrowed(factors.beta);
    *y = is_zero(beta) ? scaled : plus(scaled, times(beta, *y));
}

#endif
