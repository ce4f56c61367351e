/* Sums of segments beside CUB's. */
#include "../parts.h"
#include "../peers/cub_sorting.h"
#include "kernels.h"

#include "harness/measure.h"

#include <ferry/segments.h>

#if HAS_CUDA_PEERS
enum { TERMS = 1 << 27, POWER_LAW = 0, LONGEST = 1 << 20 };

typedef struct {
    ferry_queue *queue;
    ferry_type type;
    int segments;
    int32_t *host_offsets, *offsets;
    void *in, *out;
} problem;

static ferry_status through_ferry(void *state)
{
    const problem *p = state;
    return ferry_segments_reduce(p->queue, p->type,
                                 ferry_by_offsets(FERRY_I32, p->offsets, p->segments), TERMS, p->in,
                                 p->out);
}

static ferry_status through_cub(void *state)
{
    const problem *p = state;
    return cub_segment_sums(p->queue, (int)ferry_type_bytes(p->type), p->segments, p->offsets,
                            p->in, p->out);
}

static ferry_status poison(void *state)
{
    const problem *p = state;
    return ferry_fill(p->queue, p->out, p->segments, &(int64_t){-1}, ferry_type_bytes(p->type));
}

static ferry_status check_piece(void *state, ferry_index first, ferry_index count, const void *sums)
{
    const problem *p = state;
    for (ferry_index s = 0; s < count; s++) {
        int sum = 0;
        for (ferry_index k = p->host_offsets[first + s]; k < p->host_offsets[first + s + 1]; k++)
            sum += term_of(k);
        if ((p->type == FERRY_F32 ? ((const float *)sums)[s] : ((const double *)sums)[s]) != sum)
            return WRONG_RESULT("sum %" PRId64 " is not %d", first + s, sum);
    }
    return FERRY_OK;
}

static ferry_status check(void *state)
{
    const problem *p = state;
    return inspect_array(p->queue, p->out, p->segments, ferry_type_bytes(p->type), check_piece,
                         state);
}

/* Under the power law, one segment in x has 4x terms or more. */
static void draw_offsets(problem *p, int length)
{
    p->host_offsets[0] = 0;
    for (int32_t at = 0; at < TERMS; p->host_offsets[++p->segments] = at) {
        const int drawn =
            length ? length
                   : LONGEST / (1 + (int)(scrambled((uint64_t)p->segments) % (LONGEST / 4)));
        at = drawn < TERMS - at ? at + drawn : TERMS;
    }
}

static ferry_status race(problem *p, int length, double *speed)
{
    const size_t bytes = ferry_type_bytes(p->type);
    FERRY_TRY(FERRY_NEW_IN(p->queue, FERRY_HOST_MEMORY, &p->host_offsets, TERMS / 4 + 1));
    draw_offsets(p, length);
    FERRY_TRY(FERRY_NEW(p->queue, &p->offsets, p->segments + 1));
    FERRY_TRY(ferry_copy(p->queue, p->offsets, p->host_offsets,
                         (size_t)(p->segments + 1) * sizeof *p->offsets));
    FERRY_TRY(ferry_allocate(p->queue, &p->in, TERMS, bytes));
    FERRY_TRY(ferry_allocate(p->queue, &p->out, p->segments, bytes));
    FERRY_TRY(make_terms(p->queue, ferry_range(TERMS), bytes == 4 ? p->in : NULL, p->in));
    const short_text name = format_text("2^27 %s, lengths of %s", ferry_type_name(p->type),
                                        length ? format_text("%d", length).text : "a power law");
    comparison what = {name.text,
                       p->queue,
                       p,
                       poison,
                       check,
                       through_ferry,
                       {{"CUB", through_cub, NULL}},
                       .bytes = (double)bytes * TERMS + (double)(bytes + 4) * p->segments,
                       .min_speed = 0.95,
                       .patience = 0.1};
    what.speed = speed;
    return compare(&what);
}

static ferry_status on_gpu(ferry_queue *queue)
{
    static const int lengths[] = {4, 1000, POWER_LAW};
    ratios all = {0};
    for (int k = 0; k < 6; k++) {
        problem p = {queue, .type = k < 3 ? FERRY_F64 : FERRY_F32};
        double speed = 0;
        const ferry_status status = race(&p, lengths[k % 3], &speed);
        ferry_free(queue, p.host_offsets);
        ferry_free(queue, p.offsets);
        ferry_free(queue, p.in);
        ferry_free(queue, p.out);
        FERRY_TRY(status);
        add_ratio(&all, speed);
    }
    report_ratio("geometric mean", geometric_mean(all), 1.2);
    return FERRY_OK;
}
#endif

ferry_status bench_segments(void)
{
    return ON_CUDA(on_gpu);
}
