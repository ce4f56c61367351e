/* The host's side of the radix sort for CPUs. */
#include "algorithms/indices.h"
#include "algorithms/sort/kernels.h"
#include "algorithms/sort/method.h"

enum {
    SPAN = 1 << 14, /* keys, at the least */
    LONGEST_LONE_SPAN = 1 << 15,
    FEWEST_BUCKET_BITS = 7,
    KEYS_A_LINE_SLOT = 32, /* which keeps the lines to a few per cent of the memory */
    CACHE_LINE_BYTES = 64
};

typedef struct {
    span_sort job;
    span_findings *found;
    ferry_index *counts, *cuts;
    records lines;
} span_plan;

static ferry_status run_step(const sort_job *job, const span_plan *plan, int step,
                             ferry_index teams)
{
    return BY_WIDTH(job->key_bytes, ferry_sort_spans, job->queue, ferry_teams(teams, FERRY_AUTO),
                    plan->job, step, plan->found, job->in.keys, job->in.values, job->out.keys,
                    job->out.values, job->spare.keys, job->spare.values, plan->counts,
                    plan->lines.keys, plan->lines.values, plan->cuts);
}

static void plan_rounds(const sort_job *job, span_plan *plan, carving *memory)
{
    span_sort *sizes = &plan->job;
    const ferry_index threads = ferry_queue_device(job->queue)->compute_units;
    sizes->spans = job->count / SPAN;
    sizes->bucket_bits = FEWEST_BUCKET_BITS;
    while (sizes->bucket_bits < MOST_BUCKET_BITS &&
           INT64_C(1) << sizes->bucket_bits < sizes->spans &&
           (threads * LINE * KEYS_A_LINE_SLOT << (sizes->bucket_bits + 1)) <= job->count)
        sizes->bucket_bits++;
    sizes->shares = lesser(threads, sizes->spans);
    sizes->streams =
        ((uintptr_t)job->out.keys | (uintptr_t)job->out.values) % CACHE_LINE_BYTES == 0;
    const ferry_index rows = sizes->shares << sizes->bucket_bits;
    _Static_assert(LINE << FEWEST_BUCKET_BITS >= 2 * SAMPLES,
                   "the samples are sorted in the lines");
    plan->found = ferry_carve(memory, 1, sizeof *plan->found);
    plan->counts = ferry_carve(memory, rows, sizeof *plan->counts);
    plan->cuts = ferry_carve(memory, sizes->spans + 1, sizeof *plan->cuts);
    plan->lines.keys = ferry_carve(memory, rows * LINE, job->key_bytes);
    plan->lines.values = ferry_carve(memory, rows * LINE, (size_t)job->value_bytes);
}

/* Only the device knows how many rounds are needed, so the others' launches do nothing. */
ferry_status ferry_radix_sort_by_spans(const sort_job *job, carving *memory)
{
    span_plan plan = {.job = {job->order, job->count, .value_bytes = job->value_bytes}};
    if (job->count <= LONGEST_LONE_SPAN)
        return memory->start ? run_step(job, &plan, SORTING_SPANS, 1) : FERRY_OK;
    plan_rounds(job, &plan, memory);
    if (!memory->start)
        return FERRY_OK;
    FERRY_TRY(BY_WIDTH(job->key_bytes, ferry_survey_keys, job->queue, ferry_range(job->count - 1),
                       job->order, job->in.keys, &plan.found->varying, &plan.found->descents));
    FERRY_TRY(run_step(job, &plan, CHOOSING_ROUNDS, 1));
    for (; plan.job.round * plan.job.bucket_bits < job->end_bit - job->first_bit;
         plan.job.round++) {
        FERRY_TRY(run_step(job, &plan, COUNTING_BUCKETS, plan.job.shares));
        FERRY_TRY(run_step(job, &plan, FILLING_BUCKETS, plan.job.shares));
    }
    FERRY_TRY(run_step(job, &plan, CUTTING_SPANS, plan.job.spans + 1));
    return run_step(job, &plan, SORTING_SPANS, plan.job.spans);
}
