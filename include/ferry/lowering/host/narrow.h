/* The narrow passes, in which gcc vectorises accesses through `int at = j + i * n`.
 *
 * That conversion may wrap, and gcc never tests at run time whether it does. So
 * ferry-cc compiles the kernels that have one a second time, with each index and integer argument
 * clamped to a limit. From the clamps gcc works out which conversions fit, though only under
 * -fwrapv, which is why this takes passes of its own. A launch uses that code only if the clamps
 * would change no value. */
#ifndef FERRY_LOWERING_HOST_NARROW_H
#define FERRY_LOWERING_HOST_NARROW_H

#define FERRY_RUN_IF_NARROW_(name) FERRY_CAT_(name, FERRY_CAT_(FERRY_PASS_, _if_narrow_))

#ifndef FERRY_NARROW_PASS_

#define FERRY_BOUNDED_(index) (index)
#define FERRY_BOUNDED_POINT_(point) (point)

/* Whether a kernel has a narrow pass is found out while this one runs, so the linker decides. */
#if defined(FERRY_COPIES_BODY_) && !defined(__clang__) && \
    (!FERRY_HOST_CODE || defined(FERRY_SOURCE_))
#undef FERRY_DECLARE_NARROW_
#define FERRY_DECLARE_NARROW_(name, ...)                                         \
    __attribute__((weak, visibility("hidden"))) bool FERRY_RUN_IF_NARROW_(name)( \
        const ferry_task_ *);
#undef FERRY_TRY_NARROW_
#define FERRY_TRY_NARROW_(name)                                               \
    if (FERRY_RUN_IF_NARROW_(name) && FERRY_RUN_IF_NARROW_(name)(ferry_task)) \
        return;
#endif

#else

/* A position in an array of this rank then fits an `int`. Up to rank 2 it does so three times over,
 * as rows of `n + 2 * halo` need. */
FERRY_FORCE_INLINE ferry_index ferry_bounded_(ferry_index rank, ferry_index value)
{
    const ferry_index limits[FERRY_MAX_RANK + 1] = {0, 700000000, 26000, 1280, 210, 70, 34};
    const ferry_index at_most = value < limits[rank] ? value : limits[rank];
    return at_most > -limits[rank] ? at_most : -limits[rank];
}

FERRY_FORCE_INLINE struct ferry_point_ ferry_bounded_point_(ferry_index rank,
                                                            struct ferry_point_ point)
{
    FERRY_UNROLL
    for (int d = 0; d < FERRY_MAX_RANK; d++)
        point.at[d] = ferry_bounded_(rank, point.at[d]);
    return point;
}

FERRY_FORCE_INLINE bool ferry_is_narrow_(int rank, ferry_index value)
{
    return ferry_bounded_(rank, value) == value;
}

FERRY_FORCE_INLINE bool ferry_has_narrow_range_(int rank, const ferry_work_ *work)
{
    bool fits = rank > 0 && work->rank == rank;
    for (int d = 0; d < rank; d++)
        fits = fits && ferry_is_narrow_(rank, work->begin[d]) &&
               ferry_is_narrow_(rank, work->begin[d] + work->extent[d]) &&
               ferry_is_narrow_(rank, work->extent[d]);
    return fits;
}

#define FERRY_BOUNDED_(index) ferry_bounded_(ferry_rank_, index)
#define FERRY_BOUNDED_POINT_(point) ferry_bounded_point_(ferry_rank_, point)

/* ferry-cc defines this for each kernel that the pass is for. The others' entries are empty. */
#define FERRY_NARROW_RANK_(...) FERRY_SECOND_(FERRY_CAT_(FERRY_BODY_(__VA_ARGS__), narrow_rank_), 0)

#undef FERRY_ENTRY_
#define FERRY_ENTRY_(name, pass) FERRY_CAT_(name, FERRY_CAT_(pass, _narrow_))

// clang-format off
#undef FERRY_DECLARE_NARROW_
#define FERRY_DECLARE_NARROW_(name, ...)                                                       \
    __attribute__((visibility("hidden"))) bool FERRY_RUN_IF_NARROW_(name)(const ferry_task_ *ferry_task) \
    {                                                                                          \
        const int ferry_rank_ = FERRY_NARROW_RANK_(name);                                      \
        FERRY_UNPACK_ALL_(__VA_ARGS__)                                                         \
        if (!(ferry_has_narrow_range_(ferry_rank_, ferry_task->work)                           \
              FERRY_EACH_(FERRY_AND_IS_NARROW_, __VA_ARGS__)))                                 \
            return false;                                                                      \
        FERRY_ENTRY_(name, FERRY_PASS_)(ferry_task);                                           \
        return true;                                                                           \
    }

#undef FERRY_TRY_NARROW_
#define FERRY_TRY_NARROW_(name)                                                                \
    if (!FERRY_NARROW_RANK_(name))                                                             \
        return;

#undef FERRY_BODY_ARGUMENTS_
#define FERRY_BODY_ARGUMENTS_(...) FERRY_EACH_(FERRY_CLAMP_, __VA_ARGS__)
#undef FERRY_BEFORE_TASK_
#define FERRY_BEFORE_TASK_(...) const int ferry_rank_ = FERRY_NARROW_RANK_(__VA_ARGS__);

/* Only signed integers have a limit: the others are more often seeds and masks than strides. */
#define FERRY_IF_SIGNED_(name, then, otherwise) \
    _Generic(name, int: then, long: then, long long: then, default: otherwise)
#define FERRY_SIGNED_OR_ZERO_(name) FERRY_IF_SIGNED_(name, name, 0)
#define FERRY_AND_IS_NARROW_(tuple) FERRY_PARAMETER_(FERRY_AND_IS_NARROW_VALUE_, tuple)
#define FERRY_AND_IS_NARROW_VALUE_(kind, type, name) \
    && ferry_is_narrow_(ferry_rank_, FERRY_SIGNED_OR_ZERO_(name))
#define FERRY_CLAMP_(tuple) FERRY_PARAMETER_(FERRY_CLAMP_VALUE_, tuple)
#define FERRY_CLAMP_VALUE_(kind, type, name) \
    , FERRY_IF_SIGNED_(name, ferry_bounded_(ferry_rank_, FERRY_SIGNED_OR_ZERO_(name)), name)
// clang-format on

#endif

#endif
