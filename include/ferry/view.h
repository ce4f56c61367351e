/* Arrays of 1 to 6 axes over a plain pointer: see docs/views.md. A view owns nothing, and is passed
 * by value. These macros may evaluate a view argument more than once. */
#ifndef FERRY_VIEW_H
#define FERRY_VIEW_H

#include <ferry/detail/view_layouts.h>

/* Give each a name: `typedef FERRY_VIEW(double, 3) field;`. The type says which axis has stride 1:
 * the last, the first, or none. */
#define FERRY_VIEW(type, rank) FERRY_VIEW_TYPE_(type, rank, (rank)-1)
#define FERRY_COLUMN_MAJOR_VIEW(type, rank) FERRY_VIEW_TYPE_(type, rank, 0)
#define FERRY_STRIDED_VIEW(type, rank) FERRY_VIEW_TYPE_(type, rank, -1)

#define FERRY_VIEW_TYPE_(type, rank, unit_axis)                                \
    struct {                                                                   \
        FERRY_GLOBAL type *data;                                               \
        ferry_index extent[rank];                                              \
        ferry_index stride[rank]; /* in elements */                            \
        char unit_axis_[(rank) <= FERRY_MAX_VIEW_RANK ? (unit_axis) + 2 : -1]; \
    }

/* For kernels and host code alike */

#define FERRY_VIEW_RANK(view) ((int)(sizeof(view).extent / sizeof(ferry_index)))
#define ferry_view_size(view) ferry_size_of_(FERRY_ANY_VIEW_(view))

/* Whether its elements leave no gaps, in row-major or column-major order. */
#define ferry_view_is_contiguous(view) ferry_is_contiguous_(FERRY_ANY_VIEW_(view))

/* Whether two views have the same pointer, extents and strides. */
#define ferry_view_is_same(a, b) ferry_is_same_view_(FERRY_ANY_VIEW_(a), FERRY_ANY_VIEW_(b))

/* An element, to read or assign. FERRY_CHECK_BOUNDS and the check device test each index. */
#define FERRY_AT(view, ...)                                    \
    ((view).data[FERRY_ONE_FOR_EACH_AXIS_(view, __VA_ARGS__) + \
                 FERRY_CAT_(FERRY_OFFSET_, FERRY_COUNT_(__VA_ARGS__))(view, __VA_ARGS__)])

/* Element n of all, counted in column-major order for such a view and otherwise in row-major. */
#define FERRY_AT_FLAT(view, n)                                                                    \
    ((view)                                                                                       \
         .data[ferry_flat_offset_(FERRY_ANY_VIEW_(view), FERRY_INDEX_("the flat index of " #view, \
                                                                      n, ferry_view_size(view)))])

/* Each of these sets `*result` and gives a ferry_status. A refusal changes nothing. */

/* Lays the extents over any memory, without gaps. */
#define ferry_view_wrap(result, pointer, ...) \
    (FERRY_SAME_ELEMENTS_(result, pointer),   \
     ferry_wrap_(FERRY_VIEW_SLOT_(result), pointer, FERRY_EXTENTS_(*(result), __VA_ARGS__)))

/* The same from two arrays. No stride is negative. */
#define ferry_view_wrap_strided(result, pointer, extents, strides) \
    (FERRY_SAME_ELEMENTS_(result, pointer),                        \
     ferry_wrap_strided_(FERRY_VIEW_SLOT_(result), pointer, extents, strides))

/* Takes from each axis ferry_whole(), ferry_span(begin, end), or ferry_only(index) to drop it. */
#define ferry_subview(result, view, ...)                                                           \
    (FERRY_SAME_ELEMENTS_(result, (view).data), (void)FERRY_ONE_FOR_EACH_AXIS_(view, __VA_ARGS__), \
     ferry_subview_(FERRY_VIEW_SLOT_(result), FERRY_ANY_VIEW_(view),                               \
                    FERRY_SIX_(ferry_whole(), __VA_ARGS__)))

/* The same memory under other extents. It must be contiguous in the result's order. */
#define ferry_view_reshape(result, view, ...)                        \
    (FERRY_SAME_ELEMENTS_(result, (view).data),                      \
     ferry_reshape_(FERRY_VIEW_SLOT_(result), FERRY_ANY_VIEW_(view), \
                    FERRY_EXTENTS_(*(result), __VA_ARGS__)))

#ifndef FERRY_DEVICE_COMPILER_

/* For host code. Free a new view or a mirror with ferry_free(queue, view.data). */

/* Allocates uninitialised elements, without gaps. */
#define ferry_view_new(queue, result, ...) \
    ferry_view_new_in(queue, FERRY_DEVICE_MEMORY, result, __VA_ARGS__)
#define ferry_view_new_in(queue, space, result, ...) \
    ferry_new_view_(queue, space, FERRY_VIEW_SLOT_(result), FERRY_EXTENTS_(*(result), __VA_ARGS__))

/* A new view with the same extents, on every device, so that a missing copy shows on a CPU too. */
#define ferry_view_mirror(queue, space, result, view) \
    ((void)FERRY_SAME_RANK_(*(result), view),         \
     ferry_new_view_(queue, space, FERRY_VIEW_SLOT_(result), FERRY_ANY_VIEW_(view)))

/* Between any layouts and spaces. The two may overlap. It is queued as ferry_copy would be. */
#define ferry_view_copy(queue, to, from)                                                           \
    (FERRY_WRITABLE_(to), (void)sizeof((to).data - (from).data), (void)FERRY_SAME_RANK_(to, from), \
     ferry_copy_view_(queue, FERRY_ANY_VIEW_(to), FERRY_ANY_VIEW_(from)))

#define ferry_view_fill(queue, view, value)                                           \
    FERRY_VALUE_AFTER_(ferry_fill_view_(queue, FERRY_ANY_VIEW_(view), &ferry_value_), \
                       FERRY_WRITABLE_(view);                                         \
                       FERRY_TYPE_OF_(*(view).data) ferry_value_ = (value);)

/* Arithmetic by a plain loop, on memory that the host can read. */
// clang-format off
#define ferry_view_scale(view, factor)                                                         \
    FERRY_STATEMENTS_(FERRY_TYPE_OF_(*(view).data) ferry_factor_ = (factor);                   \
                      for (ferry_index ferry_n_ = ferry_view_size(view); ferry_n_-- > 0;)      \
                          FERRY_AT_FLAT(view, ferry_n_) *= ferry_factor_;)
#define ferry_view_add(to, from) FERRY_COMBINE_VIEWS_(to, +=, from)
#define ferry_view_subtract(to, from) FERRY_COMBINE_VIEWS_(to, -=, from)

#define FERRY_COMBINE_VIEWS_(to, op, from)                                                     \
    FERRY_VALUE_AFTER_(ferry_status_,                                                          \
        ferry_any_view_ ferry_to_ = FERRY_ANY_VIEW_(to), ferry_from_ = FERRY_ANY_VIEW_(from);  \
        void *ferry_saved_ = NULL;                                                             \
        ferry_status ferry_status_ = ferry_prepare_host_loop_(ferry_to_, &ferry_from_, &ferry_saved_); \
        typedef FERRY_TYPE_OF_(*(from).data) ferry_term_;                                      \
        const ferry_term_ *ferry_terms_ = (const ferry_term_ *)ferry_from_.data;               \
        for (ferry_index ferry_n_ = ferry_status_ ? 0 : ferry_size_of_(ferry_to_); ferry_n_-- > 0;) \
            (to).data[ferry_flat_offset_(ferry_to_, ferry_n_)] op                              \
                ferry_terms_[ferry_flat_offset_(ferry_from_, ferry_n_)];                       \
        free(ferry_saved_);)
// clang-format on

FERRY_BEGIN_C_
FERRY_API ferry_status ferry_copy_view_(ferry_queue *queue, ferry_any_view_ to,
                                        ferry_any_view_ from);
FERRY_API ferry_status ferry_fill_view_(ferry_queue *queue, ferry_any_view_ view,
                                        const void *value);
FERRY_END_C_

FERRY_FUNCTION ferry_status ferry_new_view_(ferry_queue *queue, ferry_space space,
                                            ferry_view_slot_ result, ferry_any_view_ like)
{
    void *data;
    FERRY_TRY(ferry_pack_(&like, result));
    FERRY_TRY(
        ferry_allocate_in(queue, space, &data, ferry_size_of_(like), (size_t)like.element_bytes));
    like.data = data;
    return ferry_store_view_(result, like);
}

FERRY_FUNCTION ferry_status ferry_require_same_extents_(ferry_any_view_ to, ferry_any_view_ from)
{
    if (to.rank != from.rank)
        return FERRY_REFUSE_("the views have ranks %d and %d", to.rank, from.rank);
    for (int d = 0; d < to.rank; d++) {
        if (to.extent[d] != from.extent[d])
            return FERRY_REFUSE_("axis %d has extent %" PRId64 " in the destination, but %" PRId64
                                 " in the source",
                                 d, to.extent[d], from.extent[d]);
    }
    return FERRY_OK;
}

FERRY_FUNCTION uintptr_t ferry_view_end_(ferry_any_view_ view)
{
    ferry_index last = ferry_flat_offset_(view, ferry_size_of_(view) - 1);
    return (uintptr_t)view.data + (uintptr_t)((last + 1) * view.element_bytes);
}

/* For a host's loop that writes `to` as it reads `from`, by one flat index. If the writes could
 * reach elements that are yet to be read, `from` becomes a copy in `*saved`, which the caller
 * frees. */
FERRY_FUNCTION ferry_status ferry_prepare_host_loop_(ferry_any_view_ to, ferry_any_view_ *from,
                                                     void **saved)
{
    FERRY_TRY(ferry_require_same_extents_(to, *from));
    from->unit_axis = to.unit_axis;
    ferry_index size = ferry_size_of_(to), bytes = from->element_bytes;
    if (size == 0 || ferry_is_same_view_(to, *from) ||
        ferry_view_end_(to) <= (uintptr_t)from->data ||
        ferry_view_end_(*from) <= (uintptr_t)to.data)
        return FERRY_OK;
    char *copy = (char *)calloc((size_t)size, (size_t)bytes);
    if (!copy)
        return ferry_fail(FERRY_ERROR_MEMORY,
                          "no host memory to copy a view that overlaps another");
    for (ferry_index n = 0; n < size; n++)
        __builtin_memcpy(copy + n * bytes,
                         (const char *)from->data + ferry_flat_offset_(*from, n) * bytes,
                         (size_t)bytes);
    from->data = *saved = copy;
    ferry_index stride = 1;
    for (int k = 0; k < from->rank; k++) {
        int d = ferry_fastest_axis_(from->rank, from->unit_axis, k);
        from->stride[d] = stride;
        stride *= from->extent[d];
    }
    return FERRY_OK;
}

#ifdef FERRY_HEADER_ONLY
#include <ferry/header_only/views.h>
#endif
#endif

#endif
