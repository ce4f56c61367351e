/* The host's side of the radix sort for GPUs. */
#include "algorithms/indices.h"
#include "algorithms/sort/kernels.h"
#include "algorithms/sort/method.h"

enum {
    FIXED_SCRATCH_BYTES =
        16 + (WARPS + DIGITS) * sizeof(uint64_t) + sizeof(uint32_t) * WARPS * DIGITS,
    SCRATCH_BYTES = 112 << 10, /* two teams fill a multiprocessor of an H100 */
    REGISTERS_FOR_THREE_TEAMS = 80,
    SHORT_ROWS = 15,
    COUNTING_TEAMS_A_UNIT = 6
};

typedef struct {
    const sort_job *job;
    int passes, rows;
    ferry_index portion, portions; /* keys of one, and how many */
    uint64_t *totals, *progress;
    uint32_t *posts;
    ferry_index words; /* of those three */
} tiling;

/* Long tiles write long runs, and look back seldom. With an odd number of rows, the runs of evenly
 * spread digits start in different banks of scratch. */
static int rows_for(const sort_job *job, const ferry_device *device)
{
    const ferry_index room =
        lesser((ferry_index)device->max_scratch_bytes, SCRATCH_BYTES) - FIXED_SCRATCH_BYTES;
    const ferry_index fitting =
        (room / DIGITS / ((ferry_index)job->key_bytes + job->value_bytes) - 1) | 1;
    const bool is_short = job->count < (ferry_index)device->compute_units * 2 * SHORT_ROWS * DIGITS;
    return (int)lesser(fitting, is_short ? SHORT_ROWS : MOST_ROWS(job->key_bytes));
}

static ferry_status count_digits(ferry_queue *queue, const tiling *plan)
{
    const sort_job *job = plan->job;
    const ferry_index most =
        (ferry_index)ferry_queue_device(queue)->compute_units * COUNTING_TEAMS_A_UNIT;
    /* A team's counters have 32 bits. */
    const ferry_index teams =
        lesser(divide_up(job->count, COUNTED_ROWS * DIGITS), greater(most, plan->portions));
    const ferry_shape shape = ferry_with_scratch(ferry_teams(teams, FERRY_AUTO),
                                                 job->key_bytes * DIGITS * sizeof(uint32_t));
    FERRY_TRY(ferry_fill(queue, plan->totals, plan->words, &(uint64_t){0}, sizeof(uint64_t)));
    return BY_WIDTH(job->key_bytes, ferry_count_digits, queue, shape, job->order,
                    job->order.is_float, job->first_bit, plan->passes, job->count, teams,
                    job->in.keys, plan->totals);
}

static ferry_status place(ferry_queue *queue, const tiling *plan, int pass, records from,
                          records to)
{
    const sort_job *job = plan->job;
    const ferry_index tile = (ferry_index)plan->rows * DIGITS;
    const size_t scratch_bytes =
        FIXED_SCRATCH_BYTES + (size_t)tile * (job->key_bytes + (size_t)job->value_bytes);
    for (ferry_index k = 0; k < plan->portions; k++) {
        const digit_pass portion = {job->order, k * plan->portion,
                                    lesser(job->count - k * plan->portion, plan->portion), pass,
                                    job->first_bit + pass * DIGIT_BITS};
        ferry_shape shape = ferry_with_scratch(
            ferry_teams(divide_up(portion.count, tile), FERRY_AUTO), scratch_bytes);
        if (job->key_bytes + (size_t)job->value_bytes == sizeof(uint32_t))
            shape = ferry_with_registers(shape, REGISTERS_FOR_THREE_TEAMS);
        FERRY_TRY(BY_WIDTH(job->key_bytes, ferry_place_by_digit, queue, shape, portion, plan->rows,
                           job->value_bytes, job->order.is_float, from.keys, from.values, to.keys,
                           to.values, plan->totals + pass * DIGITS,
                           plan->progress + (pass * (plan->portions + 1) + k) * PROGRESS_WORDS,
                           plan->posts + portion.first / tile * DIGITS));
    }
    return FERRY_OK;
}

/* The passes go back and forth, and end in `out`. An odd number of them in place starts from a
 * copy. */
static ferry_status find_source(const sort_job *job, int passes, void **array, void *out,
                                void *spare, size_t bytes)
{
    if (passes % 2 == 0 || *array != out || !out)
        return FERRY_OK;
    *array = spare;
    return ferry_copy(job->queue, spare, out, (size_t)job->count * bytes);
}

ferry_status ferry_radix_sort_by_tiles(const sort_job *job, carving *memory)
{
    tiling plan = {job, (int)divide_up(job->end_bit - job->first_bit, DIGIT_BITS),
                   .rows = rows_for(job, ferry_queue_device(job->queue))};
    const ferry_index tile = (ferry_index)plan.rows * DIGITS;
    const size_t bytes_before = memory->bytes;
    plan.portion = ((1 << POSTED_BITS) - 1) / tile * tile;
    plan.portions = divide_up(job->count, plan.portion);
    plan.totals = ferry_carve(memory, plan.passes * DIGITS, sizeof *plan.totals);
    plan.progress = ferry_carve(memory, plan.passes * (plan.portions + 1) * PROGRESS_WORDS,
                                sizeof *plan.progress);
    plan.posts = ferry_carve(memory, divide_up(job->count, tile) * DIGITS, sizeof *plan.posts);
    plan.words = (ferry_index)((memory->bytes - bytes_before) / sizeof(uint64_t));
    if (!memory->start)
        return FERRY_OK;

    records from = job->in;
    FERRY_TRY(count_digits(job->queue, &plan));
    FERRY_TRY(
        find_source(job, plan.passes, &from.keys, job->out.keys, job->spare.keys, job->key_bytes));
    FERRY_TRY(find_source(job, plan.passes, &from.values, job->out.values, job->spare.values,
                          (size_t)job->value_bytes));
    for (int pass = 0; pass < plan.passes; pass++) {
        records to = (plan.passes - pass) % 2 ? job->out : job->spare;
        if (pass == plan.passes - 1 && !job->wants_keys)
            to.keys = NULL;
        FERRY_TRY(place(job->queue, &plan, pass, from, to));
        from = to;
    }
    return FERRY_OK;
}
