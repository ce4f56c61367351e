/* Keeping a random half of some u64, by a predicate and by flags, beside CUB. */
#include "../parts.h"
#include "../peers/cub_sorting.h"
#include "kernels.h"

#include "harness/trial.h"

#include <ferry/scan.h>

#if HAS_CUDA_PEERS
static const uint64_t half = UINT64_C(1) << 63;

typedef struct {
    ferry_queue *queue;
    key_set set;
    uint64_t *in, *out;
    uint8_t *flags;
    int64_t *kept;
    uint32_t *places; /* for the check */
} problem;

static ferry_status through_ferry(void *state)
{
    const problem *p = state;
    return p->flags
               ? ferry_select(p->queue, FERRY_KEEP, p->set.count, p->flags, p->in, p->out,
                              sizeof *p->in, p->kept)
               : select_below(p->queue, FERRY_KEEP, p->set.count, p->in, p->out, p->kept, half);
}

static ferry_status through_cub(void *state)
{
    const problem *p = state;
    return cub_select(p->queue, (int)p->set.count, p->flags, half, p->in, p->out, p->kept);
}

static ferry_status poison(void *state)
{
    const problem *p = state;
    FERRY_TRY(ferry_fill(p->queue, p->kept, 1, &(int64_t){0}, sizeof *p->kept));
    return ferry_fill(p->queue, p->out, p->set.count, &half, sizeof half);
}

static ferry_status check(void *state)
{
    const problem *p = state;
    const ferry_shape all = ferry_range(p->set.count);
    int64_t kept;
    uint32_t expected;
    uint64_t faults;
    FERRY_TRY(ferry_copy(p->queue, &kept, p->kept, sizeof kept));
    FERRY_TRY(mark_kept(p->queue, all, half, p->in, p->places));
    FERRY_TRY(
        ferry_scan_u32(p->queue, FERRY_EXCLUSIVE, p->set.count, p->places, p->places, &expected));
    FERRY_TRY(judge_selection(p->queue, all, half, p->places, p->out, &faults));
    return faults || kept != expected
               ? WRONG_RESULT("%" PRIu64 " of %" PRId64 " differ", faults, kept)
               : FERRY_OK;
}

static ferry_status race(problem *p, int power, bool has_flags)
{
    FERRY_TRY(FERRY_NEW(p->queue, &p->in, p->set.count));
    FERRY_TRY(FERRY_NEW(p->queue, &p->out, p->set.count));
    FERRY_TRY(FERRY_NEW(p->queue, &p->flags, has_flags ? p->set.count : 0));
    FERRY_TRY(FERRY_NEW(p->queue, &p->places, p->set.count));
    FERRY_TRY(FERRY_NEW(p->queue, &p->kept, 1));
    FERRY_TRY(
        make_keys(p->queue, ferry_range(p->set.count), p->set, (uint32_t *)p->in, NULL, p->flags));
    const short_text name = format_text("2^%d, by %s", power, has_flags ? "flags" : "a predicate");
    return compare(&(comparison){name.text,
                                 p->queue,
                                 p,
                                 poison,
                                 check,
                                 through_ferry,
                                 {{"CUB", through_cub, NULL}},
                                 .bytes = (double)p->set.count * (12 + has_flags),
                                 .min_speed = 0.95});
}

static ferry_status on_gpu(ferry_queue *queue)
{
    ferry_status status = FERRY_OK;
    for (int k = 0; status == FERRY_OK && k < 6; k++) {
        const int power = 28 - k / 2 * 6;
        problem p = {queue, .set = {INT64_C(1) << power, sizeof(uint64_t), RANDOM_KEYS}};
        status = race(&p, power, k % 2);
        ferry_free(queue, p.in);
        ferry_free(queue, p.out);
        ferry_free(queue, p.flags);
        ferry_free(queue, p.places);
        ferry_free(queue, p.kept);
    }
    return status;
}
#endif

ferry_status bench_select(void)
{
    return ON_CUDA(on_gpu);
}
