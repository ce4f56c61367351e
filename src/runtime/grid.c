#include "runtime/grid.h"

#include <inttypes.h>

enum {
    GPU_TEAM_SIZE = 256,
    MAX_BLOCKS = INT32_MAX / 1024, /* some drivers count a grid's lanes in 31 bits */
    MAX_REDUCING_TEAMS = 1 << 14,  /* one block joins their partial results */
    CPU_SHARE_GRAIN = 64           /* iterations: threads then share no cache line */
};

/* Leaves room for a loop's index to step past its end. */
static const ferry_index max_bound = INT64_C(1) << 62;

static ferry_index divide_up(ferry_index a, ferry_index b)
{
    return (a + b - 1) / b;
}

static void set_reciprocal(ferry_work_ *work, int d)
{
    uint64_t extent = (uint64_t)work->extent[d];
    if (extent < 2 || extent > INT32_MAX)
        return;
    work->shift[d] = 64 - (uint32_t)__builtin_clzll(extent - 1);
    work->reciprocal[d] =
        (uint32_t)((((UINT64_C(1) << work->shift[d]) - extent) << 32) / extent + 1);
}

static ferry_status set_range(const ferry_shape *shape, ferry_work_ *work)
{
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
            set_reciprocal(work, d);
    }
    if (!empty && (overflows || work->count >= max_bound))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "the number of iterations overflows the limit of 2^62");
    return FERRY_OK;
}

static ferry_status set_team(const ferry_device *device, const ferry_shape *shape,
                             ferry_launch *launch)
{
    int size = shape->team_size_, fixed = launch->kernel->team_size;
    if (fixed != FERRY_AUTO && size != FERRY_AUTO && size != fixed)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "its team size is %d, not %d", fixed, size);
    if (fixed != FERRY_AUTO)
        size = fixed;
    else if (size == FERRY_AUTO && device->device_class == FERRY_CPU)
        size = 1;
    else if (size == FERRY_AUTO)
        size = device->max_team_size < GPU_TEAM_SIZE ? device->max_team_size : GPU_TEAM_SIZE;
    if (size < 1 || size > device->max_team_size)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "a team has 1 to %d lanes on %s, not %d",
                          device->max_team_size, device->name, size);
    if (shape->scratch_bytes_ > device->max_scratch_bytes)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "a team has at most %zu bytes of scratch on %s, not %zu",
                          device->max_scratch_bytes, device->name, shape->scratch_bytes_);
    launch->work.team_size = size;
    launch->work.scratch_bytes = (int32_t)shape->scratch_bytes_;
    launch->lanes = (size + device->group_width - 1) / device->group_width * device->group_width;
    return FERRY_OK;
}

static ferry_index share_of(const device_record *device, const ferry_shape *shape, bool has_results,
                            const ferry_launch *launch)
{
    ferry_index count = launch->work.count;
    ferry_index most_blocks = device->found.public.compute_units * device->found.blocks_per_unit;
    ferry_index grain = shape->of_teams_ ? 1 : launch->lanes;
    if (device->found.public.device_class == FERRY_CPU)
        grain =
            !shape->of_teams_ && count >= most_blocks * CPU_SHARE_GRAIN * 16 ? CPU_SHARE_GRAIN : 1;
    else if (!has_results)
        most_blocks = MAX_BLOCKS;
    else if (shape->of_teams_)
        most_blocks = MAX_REDUCING_TEAMS;
    else
        grain *= 4; /* a short reduction is over sooner in one block than in two launches */
    return divide_up(count, most_blocks * grain) * grain;
}

ferry_status ferry_plan_grid(const device_record *device, const ferry_shape *shape,
                             bool has_results, ferry_launch *launch)
{
    FERRY_TRY(set_range(shape, &launch->work));
    FERRY_TRY(set_team(&device->found.public, shape, launch));
    launch->work.culprit = (uintptr_t)launch->kernel;
    if (launch->work.count > 0) {
        launch->work.share = share_of(device, shape, has_results, launch);
        launch->blocks = divide_up(launch->work.count, launch->work.share);
    }
    return FERRY_OK;
}
