/* The arithmetic behind <ferry/view.h>, on views of any type. */
#ifndef FERRY_DETAIL_VIEW_LAYOUTS_H
#define FERRY_DETAIL_VIEW_LAYOUTS_H

#include <ferry/kernel.h>

/* A view's value. */
typedef struct {
    FERRY_GLOBAL const void *data;
    int rank, unit_axis;
    ferry_index element_bytes, extent[FERRY_MAX_VIEW_RANK], stride[FERRY_MAX_VIEW_RANK];
} ferry_any_view_;

/* A view's variable. */
typedef struct {
    FERRY_GLOBAL const void **data;
    int rank, unit_axis;
    ferry_index element_bytes, *extent, *stride;
} ferry_view_slot_;

/* Compilers can see that this is a failure, and so that a checked result has been set. */
#define FERRY_REFUSE_(...) \
    ((void)ferry_fail(FERRY_ERROR_ARGUMENT, __VA_ARGS__), FERRY_ERROR_ARGUMENT)

#define FERRY_UNIT_AXIS_(view) ((int)sizeof(view).unit_axis_ - 2)
#define FERRY_VIEW_FACTS_(view) \
    FERRY_VIEW_RANK(view), FERRY_UNIT_AXIS_(view), sizeof *(view).data, (view).extent, (view).stride
#define FERRY_ANY_VIEW_(view) ferry_any_view_of_((view).data, FERRY_VIEW_FACTS_(view))
#define FERRY_VIEW_SLOT_(result) ferry_slot_of_(&(result)->data, FERRY_VIEW_FACTS_(*(result)))

/* These fail to compile, or do nothing. */
#define FERRY_ONE_FOR_EACH_AXIS_(view, ...) \
    ((int)sizeof(char[FERRY_VIEW_RANK(view) == FERRY_COUNT_(__VA_ARGS__) ? 1 : -1]) - 1)
#define FERRY_SAME_RANK_(a, b) sizeof(char[sizeof(a).extent == sizeof(b).extent ? 1 : -1])
#define FERRY_SAME_ELEMENTS_(result, pointer) (0 ? (void)((result)->data = (pointer)) : (void)0)
#define FERRY_WRITABLE_(view) (0 ? (void)((view).data[0] = (view).data[1]) : (void)0)

#define FERRY_SIX_(padding, ...) \
    FERRY_FIRST_SIX_(__VA_ARGS__, padding, padding, padding, padding, padding, ~)
#define FERRY_FIRST_SIX_(a, b, c, d, e, f, ...) a, b, c, d, e, f
#define FERRY_EXTENTS_(view, ...) \
    ((void)FERRY_ONE_FOR_EACH_AXIS_(view, __VA_ARGS__), ferry_extents_(FERRY_SIX_(1, __VA_ARGS__)))

#if defined(FERRY_CHECK_BOUNDS) || defined(FERRY_CHECK_PASS_)
#undef FERRY_CAN_STOP_
#define FERRY_CAN_STOP_ 1
#define FERRY_INDEX_(what, index, extent) \
    ferry_checked_index_(FERRY_ME_ what, (ferry_index)(index), extent, __FILE__, __LINE__)

/* Where a lane cannot be stopped, it goes on with the first element. */
FERRY_FUNCTION ferry_index ferry_checked_index_(FERRY_WHO_ FERRY_LITERAL_ what, ferry_index index,
                                                ferry_index extent, FERRY_LITERAL_ file, int line)
{
    if (index >= 0 && index < extent)
        return index;
    ferry_stop_(FERRY_ME_ FERRY_FAILED_INDEX_, file, line, what, index, extent);
    return 0;
}
#else
#define FERRY_INDEX_(what, index, extent) ((ferry_index)(index))
#endif

#define FERRY_STEP_(view, d, i)                                               \
    FERRY_INDEX_("the index on axis " #d " of " #view, i, (view).extent[d]) * \
        (FERRY_UNIT_AXIS_(view) == d ? 1 : (view).stride[d])
#define FERRY_OFFSET_1(v, i) FERRY_STEP_(v, 0, i)
#define FERRY_OFFSET_2(v, i, j) FERRY_OFFSET_1(v, i) + FERRY_STEP_(v, 1, j)
#define FERRY_OFFSET_3(v, i, j, k) FERRY_OFFSET_2(v, i, j) + FERRY_STEP_(v, 2, k)
#define FERRY_OFFSET_4(v, i, j, k, l) FERRY_OFFSET_3(v, i, j, k) + FERRY_STEP_(v, 3, l)
#define FERRY_OFFSET_5(v, i, j, k, l, m) FERRY_OFFSET_4(v, i, j, k, l) + FERRY_STEP_(v, 4, m)
#define FERRY_OFFSET_6(v, i, j, k, l, m, n) FERRY_OFFSET_5(v, i, j, k, l, m) + FERRY_STEP_(v, 5, n)

FERRY_FUNCTION ferry_any_view_ ferry_extents_(ferry_index a, ferry_index b, ferry_index c,
                                              ferry_index d, ferry_index e, ferry_index f)
{
    ferry_any_view_ view = {NULL, 0, 0, 0, {a, b, c, d, e, f}, {0, 0, 0, 0, 0, 0}};
    return view;
}

FERRY_FUNCTION ferry_any_view_ ferry_any_view_of_(FERRY_GLOBAL const void *data, int rank,
                                                  int unit_axis, size_t element_bytes,
                                                  const ferry_index *extent,
                                                  const ferry_index *stride)
{
    ferry_any_view_ view = ferry_extents_(1, 1, 1, 1, 1, 1);
    view.data = data;
    view.rank = rank;
    view.unit_axis = unit_axis;
    view.element_bytes = (ferry_index)element_bytes;
    for (int d = 0; d < rank; d++) {
        view.extent[d] = extent[d];
        view.stride[d] = stride[d];
    }
    return view;
}

FERRY_FUNCTION ferry_view_slot_ ferry_slot_of_(void *data, int rank, int unit_axis,
                                               size_t element_bytes, ferry_index *extent,
                                               ferry_index *stride)
{
    ferry_view_slot_ slot = {(FERRY_GLOBAL const void **)data, rank,   unit_axis,
                             (ferry_index)element_bytes,       extent, stride};
#if FERRY_HOST_CODE
    /* A refusal leaves the view unset, and gcc would warn wherever it cannot follow the status. */
    __asm__("" : : "r"(data) : "memory");
#endif
    return slot;
}

FERRY_FUNCTION ferry_index ferry_size_of_(ferry_any_view_ view)
{
    uint64_t size = 1;
    for (int d = 0; d < view.rank; d++)
        size *= (uint64_t)view.extent[d];
    return (ferry_index)size;
}

/* The axis that comes `n`th from the fastest. */
FERRY_FUNCTION int ferry_fastest_axis_(int rank, int unit_axis, int n)
{
    return unit_axis == 0 ? n : rank - 1 - n;
}

FERRY_FUNCTION ferry_index ferry_flat_offset_(ferry_any_view_ view, ferry_index n)
{
    ferry_index offset = 0;
    for (int k = 0; k + 1 < view.rank; k++) {
        int d = ferry_fastest_axis_(view.rank, view.unit_axis, k);
        offset += n % view.extent[d] * view.stride[d];
        n /= view.extent[d];
    }
    return offset + n * view.stride[ferry_fastest_axis_(view.rank, view.unit_axis, view.rank - 1)];
}

FERRY_FUNCTION bool ferry_is_packed_(ferry_any_view_ view, int unit_axis)
{
    if (ferry_size_of_(view) == 0)
        return true;
    ferry_index expected = 1;
    for (int k = 0; k < view.rank; k++) {
        int d = ferry_fastest_axis_(view.rank, unit_axis, k);
        if (view.extent[d] > 1 && view.stride[d] != expected)
            return false;
        expected *= view.extent[d];
    }
    return true;
}

FERRY_FUNCTION bool ferry_is_contiguous_(ferry_any_view_ view)
{
    return ferry_is_packed_(view, 0) || ferry_is_packed_(view, -1);
}

FERRY_FUNCTION bool ferry_is_same_view_(ferry_any_view_ a, ferry_any_view_ b)
{
    bool same = a.data == b.data && a.rank == b.rank && a.element_bytes == b.element_bytes;
    for (int d = 0; d < a.rank; d++)
        same = same && a.extent[d] == b.extent[d] && a.stride[d] == b.stride[d];
    return same;
}

/* Gives the view the result's rank and order, and strides that leave no gaps. */
FERRY_FUNCTION ferry_status ferry_pack_(ferry_any_view_ *view, ferry_view_slot_ result)
{
    view->rank = result.rank;
    view->element_bytes = result.element_bytes;
    ferry_index stride = 1;
    for (int k = 0; k < result.rank; k++) {
        int d = ferry_fastest_axis_(result.rank, result.unit_axis, k);
        ferry_index extent = view->extent[d];
        if (extent < 0 || extent > INT64_MAX / result.element_bytes / stride)
            return FERRY_REFUSE_("axis %d has extent %" PRId64 ", which %s", d, extent,
                                 extent < 0 ? "is negative" : "overflows the view's size");
        view->stride[d] = stride;
        stride *= extent ? extent : 1;
    }
    return FERRY_OK;
}

FERRY_FUNCTION ferry_status ferry_store_view_(ferry_view_slot_ result, ferry_any_view_ view)
{
    int unit = result.unit_axis;
    if (view.rank != result.rank)
        return FERRY_REFUSE_("the subview has rank %d, but its type has rank %d", view.rank,
                             result.rank);
    if (unit >= 0 && view.extent[unit] > 1 && view.stride[unit] != 1)
        return FERRY_REFUSE_("axis %d has stride %" PRId64 ", but the view's type needs 1: use a "
                             "FERRY_STRIDED_VIEW",
                             unit, view.stride[unit]);
    *result.data = view.data;
    for (int d = 0; d < result.rank; d++) {
        result.extent[d] = view.extent[d];
        result.stride[d] = d == unit ? 1 : view.stride[d];
    }
    return FERRY_OK;
}

FERRY_FUNCTION ferry_status ferry_wrap_(ferry_view_slot_ result, FERRY_GLOBAL const void *data,
                                        ferry_any_view_ view)
{
    view.data = data;
    return ferry_pack_(&view, result) ? FERRY_ERROR_ARGUMENT : ferry_store_view_(result, view);
}

FERRY_FUNCTION ferry_status ferry_wrap_strided_(ferry_view_slot_ result,
                                                FERRY_GLOBAL const void *data,
                                                const ferry_index *extent,
                                                const ferry_index *stride)
{
    ferry_index room = INT64_MAX / result.element_bytes - 1;
    for (int d = 0; d < result.rank; d++) {
        if (extent[d] < 0 || stride[d] < 0 || (extent[d] > 1 && stride[d] > room / (extent[d] - 1)))
            return FERRY_REFUSE_("axis %d has extent %" PRId64 " and stride %" PRId64
                                 ": one is negative, or the view's size overflows",
                                 d, extent[d], stride[d]);
        room -= extent[d] > 1 ? stride[d] * (extent[d] - 1) : 0;
    }
    return ferry_store_view_(result,
                             ferry_any_view_of_(data, result.rank, result.unit_axis,
                                                (size_t)result.element_bytes, extent, stride));
}

FERRY_FUNCTION ferry_status ferry_reshape_(ferry_view_slot_ result, ferry_any_view_ view,
                                           ferry_any_view_ reshaped)
{
    if (ferry_pack_(&reshaped, result))
        return FERRY_ERROR_ARGUMENT;
    if (ferry_size_of_(reshaped) != ferry_size_of_(view))
        return FERRY_REFUSE_("a view of %" PRId64 " elements cannot take a shape of %" PRId64,
                             ferry_size_of_(view), ferry_size_of_(reshaped));
    /* A single axis has no order of its own. */
    if (!ferry_is_packed_(view, result.rank == 1 ? view.unit_axis : result.unit_axis))
        return FERRY_REFUSE_(
            "only a view that is contiguous in the result's order can be reshaped");
    reshaped.data = view.data;
    return ferry_store_view_(result, reshaped);
}

/* What a subview takes of one axis. */
enum { FERRY_WHOLE_AXIS_, FERRY_SPAN_OF_AXIS_, FERRY_ONE_OF_AXIS_ };
typedef struct ferry_selection {
    int kind_;
    ferry_index begin_, end_;
} ferry_selection;

FERRY_FUNCTION ferry_selection ferry_whole(void)
{
    ferry_selection whole = {FERRY_WHOLE_AXIS_, 0, 0};
    return whole;
}

FERRY_FUNCTION ferry_selection ferry_span(ferry_index begin, ferry_index end)
{
    ferry_selection span = {FERRY_SPAN_OF_AXIS_, begin, end};
    return span;
}

FERRY_FUNCTION ferry_selection ferry_only(ferry_index index)
{
    ferry_selection one = {FERRY_ONE_OF_AXIS_, index, index};
    return one;
}

FERRY_FUNCTION ferry_status ferry_subview_(ferry_view_slot_ result, ferry_any_view_ view,
                                           ferry_selection a, ferry_selection b, ferry_selection c,
                                           ferry_selection d, ferry_selection e, ferry_selection f)
{
    const ferry_selection taken[FERRY_MAX_VIEW_RANK] = {a, b, c, d, e, f};
    ferry_any_view_ part = view;
    ferry_index offset = 0;
    part.rank = 0;
    for (int axis = 0; axis < view.rank; axis++) {
        ferry_index begin = taken[axis].begin_, extent = view.extent[axis];
        ferry_index end = taken[axis].kind_ == FERRY_WHOLE_AXIS_ ? extent : taken[axis].end_;
        bool dropped = taken[axis].kind_ == FERRY_ONE_OF_AXIS_;
        if (dropped && (begin < 0 || begin >= extent))
            return FERRY_REFUSE_("index %" PRId64 " is outside axis %d, of extent %" PRId64, begin,
                                 axis, extent);
        if (begin < 0 || end < begin || end > extent)
            return FERRY_REFUSE_("the span from %" PRId64 " to %" PRId64
                                 " is not within axis %d, of extent %" PRId64,
                                 begin, end, axis, extent);
        offset += begin * view.stride[axis];
        if (!dropped) {
            part.extent[part.rank] = end - begin;
            part.stride[part.rank++] = view.stride[axis];
        }
    }
    /* An empty part might otherwise start beyond the allocation. */
    if (ferry_size_of_(part) > 0)
        part.data = (FERRY_GLOBAL const char *)view.data + offset * view.element_bytes;
    return ferry_store_view_(result, part);
}

#endif
