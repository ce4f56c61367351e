#include "levels.h"

#include "check.h"
#include "data_kernels.h"
#include "level_kernels.h"
#include "measure.h"

#include <inttypes.h>
#include <string.h>

enum {
    SWEEP_RUNS = 5,
    GPU_TEAMS_PER_UNIT = 8,
    SWEPT_BYTES_PER_UNIT = 32 << 20 /* in one launch, which then costs little beside them */
};

typedef struct {
    ferry_queue *queue;
    spatter_sweep sweep;
    uint64_t *words, *sums;
} probe;

static ferry_index length_of(const probe *p)
{
    return p->sweep.slices * p->sweep.slice_length;
}

static ferry_shape teams_of(const probe *p)
{
    return ferry_teams(p->sweep.slices, FERRY_AUTO);
}

static ferry_status refill(void *state)
{
    const probe *p = state;
    FERRY_TRY(spatter_fill(p->queue, teams_of(p), p->sweep.slices, 1, true, p->sums));
    return spatter_fill(p->queue, teams_of(p), length_of(p), p->sweep.slice_length, false,
                        p->words);
}

static ferry_status launch_reads(void *state)
{
    const probe *p = state;
    return spatter_sweep_reading(p->queue, teams_of(p), p->sweep, p->words, p->sums);
}

static ferry_status launch_writes(void *state)
{
    const probe *p = state;
    return spatter_sweep_writing(p->queue, teams_of(p), p->sweep, p->words);
}

static ferry_status check_reads(void *state)
{
    const probe *p = state;
    uint64_t got, expected = 0;
    FERRY_TRY(spatter_add_sums(p->queue, p->sums, p->sweep.slices, &got));
    for (ferry_index k = 0; k < length_of(p); k++)
        expected += spatter_word_at(k) * (uint64_t)p->sweep.passes;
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

static double time_sweeps(harness *h, const target *on, const char *name, probe *p,
                          trial_step *launch, trial_step *check)
{
    trial what = {
        .workload = "bandwidth of",
        .name = name,
        .bytes = length_of(p) * p->sweep.passes * (int64_t)sizeof(uint64_t),
        .runs = SWEEP_RUNS,
        .steps = {.set_up = refill, .poison = refill, .launch = launch, .check = check},
        .state = p,
    };
    measurement result = measure_trial(h, on, &what);
    return bandwidth_of(&what, &result);
}

/* The array is well inside this cache and well outside the one before. On a GPU the teams trade
 * slices, which their own multiprocessor's cache would otherwise keep. */
static void measure_cache(harness *h, const target *on, spatter_levels *levels, int index)
{
    spatter_level *level = &levels->caches[index];
    bool is_gpu = on->device->device_class == FERRY_GPU;
    double below = index ? (double)level[-1].bytes : (double)level->bytes / 8;
    double words = sqrt(below * (double)level->bytes) / sizeof(uint64_t);

    probe p = {.queue = on->queue};
    p.sweep.slices = levels->threads * (is_gpu ? GPU_TEAMS_PER_UNIT : 1);
    p.sweep.slice_length = SPATTER_SLICE_GRAIN *
                           (ferry_index)ceil(words / (double)p.sweep.slices / SPATTER_SLICE_GRAIN);
    p.sweep.passes = (ferry_index)ceil((double)SWEPT_BYTES_PER_UNIT * levels->threads /
                                       ((double)length_of(&p) * sizeof(uint64_t)));
    ferry_status status = FERRY_NEW(p.queue, &p.words, length_of(&p));
    if (status == FERRY_OK)
        status = FERRY_NEW(p.queue, &p.sums, p.sweep.slices);
    note_failure(h, level->name, status);
    if (status == FERRY_OK) {
        level->write = time_sweeps(h, on, level->name, &p, launch_writes, check_writes);
        p.sweep.rotation = is_gpu ? (p.sweep.slices * 5 / 13 | 1) : 0;
        level->read = time_sweeps(h, on, level->name, &p, launch_reads, check_reads);
    }
    ferry_free(p.queue, p.words);
    ferry_free(p.queue, p.sums);
}

/* A GPU's driver reports only its last cache. A cache no larger than the one before holds nothing
 * that the other does not. */
static spatter_levels list_caches(const machine *host, const target *on, int threads)
{
    static const char *const names[MAX_CACHE_LEVELS] = {"L1", "L2", "L3", "L4", "L5"};
    spatter_levels levels = {.threads = threads};
    if (on->device->device_class == FERRY_GPU) {
        if (on->cache_bytes)
            levels.caches[levels.count++] = (spatter_level){.name = "L2", .bytes = on->cache_bytes};
        return levels;
    }
    for (int k = 0; k < host->cache_levels; k++) {
        size_t bytes = reachable_cache_bytes(host->caches[k], threads);
        if (!levels.count || bytes > levels.caches[levels.count - 1].bytes)
            levels.caches[levels.count++] = (spatter_level){.name = names[k], .bytes = bytes};
    }
    return levels;
}

spatter_level spatter_level_holding(harness *h, const target *on, const spatter_plan *plan,
                                    int64_t footprint, spatter_levels *levels)
{
    int threads = strcmp(on->device->backend, "openmp") ? on->device->compute_units : plan->threads;
    if (levels->threads != threads)
        *levels = list_caches(&h->host, on, threads);
    for (int k = 0; k < levels->count; k++) {
        spatter_level *level = &levels->caches[k];
        if ((size_t)footprint > level->bytes)
            continue;
        if (h->wants_ceilings && !level->attempted)
            measure_cache(h, on, levels, k);
        level->attempted = true;
        return *level;
    }
    return (spatter_level){.name = "memory", .read = on->ceiling.read, .write = on->ceiling.write};
}

double spatter_level_bandwidth(const spatter_level *level, spatter_move move)
{
    if (move != SPATTER_BOTH_SPARSE)
        return spatter_writes_sparse(move) ? level->write : level->read;
    return level->read > 0 && level->write > 0 ? 2 / (1 / level->read + 1 / level->write) : 0;
}
