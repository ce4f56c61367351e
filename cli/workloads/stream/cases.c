#include "cases.h"

#include "kernels.h"
#include "workloads/random.h"

#include <float.h>
#include <inttypes.h>

enum { SEED_A = 1, SEED_B, SEED_C };

static const struct {
    const char *name;
    int arrays, flops;
    bool reduces;
} cases[STREAM_CASES] = {
    [STREAM_COPY] = {"copy", 2, 0, false}, [STREAM_SCALE] = {"scale", 2, 1, false},
    [STREAM_ADD] = {"add", 3, 1, false},   [STREAM_TRIAD] = {"triad", 3, 2, false},
    [STREAM_DOT] = {"dot", 2, 2, true},    [STREAM_SUM] = {"sum", 1, 1, true},
    [STREAM_FILL] = {"fill", 1, 0, false},
};

const char *stream_case_name(stream_case which)
{
    return cases[which].name;
}

memory_need stream_memory_need(ferry_index n)
{
    double array = (double)n * sizeof(double);
    return (memory_need){.device = 3 * array, .largest_array = array};
}

ferry_status stream_make_arrays(ferry_queue *queue, ferry_index n, stream_arrays *arrays)
{
    *arrays = (stream_arrays){.queue = queue, .n = n};
    FERRY_TRY(FERRY_NEW(queue, &arrays->a, n));
    FERRY_TRY(FERRY_NEW(queue, &arrays->b, n));
    FERRY_TRY(FERRY_NEW(queue, &arrays->c, n));
    FERRY_TRY(FERRY_NEW(queue, &arrays->total, 1));
    FERRY_TRY(stream_random(queue, n, arrays->a, SEED_A));
    FERRY_TRY(stream_random(queue, n, arrays->b, SEED_B));
    return stream_random(queue, n, arrays->c, SEED_C);
}

void stream_free_arrays(stream_arrays *arrays)
{
    ferry_free(arrays->queue, arrays->a);
    ferry_free(arrays->queue, arrays->b);
    ferry_free(arrays->queue, arrays->c);
    ferry_free(arrays->queue, arrays->total);
}

static ferry_status launch(void *state)
{
    const stream_arrays *s = state;
    switch (s->running) {
    case STREAM_COPY:
        return stream_copy(s->queue, s->n, s->a, s->b);
    case STREAM_SCALE:
        return stream_scale(s->queue, s->n, s->a, s->b, stream_scalar);
    case STREAM_ADD:
        return stream_add(s->queue, s->n, s->a, s->b, s->c);
    case STREAM_TRIAD:
        return stream_triad(s->queue, s->n, s->a, s->b, s->c, stream_scalar);
    case STREAM_DOT:
        return stream_dot(s->queue, s->n, s->b, s->c, s->total);
    case STREAM_SUM:
        return stream_sum(s->queue, s->n, s->b, s->total);
    default:
        return stream_fill(s->queue, s->n, s->a, stream_scalar);
    }
}

ferry_status stream_rehearse(ferry_queue *stand_in, ferry_index n)
{
    stream_arrays none = {.queue = stand_in, .n = n};
    for (; none.running < STREAM_CASES; none.running++)
        FERRY_TRY(launch(&none));
    return stream_random(stand_in, n, NULL, SEED_A);
}

/* Element i of the output, or term i of the total. */
static inline double expected_at(stream_case which, ferry_index i)
{
    switch (which) {
    case STREAM_COPY:
    case STREAM_SUM:
        return random_real_at(SEED_B, i);
    case STREAM_SCALE:
        return stream_scalar * random_real_at(SEED_B, i);
    case STREAM_ADD:
        return random_real_at(SEED_B, i) + random_real_at(SEED_C, i);
    case STREAM_TRIAD:
        return random_real_at(SEED_B, i) + stream_scalar * random_real_at(SEED_C, i);
    case STREAM_DOT:
        return random_real_at(SEED_B, i) * random_real_at(SEED_C, i);
    default:
        return stream_scalar;
    }
}

static ferry_status poison(void *state)
{
    const stream_arrays *s = state;
    double nan = NAN;
    if (cases[s->running].reduces)
        return ferry_fill(s->queue, s->total, 1, &nan, sizeof nan);
    return ferry_fill(s->queue, s->a, s->n, &nan, sizeof nan);
}

static ferry_status check_elements(void *state, ferry_index first, ferry_index count,
                                   const void *elements)
{
    stream_case which = ((const stream_arrays *)state)->running;
    const double *got = elements;
    /* Each operation on these positive numbers rounds by half an epsilon, here and there. */
    double relative_error = cases[which].flops * DBL_EPSILON;
    ferry_index wrong = count;
#pragma omp parallel for reduction(min : wrong)
    for (ferry_index k = 0; k < count; k++) {
        double expected = expected_at(which, first + k);
        if (!is_within(got[k], expected, relative_error * expected) && k < wrong)
            wrong = k;
    }
    if (wrong >= count)
        return FERRY_OK;
    return WRONG_RESULT("element %" PRId64 " is %.17g, not %.17g", first + wrong, got[wrong],
                        expected_at(which, first + wrong));
}

static ferry_status check_total(const stream_arrays *s)
{
    double got, expected = 0;
    FERRY_TRY(ferry_copy(s->queue, &got, s->total, sizeof got));
#pragma omp parallel for reduction(+ : expected)
    for (ferry_index i = 0; i < s->n; i++)
        expected += expected_at(s->running, i);
    /* The worst case for any order, n roundings, would hide a lost term among 2^26. Those of random
     * terms add up as a random walk: 10 sqrt(n) is passed with a probability below 2n exp(-50). */
    double roundings = fmin((double)s->n, 10 * sqrt((double)s->n));
    if (!is_within(got, expected, roundings * DBL_EPSILON * expected))
        return WRONG_RESULT("the total is %.17g, not %.17g", got, expected);
    return FERRY_OK;
}

static ferry_status check(void *state)
{
    const stream_arrays *s = state;
    if (cases[s->running].reduces)
        return check_total(s);
    return inspect_array(s->queue, s->a, s->n, sizeof *s->a, check_elements, state);
}

trial stream_trial(stream_arrays *arrays, stream_case which)
{
    arrays->running = which;
    short_text count = format_count(arrays->n);
    return (trial){
        .workload = "stream",
        .name = cases[which].name,
        .variant = format_text("%s", cases[which].reduces ? "reduce" : "tiles"),
        .note = format_text("%s doubles", count.text),
        .bytes = cases[which].arrays * arrays->n * (int64_t)sizeof(double),
        .flops = cases[which].flops * arrays->n,
        .steps = {.poison = poison, .launch = launch, .check = check},
        .state = arrays,
    };
}
