/* Calls whose source and destination overlap, with the library and with the headers alone. */
#include <ferry/scan.h>
#include <ferry/view.h>

#include <stdio.h>

enum { SIDE = 40, COUNT = SIDE * SIDE };

typedef FERRY_STRIDED_VIEW(int32_t, 2) grid;

typedef struct {
    ferry_index first, stride[2];
} layout;

static const struct {
    const char *name;
    ferry_index extent[2];
    layout to, from;
} cases[] = {
    {"a shift to the right", {SIDE, SIDE - 1}, {1, {SIDE, 1}}, {0, {SIDE, 1}}},
    {"a shift to the left", {SIDE, SIDE - 1}, {0, {SIDE, 1}}, {1, {SIDE, 1}}},
    {"a shift of whole rows", {SIDE - 1, SIDE}, {SIDE, {SIDE, 1}}, {0, {SIDE, 1}}},
    {"a transposition", {SIDE, SIDE}, {0, {1, SIDE}}, {0, {SIDE, 1}}},
    {"one row to all", {SIDE, SIDE}, {0, {SIDE, 1}}, {SIDE, {0, 1}}},
    {"even to odd", {SIDE, SIDE / 2}, {1, {SIDE, 2}}, {0, {SIDE, 2}}},
    {"a view onto itself", {SIDE, SIDE / 2}, {0, {SIDE, 2}}, {0, {SIDE, 2}}},
};

static int32_t got[COUNT];

static void number(int32_t *array)
{
    for (int32_t k = 0; k < COUNT; k++)
        array[k] = k;
}

static ferry_status lay_over(int32_t *array, size_t which, grid *to, grid *from)
{
    const ferry_index *extent = cases[which].extent;
    layout a = cases[which].to, b = cases[which].from;
    FERRY_TRY(ferry_view_wrap_strided(to, array + a.first, extent, a.stride));
    return ferry_view_wrap_strided(from, array + b.first, extent, b.stride);
}

static ferry_status compare(size_t which, bool adds)
{
    int32_t wanted[COUNT];
    grid to, from;
    number(wanted);
    FERRY_TRY(lay_over(wanted, which, &to, &from));
    for (ferry_index n = 0; n < ferry_view_size(to); n++)
        FERRY_AT_FLAT(to, n) =
            adds * FERRY_AT_FLAT(to, n) + (int32_t)(&FERRY_AT_FLAT(from, n) - wanted);
    for (int k = 0; k < COUNT; k++) {
        if (got[k] != wanted[k])
            return ferry_fail(FERRY_ERROR_KERNEL, "%s in %s: element %d is %d, not %d",
                              cases[which].name, adds ? "a sum" : "a copy", k, got[k], wanted[k]);
    }
    return FERRY_OK;
}

static ferry_status check_views(ferry_queue *queue, int32_t *array, size_t which)
{
    grid to, from;
    number(got);
    FERRY_TRY(ferry_copy(queue, array, got, sizeof got));
    FERRY_TRY(lay_over(array, which, &to, &from));
    FERRY_TRY(ferry_view_copy(queue, to, from));
    FERRY_TRY(ferry_copy(queue, got, array, sizeof got));
    FERRY_TRY(compare(which, false));

    number(got);
    FERRY_TRY(lay_over(got, which, &to, &from));
    FERRY_TRY(ferry_view_copy(queue, to, from));
    FERRY_TRY(compare(which, false));

    number(got);
    FERRY_TRY(ferry_view_add(to, from));
    return compare(which, true);
}

static ferry_status check_refusals(ferry_queue *queue, int32_t *array)
{
    if (ferry_scan_i32(queue, FERRY_INCLUSIVE, 9, array, array + 1, NULL) != FERRY_ERROR_ARGUMENT)
        return ferry_fail(FERRY_ERROR_KERNEL, "a scan onto its shifted input was accepted");
#ifndef FERRY_HEADER_ONLY
    grid to, from;
    const ferry_index extent[] = {4, 4}, stride[] = {3, 1};
    FERRY_TRY(ferry_view_wrap_strided(&to, array, extent, stride));
    FERRY_TRY(ferry_view_wrap(&from, array + SIDE, 4, 4));
    if (ferry_view_copy(queue, to, from) != FERRY_ERROR_ARGUMENT)
        return ferry_fail(FERRY_ERROR_KERNEL, "a destination that overlaps itself was accepted");
#endif
    return FERRY_OK;
}

static ferry_status check_on(const char *device)
{
    ferry_queue *queue;
    int32_t *array;
    puts(device);
    FERRY_TRY(ferry_open(device, &queue));
    FERRY_TRY(FERRY_NEW(queue, &array, COUNT));
    for (size_t which = 0; which < sizeof cases / sizeof *cases; which++)
        FERRY_TRY(check_views(queue, array, which));
    FERRY_TRY(check_refusals(queue, array));
    FERRY_TRY(ferry_free(queue, array));
    return ferry_close(queue);
}

int main(void)
{
    for (int k = 0; ferry_device_at(k); k++) {
        if (check_on(ferry_device_at(k)->name) != FERRY_OK) {
            puts(ferry_error());
            return 1;
        }
    }
    return 0;
}
