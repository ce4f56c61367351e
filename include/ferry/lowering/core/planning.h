/* Checking a launch and wording its failure: what the library and the headers alone both do. */
#ifndef FERRY_LOWERING_CORE_PLANNING_H
#define FERRY_LOWERING_CORE_PLANNING_H

#include <ferry/lowering/core/description.h>

#include <inttypes.h>

/* For ferry_quotient_. Both stay zero where no division is needed, or it takes 64 bits. */
static inline void ferry_set_reciprocal_(ferry_index divisor, uint32_t *reciprocal, uint32_t *shift)
{
    const uint64_t by = (uint64_t)divisor;
    if (by < 2 || by > INT32_MAX)
        return;
    *shift = 64 - (uint32_t)__builtin_clzll(by - 1);
    *reciprocal = (uint32_t)((((UINT64_C(1) << *shift) - by) << 32) / by + 1);
}

/* `given` has the number of values, and then the values. */
static inline ferry_status ferry_vet_block_(const ferry_shape *shape, const char *what,
                                            const int16_t *given, int most)
{
    if (given[0] == 0)
        return FERRY_OK;
    if (shape->of_teams_)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_with_%s is for a range, not for teams",
                          what);
    if (given[0] != shape->rank_)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_with_%s has %d numbers for %d indices", what,
                          given[0], shape->rank_);
    for (int d = 1, left = most; d <= shape->rank_; left /= given[d++]) {
        if (given[d] < 1 || given[d] > left)
            return ferry_fail(FERRY_ERROR_ARGUMENT,
                              "ferry_with_%s takes positive numbers whose product is at most %d",
                              what, most);
    }
    return FERRY_OK;
}

/* Every device refuses the same hints, though only some follow them. */
static inline ferry_status ferry_vet_hints_(const ferry_shape *shape)
{
    FERRY_TRY(ferry_vet_block_(shape, "lanes", shape->lanes_, FERRY_MAX_TEAM_SIZE_));
    FERRY_TRY(ferry_vet_block_(shape, "iterations", shape->iterations_, FERRY_MAX_DEPTH_));
    const int registers = shape->registers_;
    if (registers != FERRY_AUTO &&
        (registers < FERRY_MIN_REGISTERS_ || registers > FERRY_MAX_REGISTERS_))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_with_registers takes %d to %d, not %d",
                          FERRY_MIN_REGISTERS_, FERRY_MAX_REGISTERS_, registers);
    return FERRY_OK;
}

/* Which parameter a mark is on. */
static inline int ferry_place_of_(const ferry_kernel_ *kernel, const ferry_mark_ *mark)
{
    int i = 0;
    while (kernel->parameters[i].name != mark->name &&
           __builtin_strcmp(kernel->parameters[i].name, mark->name) != 0)
        i++;
    return i;
}

static inline bool ferry_is_listed_(const ferry_mark_ *mark, const void *argument)
{
    for (int k = 0; k < mark->listed_count; k++) {
        if (mark->listed[k] == *(const int *)argument)
            return true;
    }
    return false;
}

static inline ferry_status ferry_vet_constants_(const ferry_kernel_ *kernel, void *const *arguments)
{
    for (const ferry_mark_ *mark = kernel->marks; mark < kernel->marks + kernel->mark_count;
         mark++) {
        const void *argument = arguments[ferry_place_of_(kernel, mark)];
        if (!mark->is_tunable || ferry_is_listed_(mark, argument))
            continue;
        ferry_fail(FERRY_ERROR_ARGUMENT, "%s is %d, not one of %d", mark->name,
                   *(const int *)argument, mark->listed[0]);
        for (int k = 1; k < mark->listed_count; k++)
            ferry_fail(FERRY_ERROR_ARGUMENT, "%s, %d", ferry_error(), mark->listed[k]);
        return FERRY_ERROR_ARGUMENT;
    }
    return FERRY_OK;
}

static inline ferry_status ferry_set_range_(const ferry_shape *shape, ferry_work_ *work)
{
    /* Leaves room for a loop's index to step past its end. */
    const ferry_index max_bound = INT64_C(1) << 62;
    if (shape->rank_ < 1 || shape->rank_ > FERRY_MAX_RANK)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "a shape has 1 to %d extents, or pairs of bounds",
                          FERRY_MAX_RANK);
    bool overflows = false, empty = false;
    work->rank = shape->rank_;
    work->count = 1;
    for (int d = 0; d < shape->rank_; d++) {
        ferry_index begin = shape->bounds_[d][0], end = shape->bounds_[d][1];
        if (end < begin)
            return ferry_fail(FERRY_ERROR_ARGUMENT,
                              "index %d runs from %" PRId64 " to %" PRId64 ", a negative extent", d,
                              begin, end);
        if (begin <= -max_bound || end >= max_bound)
            return ferry_fail(FERRY_ERROR_ARGUMENT,
                              "index %d runs from %" PRId64 " to %" PRId64
                              ", which overflows the limit of 2^62",
                              d, begin, end);
        work->begin[d] = begin;
        work->extent[d] = end - begin;
        empty |= end == begin;
        overflows |= __builtin_mul_overflow(work->count, end - begin, &work->count);
        if (d > 0)
            ferry_set_reciprocal_(end - begin, &work->reciprocal[d], &work->shift[d]);
    }
    if (!empty && (overflows || work->count >= max_bound))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "the number of iterations overflows the limit of 2^62");
    return ferry_vet_hints_(shape);
}

static inline ferry_status ferry_set_team_(const ferry_device *device, const ferry_kernel_ *kernel,
                                           const ferry_shape *shape, int automatic,
                                           ferry_work_ *work)
{
    int size = shape->team_size_, fixed = kernel->team_size;
    if (fixed != FERRY_AUTO && size != FERRY_AUTO && size != fixed)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "its team size is %d, not %d", fixed, size);
    if (size == FERRY_AUTO)
        size = fixed == FERRY_AUTO ? automatic : fixed;
    if (size < 1 || size > device->max_team_size)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "a team has 1 to %d lanes on %s, not %d",
                          device->max_team_size, device->name, size);
    if (shape->scratch_bytes_ > device->max_scratch_bytes)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "a team has at most %zu bytes of scratch on %s, not %zu",
                          device->max_scratch_bytes, device->name, shape->scratch_bytes_);
    work->team_size = size;
    work->scratch_bytes = (int32_t)shape->scratch_bytes_;
    work->kernel_id = (uintptr_t)kernel;
    return FERRY_OK;
}

/* How many results parameter `i` stands for. */
static inline ferry_status ferry_count_results_(const ferry_kernel_ *kernel, void *const *arguments,
                                                int i, size_t *count)
{
    const ferry_parameter_ *parameter = &kernel->parameters[i];
    *count = parameter->kind == FERRY_RESULT_KIND_;
    if (parameter->kind != FERRY_RESULTS_KIND_)
        return FERRY_OK;
    ferry_index length = *(const ferry_index *)arguments[i + 1];
    if (length < 0 || length > INT32_MAX)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s is %" PRId64 ", not from 0 to %d",
                          parameter[1].name, length, INT32_MAX);
    *count = (size_t)length;
    return FERRY_OK;
}

/* A block's share of the workspace for `count` results: one, or else a copy for each lane. The
 * totals of floats are doubles. */
static inline size_t ferry_partial_bytes_(const ferry_parameter_ *parameter, size_t count,
                                          int lanes)
{
    if (parameter->kind != FERRY_RESULTS_KIND_)
        return count * parameter->bytes;
    return (count * (size_t)lanes + FERRY_COPIES_GAP_) * parameter->bytes +
           (parameter->bytes == sizeof(float) ? count * sizeof(double) + FERRY_PARTIALS_ALIGNMENT_
                                              : 0);
}

/* Sets the message to "FILE:LINE: WHO: what happened". */
static inline ferry_status ferry_explain_(const ferry_failure_ *failure)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address went through the device as a number
    const ferry_kernel_ *kernel = (const ferry_kernel_ *)(uintptr_t)failure->kernel_id;
    int64_t wanted = failure->wanted, given = failure->given;
    if (failure->cause == FERRY_FAILED_RANK_)
        ferry_fail(FERRY_ERROR_KERNEL,
                   "its loop has rank %" PRId64 ", but the launch's shape has rank %" PRId64,
                   wanted, given);
    else if (failure->cause == FERRY_FAILED_SECOND_LOOP_)
        ferry_fail(FERRY_ERROR_KERNEL,
                   "an outer loop has already run, and nothing would make this one wait for it: "
                   "give each its own launch");
    else if (failure->cause == FERRY_FAILED_TO_REDUCE_)
        ferry_fail(FERRY_ERROR_KERNEL,
                   "it ended with %" PRId64 " of its %" PRId64 " results reduced: it must not "
                   "return ahead of its reduction, and each result needs a reducer there",
                   given, wanted);
    else if (failure->cause == FERRY_FAILED_GROUP_WIDTH_)
        ferry_fail(FERRY_ERROR_KERNEL, "a group has 1 to %" PRId64 " lanes, not %" PRId64, wanted,
                   given);
    else if (failure->cause == FERRY_FAILED_TILE_)
        ferry_fail(FERRY_ERROR_KERNEL,
                   "its tile is for a team of %" PRId64 " lanes, but the launch gave %" PRId64,
                   failure->wanted, failure->given);
    else if (failure->cause == FERRY_FAILED_SCRATCH_)
        ferry_fail(FERRY_ERROR_KERNEL,
                   "it takes %" PRId64 " bytes of scratch, but the launch gave %" PRId64
                   " (see ferry_with_scratch)",
                   wanted, given);
    else if (failure->cause == FERRY_FAILED_INDEX_)
        ferry_fail(FERRY_ERROR_KERNEL, "%s is %" PRId64 ", out of range for an extent of %" PRId64,
                   failure->text, wanted, given);
    else
        ferry_fail(FERRY_ERROR_KERNEL, "%s", failure->text);
    return ferry_fail(FERRY_ERROR_KERNEL, "%s:%d: %s%s: %s",
                      *failure->file || !kernel ? failure->file : kernel->file, failure->line,
                      kernel ? "kernel " : "host code", kernel ? kernel->name : "", ferry_error());
}

#endif
