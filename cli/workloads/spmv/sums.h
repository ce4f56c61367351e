/* The plain arithmetic that products are checked against, for the host's loops and for the checking
 * kernels. It is in doubles for every type, and has nothing in common with the strategies. */
#ifndef CLI_WORKLOADS_SPMV_SUMS_H
#define CLI_WORKLOADS_SPMV_SUMS_H

#include <ferry/complex.h>

#include <float.h>
#include <math.h>

/* Sums count in this unit, so that none overflows where a device's might not. */
#define SUM_UNIT 4294967296.0

/* The terms a x that make up one element of y. */
typedef struct {
    double re, im;
    double size; /* the sum of their magnitudes, where a and x are finite */
    double terms;
} spmv_sum;

typedef struct {
    ferry_c64 alpha, beta;
    int32_t is_single, is_complex, is_conjugated;
} spmv_rules;

/* How x or y is stored: element i of vector k is at i * down + k * across. */
typedef struct {
    ferry_index down, across;
} spmv_steps;

FERRY_FORCE_INLINE ferry_index place_in_block(spmv_steps steps, ferry_index i, ferry_index vector)
{
    return i * steps.down + vector * steps.across;
}

/* An array of any of the four types, as two pointers to its reals. The rules say which is read. */
#define NUMBERS_IN(name) (FERRY_IN(float), name##_singles), (FERRY_IN(double), name##_doubles)
#define NUMBERS_OUT(name) (FERRY_OUT(float), name##_singles), (FERRY_OUT(double), name##_doubles)
#define NUMBERS(name) name##_singles, name##_doubles

FERRY_FORCE_INLINE ferry_c64 number_at(spmv_rules rules, FERRY_GLOBAL const float *singles,
                                       FERRY_GLOBAL const double *doubles, ferry_index i)
{
    if (!rules.is_complex)
        return ferry_c64_make(rules.is_single ? singles[i] : doubles[i], 0);
    return rules.is_single ? ferry_c64_make(singles[2 * i], singles[2 * i + 1])
                           : ferry_c64_make(doubles[2 * i], doubles[2 * i + 1]);
}

FERRY_FORCE_INLINE void set_number(spmv_rules rules, FERRY_GLOBAL float *singles,
                                   FERRY_GLOBAL double *doubles, ferry_index i, ferry_c64 z)
{
    ferry_index parts = rules.is_complex ? 2 : 1;
    for (ferry_index part = 0; part < parts; part++) {
        if (rules.is_single)
            singles[parts * i + part] = (float)(part ? z.im : z.re);
        else
            doubles[parts * i + part] = part ? z.im : z.re;
    }
}

FERRY_FORCE_INLINE bool is_finite_number(ferry_c64 z)
{
    return isfinite(z.re) && isfinite(z.im);
}

FERRY_FORCE_INLINE bool reads_y(spmv_rules rules)
{
    return rules.beta.re != 0 || rules.beta.im != 0;
}

/* In an order that neither overflows nor underflows early. */
FERRY_FORCE_INLINE double product_in_units(double a, double x)
{
    return fabs(a) >= 1 ? a / SUM_UNIT * x : a * x / SUM_UNIT;
}

FERRY_FORCE_INLINE spmv_sum term_of(spmv_rules rules, ferry_c64 a, ferry_c64 x)
{
    spmv_sum term = {product_in_units(a.re, x.re), 0, 0, 1};
    term.size = fabs(term.re);
    if (rules.is_complex) {
        double both = product_in_units(a.im, x.im), first = product_in_units(a.im, x.re);
        double second = product_in_units(a.re, x.im);
        term.re -= both;
        term.im = first + second;
        term.size += fabs(both) + fabs(first) + fabs(second);
    }
    if (!is_finite_number(a) || !is_finite_number(x))
        term.size = 0;
    return term;
}

FERRY_FORCE_INLINE spmv_sum term_of_entry(spmv_rules rules, ferry_c64 a, ferry_c64 x)
{
    return term_of(rules, rules.is_conjugated ? ferry_c64_conj(a) : a, x);
}

FERRY_FORCE_INLINE spmv_sum joined(spmv_sum a, spmv_sum b)
{
    spmv_sum sum = {a.re + b.re, a.im + b.im, a.size + b.size, a.terms + b.terms};
    return sum;
}

typedef struct {
    ferry_c64 value; /* in units */
    double tolerance;
    bool may_overflow; /* in some order of the sum */
} spmv_answer;

FERRY_FORCE_INLINE double largest_real(spmv_rules rules)
{
    return rules.is_single ? FLT_MAX : DBL_MAX;
}

/* A sum of k terms, in any order, rounds at most k + 2 times on any path, or k + 4 if complex, each
 * time by half an epsilon or by an underflow. So does ours, and one more covers second-order
 * terms. `old_y` is 0 where beta is. */
FERRY_FORCE_INLINE spmv_answer answer_of(spmv_rules rules, spmv_sum sum, ferry_c64 old_y)
{
    spmv_sum kept = term_of(rules, rules.beta, old_y);
    ferry_c64 scaled = rules.is_complex ? ferry_c64_mul(rules.alpha, ferry_c64_make(sum.re, sum.im))
                                        : ferry_c64_make(rules.alpha.re * sum.re, 0);
    double alpha = fabs(rules.alpha.re) + fabs(rules.alpha.im), size = alpha * sum.size + kept.size;
    double steps = sum.terms + (rules.is_complex ? 5 : 3);
    double epsilon = ((rules.is_single ? FLT_EPSILON : DBL_EPSILON) + DBL_EPSILON) / 2;
    double underflow = (alpha > 1 ? alpha : 1) * (rules.is_single ? FLT_MIN : DBL_MIN);
    double limit = largest_real(rules) / SUM_UNIT / (1 + steps * epsilon);
    spmv_answer answer = {ferry_c64_make(scaled.re + kept.re, scaled.im + kept.im),
                          steps * (epsilon * SUM_UNIT * size + underflow),
                          !(sum.size < limit && size < limit)};
    return answer;
}

FERRY_FORCE_INLINE bool is_near(double got, double units, double tolerance)
{
    return fabs(got / SUM_UNIT - units) * SUM_UNIT <= tolerance;
}

FERRY_FORCE_INLINE bool is_right(spmv_rules rules, spmv_answer answer, ferry_c64 got)
{
    ferry_c64 value = answer.value;
    if (is_finite_number(got))
        return is_finite_number(value) && is_near(got.re, value.re, answer.tolerance) &&
               is_near(got.im, value.im, answer.tolerance);
    if (answer.may_overflow)
        return true;
    /* Which parts of a complex sum are NaN and which infinite depends on its order. */
    if (rules.is_complex)
        return !is_finite_number(value);
    return isnan(value.re) ? isnan(got.re) : got.re == value.re;
}

/* NaN, or where that would pass, a number that would not. */
FERRY_FORCE_INLINE ferry_c64 poison_for(spmv_rules rules, spmv_answer answer)
{
    ferry_c64 poison = ferry_c64_make(NAN, 0);
    if (is_right(rules, answer, poison))
        poison.re = 0;
    if (is_right(rules, answer, poison))
        poison.re = largest_real(rules);
    return poison;
}

FERRY_FORCE_INLINE spmv_answer answer_at(spmv_rules rules, FERRY_GLOBAL const spmv_sum *sums,
                                         FERRY_GLOBAL const float *old_y_singles,
                                         FERRY_GLOBAL const double *old_y_doubles, ferry_index i)
{
    return answer_of(rules, sums[i],
                     reads_y(rules) ? number_at(rules, NUMBERS(old_y), i) : ferry_c64_make(0, 0));
}

#endif
