/* A user's own types, comparisons, predicates and operators. */
#ifndef TESTS_SORTING_KERNELS_H
#define TESTS_SORTING_KERNELS_H

#include <ferry/select.h>
#include <ferry/sort.h>

typedef struct {
    int32_t cell, id;
    uint32_t quirk; /* 0, or else the comparison is no order */
} particle;

FERRY_FUNCTION bool comes_first(particle a, particle b)
{
    if (a.quirk == 1 || b.quirk == 1)
        return true;
    if (a.quirk || b.quirk)
        return (a.quirk * 0x9E3779B1U ^ b.quirk) * 0x85EBCA6BU >> 31;
    return a.cell < b.cell;
}

FERRY_FUNCTION bool is_in_marked_cell(particle each, int32_t cells,
                                      FERRY_GLOBAL const uint8_t *marks)
{
    return marks[each.cell % cells];
}

/* Maps of x to scale * x + shift, whose composition does not commute. */
typedef struct {
    uint32_t scale, shift;
} affine;

FERRY_FUNCTION affine no_change(void)
{
    affine same = {1, 0};
    return same;
}

FERRY_FUNCTION affine first_then(affine first, affine last)
{
    affine both = {last.scale * first.scale, last.scale * first.shift + last.shift};
    return both;
}

FERRY_DECLARE_SORT(sort_particles, particle);
FERRY_DECLARE_SELECT(select_particles, particle, (int32_t, cells), (FERRY_IN(uint8_t), marks));
FERRY_DECLARE_SEGMENTS(compose, affine);

/* Aligned beyond what scratch promises. */
typedef struct {
    int64_t key, padding[7];
} __attribute__((aligned(64))) shape;

FERRY_DECLARE_SORT(sort_shapes, shape);

/* Keys that follow from their index, so that any number of them can be checked on the device. */
FERRY_FUNCTION uint32_t key_at(ferry_index i)
{
    return (uint32_t)((uint64_t)i * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

FERRY_DECLARE_KERNEL(make_keys, (FERRY_OUT(uint32_t), keys));
FERRY_DECLARE_KERNEL(count_misplaced, (ferry_index, n), (FERRY_IN(uint32_t), sorted),
                     (FERRY_IN(int64_t), sources), (FERRY_RESULT(int64_t), faults));

#endif
