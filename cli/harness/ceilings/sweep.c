#include "sweep.h"

#include <inttypes.h>

enum {
    SMALLEST_CPU_SLICE = 4096,
    GPU_TEAMS_PER_UNIT = 4, /* few enough that all run at once, over the whole footprint */
    GPU_LANE_BYTES = 64,    /* a step of one lane: four vectors */
    FEWEST_GPU_LANES = 32,
    MOST_GPU_LANES = 256,
    SHORT_SLICE_LANES = 128,
    SHORT_SLICE_BYTES = 3 * SHORT_SLICE_LANES * GPU_LANE_BYTES,
    STAGGER_GRAIN = 24 * LEVEL_LINE, /* whole lines in thirds and in eighths */
    SWEPT_BYTES_PER_UNIT = 32 << 20, /* in one launch, which then costs little beside them */
    PASSES_ON_CHECK = 2
};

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

/* A CPU runs a team's lanes one after another, so each would sweep only its own part of a slice. */
static int team_size_for(const target *on, ferry_index slice_length, int most_lanes)
{
    if (!is_gpu(on))
        return 1;
    int lanes = FEWEST_GPU_LANES;
    while (lanes < most_lanes &&
           (ferry_index)lanes * GPU_LANE_BYTES < slice_length * (ferry_index)sizeof(uint64_t))
        lanes *= 2;
    return lanes < on->device->max_team_size ? lanes : on->device->max_team_size;
}

static ferry_index slice_length_for(size_t bytes, ferry_index slices, sweep_layout layout)
{
    ferry_index grain = layout == STAGGERED_SLICES ? STAGGER_GRAIN : LEVEL_SLICE_GRAIN;
    ferry_index grains = (ferry_index)(bytes / sizeof(uint64_t)) / slices / grain;
    if (layout == STAGGERED_SLICES)
        grains = (grains - grains / 64 - 1) | 1;
    return grain * (grains > 1 ? grains : 1);
}

swept_array plan_sweep(const target *on, size_t bytes, int threads, sweep_layout layout)
{
    level_sweep sweep = {(ferry_index)(bytes / SHORT_SLICE_BYTES),
                         SHORT_SLICE_BYTES / sizeof(uint64_t), .passes = 1};
    if (layout != SHORT_SLICES) {
        sweep.slices = slice_count(on, threads);
        sweep.slice_length = slice_length_for(bytes, sweep.slices, layout);
        double footprint = (double)(sweep.slices * sweep.slice_length) * sizeof(uint64_t);
        sweep.passes = is_check_device(on->device)
                           ? PASSES_ON_CHECK
                           : (ferry_index)ceil((double)SWEPT_BYTES_PER_UNIT * threads / footprint);
        /* A GPU's readers trade slices, which their own multiprocessor's cache would keep. */
        sweep.rotation = is_gpu(on) ? (sweep.slices * 5 / 13 | 1) : 0;
    }
    int lanes = team_size_for(on, sweep.slice_length,
                              layout == SHORT_SLICES ? SHORT_SLICE_LANES : MOST_GPU_LANES);
    return (swept_array){on->queue, sweep, .teams = ferry_teams(sweep.slices, lanes)};
}

void free_sweep(swept_array *array)
{
    ferry_free(array->queue, array->words);
    ferry_free(array->queue, array->sums);
}

static ferry_index length_of(const swept_array *a)
{
    return a->sweep.slices * a->sweep.slice_length;
}

size_t swept_footprint(const swept_array *array)
{
    return (size_t)length_of(array) * sizeof(uint64_t);
}

static bool reads(const swept_array *a)
{
    return a->sweep.way < SWEEP_WRITE;
}

static void add_up_words(swept_array *a)
{
    uint64_t words = 0, lines = 0;
#pragma omp parallel for reduction(+ : words, lines)
    for (ferry_index k = 0; k < length_of(a); k += LEVEL_LINE) {
        lines += level_word_at(k);
        for (int word = 0; word < LEVEL_LINE; word++)
            words += level_word_at(k + word);
    }
    a->sum_of_words = words;
    a->sum_of_lines = lines;
}

static ferry_status set_up(void *state)
{
    swept_array *a = state;
    if (a->sums)
        return FERRY_OK;
    /* Reused pages would lie where other threads placed them. */
    FERRY_TRY(ferry_trim_pool(a->queue));
    if (!a->words)
        FERRY_TRY(FERRY_NEW(a->queue, &a->words, length_of(a)));
    FERRY_TRY(FERRY_NEW(a->queue, &a->sums, a->sweep.slices));
    if (reads(a))
        add_up_words(a);
    return level_fill(a->queue, a->teams, a->sweep, a->words);
}

/* No two launches store the same words. */
static ferry_status write_words(swept_array *a, sweep_way way, ferry_index passes)
{
    level_sweep sweep = a->sweep;
    sweep.way = (int32_t)way;
    sweep.passes = passes;
    sweep.rotation = 0;
    a->sweep.stamp += (uint64_t)passes;
    return level_write(a->queue, a->teams, sweep, a->words);
}

static ferry_status launch(void *state)
{
    swept_array *a = state;
    return reads(a) ? level_read(a->queue, a->teams, a->sweep, a->words, a->sums)
                    : write_words(a, (sweep_way)a->sweep.way, a->sweep.passes);
}

static ferry_status poison(void *state)
{
    swept_array *a = state;
    if (a->sweep.way >= SWEEP_DAB) {
        a->background = a->sweep.stamp + 1;
        FERRY_TRY(write_words(a, SWEEP_STREAM, 1));
    }
    return ferry_fill(a->queue, a->sums, a->sweep.slices, &(uint64_t){0}, sizeof(uint64_t));
}

ferry_status rehearse_sweep(swept_array *array)
{
    FERRY_TRY(level_fill(array->queue, array->teams, array->sweep, NULL));
    FERRY_TRY(launch(array));
    FERRY_TRY(write_words(array, SWEEP_STREAM, 1));
    FERRY_TRY(write_words(array, SWEEP_ADD, 1));
    return write_words(array, SWEEP_WRITE, 1);
}

static uint64_t expected_sum(const swept_array *a)
{
    uint64_t words = (uint64_t)length_of(a), last = a->sweep.stamp;
    uint64_t thirds = (uint64_t)(a->sweep.slices * level_third(a->sweep));
    switch (a->sweep.way) {
    case SWEEP_READ:
    case SWEEP_READ_AHEAD:
        return (uint64_t)a->sweep.passes * a->sum_of_words;
    case SWEEP_TOUCH:
    case SWEEP_TOUCH_AHEAD:
        return (uint64_t)a->sweep.passes * a->sum_of_lines;
    case SWEEP_DAB:
    case SWEEP_DAB_AHEAD:
        return words * a->background + 2 * words / LEVEL_LINE * (last - a->background);
    case SWEEP_ADD:
        return words * a->background + thirds * (a->background + last);
    default:
        return words * last;
    }
}

/* The device adds up what it wrote. */
static ferry_status check(void *state)
{
    const swept_array *a = state;
    const level_sweep once = {a->sweep.slices, a->sweep.slice_length, 1, .way = SWEEP_READ};
    if (!reads(a))
        FERRY_TRY(level_read(a->queue, a->teams, once, a->words, a->sums));
    uint64_t got, expected = expected_sum(a);
    FERRY_TRY(sum_of_words(a->queue, a->sums, a->sweep.slices, &got));
    return got == expected ? FERRY_OK
                           : WRONG_RESULT("the sum is %#" PRIx64 ", not %#" PRIx64, got, expected);
}

static int64_t words_of_a_pass(const swept_array *a)
{
    if (a->sweep.way == SWEEP_ADD)
        return 3 * a->sweep.slices * level_third(a->sweep);
    return (a->sweep.way >= SWEEP_DAB ? 2 : 1) * length_of(a);
}

measurement measure_sweep(harness *h, const target *on, swept_array *array, sweep_way way,
                          trial *what)
{
    array->sweep.way = (int32_t)way;
    what->bytes = words_of_a_pass(array) * array->sweep.passes * (int64_t)sizeof(uint64_t);
    what->steps = (trial_steps){set_up, poison, NULL, launch, check};
    what->state = array;
    return measure_trial(h, on, what);
}
