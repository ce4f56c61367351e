#include "cases.h"

#include "harness/random.h"
#include "kernels.h"

#include <float.h>
#include <inttypes.h>

enum { SEED_A = 1, SEED_B, SEED_C };

static const struct {
    const char *name;
    int reads, writes, flops; /* one that writes no array reduces */
} cases[STREAM_CASES] = {
    [STREAM_COPY] = {"copy", 1, 1, 0}, [STREAM_SCALE] = {"scale", 1, 1, 1},
    [STREAM_ADD] = {"add", 2, 1, 1},   [STREAM_TRIAD] = {"triad", 2, 1, 2},
    [STREAM_DOT] = {"dot", 2, 0, 2},   [STREAM_SUM] = {"sum", 1, 0, 1},
    [STREAM_FILL] = {"fill", 0, 1, 0},
};

#define IN_TYPE(arrays, function, ...)                                                       \
    ((arrays)->type == FERRY_F32 ? function##_f32((arrays)->queue, (arrays)->n, __VA_ARGS__) \
                                 : function((arrays)->queue, (arrays)->n, __VA_ARGS__))

const char *stream_case_name(stream_case which)
{
    return cases[which].name;
}

memory_need stream_memory_need(ferry_type type, ferry_index n)
{
    double array = (double)n * (double)ferry_type_bytes(type);
    return (memory_need){.device = 3 * array, .largest_array = array};
}

ferry_index stream_full_length(const harness *h, const target *on, ferry_type type)
{
    ferry_index n = (ferry_index)(on->beyond_cache_bytes / ferry_type_bytes(type));
    while (n > 1 && !fits_easily(&h->host, on, stream_memory_need(type, n)))
        n /= 2;
    return n;
}

ferry_status stream_make_arrays(ferry_queue *queue, ferry_type type, ferry_index n,
                                stream_arrays *arrays)
{
    *arrays = (stream_arrays){.queue = queue, .n = n, .type = type};
    FERRY_TRY(ferry_allocate(queue, &arrays->a, n, ferry_type_bytes(type)));
    FERRY_TRY(ferry_allocate(queue, &arrays->b, n, ferry_type_bytes(type)));
    FERRY_TRY(ferry_allocate(queue, &arrays->c, n, ferry_type_bytes(type)));
    FERRY_TRY(FERRY_NEW(queue, &arrays->total, 1));
    FERRY_TRY(IN_TYPE(arrays, stream_random, arrays->a, SEED_A));
    FERRY_TRY(IN_TYPE(arrays, stream_random, arrays->b, SEED_B));
    return IN_TYPE(arrays, stream_random, arrays->c, SEED_C);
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
        return IN_TYPE(s, stream_copy, s->a, s->b);
    case STREAM_SCALE:
        return IN_TYPE(s, stream_scale, s->a, s->b, stream_scalar);
    case STREAM_ADD:
        return IN_TYPE(s, stream_add, s->a, s->b, s->c);
    case STREAM_TRIAD:
        return IN_TYPE(s, stream_triad, s->a, s->b, s->c, stream_scalar);
    case STREAM_DOT:
        return IN_TYPE(s, stream_dot, s->b, s->c, s->total);
    case STREAM_SUM:
        return IN_TYPE(s, stream_sum, s->b, s->total);
    default:
        return IN_TYPE(s, stream_fill, s->a, stream_scalar);
    }
}

ferry_status stream_rehearse(ferry_queue *stand_in, ferry_type type, ferry_index n)
{
    stream_arrays none = {.queue = stand_in, .n = n, .type = type};
    for (; none.running < STREAM_CASES; none.running++)
        FERRY_TRY(launch(&none));
    return IN_TYPE(&none, stream_random, NULL, SEED_A);
}

static inline double rounded(const stream_arrays *s, double number)
{
    return s->type == FERRY_F32 ? (float)number : number;
}

/* Element i of the output, or term i of the total. */
static inline double expected_at(const stream_arrays *s, ferry_index i)
{
    double b = rounded(s, random_real_at(SEED_B, i)), scalar = rounded(s, stream_scalar);
    switch (s->running) {
    case STREAM_COPY:
    case STREAM_SUM:
        return b;
    case STREAM_SCALE:
        return scalar * b;
    case STREAM_ADD:
        return b + rounded(s, random_real_at(SEED_C, i));
    case STREAM_TRIAD:
        return b + scalar * rounded(s, random_real_at(SEED_C, i));
    case STREAM_DOT:
        return b * rounded(s, random_real_at(SEED_C, i));
    default:
        return scalar;
    }
}

static ferry_status poison(void *state)
{
    const stream_arrays *s = state;
    if (!cases[s->running].writes)
        return ferry_fill(s->queue, s->total, 1, &(double){NAN}, sizeof(double));
    return s->type == FERRY_F32 ? ferry_fill(s->queue, s->a, s->n, &(float){NAN}, sizeof(float))
                                : ferry_fill(s->queue, s->a, s->n, &(double){NAN}, sizeof(double));
}

static inline double element_at(const stream_arrays *s, const void *elements, ferry_index k)
{
    return s->type == FERRY_F32 ? ((const float *)elements)[k] : ((const double *)elements)[k];
}

static ferry_status check_elements(void *state, ferry_index first, ferry_index count,
                                   const void *elements)
{
    const stream_arrays *s = state;
    /* Each operation on these positive numbers rounds by half an epsilon, here and there. */
    double relative_error =
        cases[s->running].flops * (s->type == FERRY_F32 ? FLT_EPSILON : DBL_EPSILON);
    ferry_index wrong = count;
#pragma omp parallel for reduction(min : wrong)
    for (ferry_index k = 0; k < count; k++) {
        double expected = expected_at(s, first + k);
        if (!is_within(element_at(s, elements, k), expected, relative_error * expected) &&
            k < wrong)
            wrong = k;
    }
    if (wrong >= count)
        return FERRY_OK;
    return WRONG_RESULT("element %" PRId64 " is %.17g, not %.17g", first + wrong,
                        element_at(s, elements, wrong), expected_at(s, first + wrong));
}

static ferry_status check_total(const stream_arrays *s)
{
    double got, expected = 0;
    FERRY_TRY(ferry_copy(s->queue, &got, s->total, sizeof got));
#pragma omp parallel for reduction(+ : expected)
    for (ferry_index i = 0; i < s->n; i++)
        expected += expected_at(s, i);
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
    if (!cases[s->running].writes)
        return check_total(s);
    return inspect_array(s->queue, s->a, s->n, ferry_type_bytes(s->type), check_elements, state);
}

trial stream_trial(stream_arrays *arrays, stream_case which)
{
    arrays->running = which;
    short_text count = format_count(arrays->n);
    int reads = cases[which].reads, writes = cases[which].writes;
    int64_t array = arrays->n * (int64_t)ferry_type_bytes(arrays->type);
    return (trial){
        .workload = "stream",
        .name = cases[which].name,
        .variant = format_text("%s", writes ? "tiles" : "reduce"),
        .note = format_text("%s %s", count.text, arrays->type == FERRY_F32 ? "floats" : "doubles"),
        .bytes = (reads + writes) * array,
        .traffic = {(double)(reads * array), (double)(writes * array),
                    .footprint = (double)((reads + writes) * array)},
        .flops = cases[which].flops * arrays->n,
        .steps = {.poison = poison, .launch = launch, .check = check},
        .state = arrays,
    };
}
