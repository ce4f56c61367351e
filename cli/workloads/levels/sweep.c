#include "sweep.h"

#include "kernels.h"

#include <inttypes.h>

enum {
    SMALLEST_CPU_SLICE = 4096,
    GPU_TEAMS_PER_UNIT = 4, /* few enough that all run at once, over the whole footprint */
    GPU_LANE_BYTES = 64,    /* a step of one lane: four vectors */
    FEWEST_GPU_LANES = 32,
    MOST_GPU_LANES = 256,
    SWEPT_BYTES_PER_UNIT = 32 << 20, /* in one launch, which then costs little beside them */
    PASSES_ON_CHECK = 2
};

typedef struct {
    ferry_queue *queue;
    level_sweep sweep;
    ferry_shape teams;
    uint64_t *words, *sums;
} probe;

static bool is_gpu(const target *on)
{
    return on->device->device_class == FERRY_GPU;
}

static ferry_index slice_count(const target *on, int threads)
{
    return (ferry_index)threads * (is_gpu(on) ? GPU_TEAMS_PER_UNIT : 1);
}

size_t smallest_sweep(const target *on, int threads)
{
    return (size_t)slice_count(on, threads) *
           (is_gpu(on) ? FEWEST_GPU_LANES * GPU_LANE_BYTES : SMALLEST_CPU_SLICE);
}

size_t swept_footprint(const target *on, sweep_case which)
{
    size_t grain = (size_t)slice_count(on, which.threads) * LEVEL_SLICE_GRAIN * sizeof(uint64_t);
    return which.bytes < grain ? grain : which.bytes / grain * grain;
}

/* A CPU runs a team's lanes one after another, so each would sweep only its own part of a slice. */
static int team_size_for(const target *on, ferry_index slice_length)
{
    if (!is_gpu(on))
        return 1;
    int lanes = FEWEST_GPU_LANES;
    while (lanes < MOST_GPU_LANES &&
           (ferry_index)lanes * GPU_LANE_BYTES < slice_length * (ferry_index)sizeof(uint64_t))
        lanes *= 2;
    return lanes < on->device->max_team_size ? lanes : on->device->max_team_size;
}

/* On a GPU the readers trade slices, which their own multiprocessor's cache would otherwise keep.
 */
static probe plan_probe(const target *on, sweep_case which)
{
    size_t bytes = swept_footprint(on, which);
    level_sweep sweep = {.slices = slice_count(on, which.threads)};
    sweep.slice_length = (ferry_index)(bytes / sizeof(uint64_t)) / sweep.slices;
    sweep.passes =
        is_check_device(on->device)
            ? PASSES_ON_CHECK
            : (ferry_index)ceil((double)SWEPT_BYTES_PER_UNIT * which.threads / (double)bytes);
    sweep.rotation = is_gpu(on) && !which.writes ? (sweep.slices * 5 / 13 | 1) : 0;
    return (probe){.queue = on->queue,
                   .sweep = sweep,
                   .teams = ferry_teams(sweep.slices, team_size_for(on, sweep.slice_length))};
}

static ferry_index length_of(const probe *p)
{
    return p->sweep.slices * p->sweep.slice_length;
}

static ferry_status refill(void *state)
{
    const probe *p = state;
    return level_fill(p->queue, p->teams, p->sweep, p->words, p->sums);
}

static ferry_status set_up(void *state)
{
    probe *p = state;
    /* Reused pages would lie where other threads placed them. */
    FERRY_TRY(ferry_trim_pool(p->queue));
    FERRY_TRY(FERRY_NEW(p->queue, &p->words, length_of(p)));
    FERRY_TRY(FERRY_NEW(p->queue, &p->sums, p->sweep.slices));
    return refill(p);
}

static ferry_status launch_reads(void *state)
{
    const probe *p = state;
    return level_read(p->queue, p->teams, p->sweep, p->words, p->sums);
}

static ferry_status launch_writes(void *state)
{
    const probe *p = state;
    return level_write(p->queue, p->teams, p->sweep, p->words);
}

ferry_status rehearse_sweep(const target *on, sweep_case which)
{
    probe p = plan_probe(on, which);
    FERRY_TRY(refill(&p));
    return which.writes ? launch_writes(&p) : launch_reads(&p);
}

static ferry_status check_reads(void *state)
{
    const probe *p = state;
    uint64_t got, expected = 0;
    FERRY_TRY(sum_of_words(p->queue, p->sums, p->sweep.slices, &got));
#pragma omp parallel for reduction(+ : expected)
    for (ferry_index k = 0; k < length_of(p); k++)
        expected += level_word_at(k);
    expected *= (uint64_t)p->sweep.passes;
    return got == expected ? FERRY_OK
                           : WRONG_RESULT("the sum is %#" PRIx64 ", not %#" PRIx64, got, expected);
}

static ferry_status compare_written(void *state, ferry_index first, ferry_index count,
                                    const void *words)
{
    for (ferry_index k = 0; k < count; k++)
        if (((const uint64_t *)words)[k] != (uint64_t)((const probe *)state)->sweep.passes)
            return WRONG_RESULT("element %" PRId64 " is not the last pass's", first + k);
    return FERRY_OK;
}

static ferry_status check_writes(void *state)
{
    const probe *p = state;
    return inspect_array(p->queue, p->words, length_of(p), sizeof *p->words, compare_written,
                         state);
}

measurement measure_sweep(harness *h, const target *on, sweep_case which, trial *what)
{
    probe p = plan_probe(on, which);
    what->bytes = length_of(&p) * p.sweep.passes * (int64_t)sizeof(uint64_t);
    what->steps = (trial_steps){.set_up = set_up,
                                .poison = refill,
                                .launch = which.writes ? launch_writes : launch_reads,
                                .check = which.writes ? check_writes : check_reads};
    what->state = &p;
    measurement result = measure_trial(h, on, what);
    what->state = NULL;
    ferry_free(p.queue, p.words);
    ferry_free(p.queue, p.sums);
    return result;
}
