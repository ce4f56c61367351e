#include "spatter_race.h"

#include "compare.h"
#include "peers/spatter_loop.h"

#include "workloads/spatter/check.h"
#include "workloads/stream/cases.h"

/* A slow config gets fewer rounds, so that the suites take minutes on two cores. */
enum { MOST_ROUNDS = 10, PAGE_WORDS = 512 };
static const double enough_seconds = 0.75;

typedef struct {
    spatter_buffers buffers;
    plain_config plain;
    uint64_t *plain_dense;
    ferry_index plain_stride;
} race;

static ferry_status run_ours(void *state)
{
    return spatter_launch(&((race *)state)->buffers);
}

static ferry_status run_plain(void *state)
{
    const race *r = state;
    const double *source = (const double *)r->buffers.source;
    if (r->plain_dense)
        openmp_gather(r->plain, source, (double *)r->plain_dense, r->plain_stride);
    else
        openmp_scatter(r->plain, (double *)r->buffers.destination, source);
    return FERRY_OK;
}

/* Like Spatter, it takes the best run. */
static ferry_status run_race(race *r, entrant rival, spatter_speeds *speeds)
{
    const spatter_buffers *b = &r->buffers;
    FERRY_TRY(spatter_poison(b));
    FERRY_TRY(spatter_launch(b));
    FERRY_TRY(spatter_check(b));

    entrant both[] = {{.who.run = run_ours, .state = r}, rival};
    race_rules rules = {MOST_ROUNDS, enough_seconds,
                        .starts_cold = ferry_queue_device(b->queue)->device_class == FERRY_CPU};
    FERRY_TRY(time_in_turns(b->queue, both, rival.who.run ? 2 : 1, rules));
    double bytes = (double)spatter_bytes_moved(&b->plan->config);
    *speeds =
        (spatter_speeds){bytes / *both[0].seconds, rival.who.run ? bytes / *both[1].seconds : 0};
    return FERRY_OK;
}

/* Of a gather, only the last iteration is known to be in place. */
static ferry_status check_plain(const race *r, int threads)
{
    const plain_config *c = &r->plain;
    if (!r->plain_dense)
        return spatter_check_stores(&r->buffers);
    const uint64_t *slot =
        r->plain_dense + (threads - 1) * r->plain_stride + (c->count - 1) % c->wrap * c->length;
    for (ferry_index j = 0; j < c->length; j++)
        if (slot[j] != spatter_word_at(c->pattern[j] + c->delta * (c->count - 1)))
            return WRONG_RESULT("the plain loop's last iteration");
    return FERRY_OK;
}

static ferry_status race_plain_loop(race *r, spatter_speeds *speeds)
{
    const spatter_config *config = &r->buffers.plan->config;
    ferry_queue *queue = r->buffers.queue;
    int threads = ferry_queue_device(queue)->compute_units;
    r->plain = (plain_config){config->patterns[SPATTER_MAIN].entries, spatter_length(config),
                              config->deltas[SPATTER_MAIN], config->count, config->wrap};
    r->plain_stride = (r->plain.length * config->wrap / PAGE_WORDS + 1) * PAGE_WORDS;
    if (config->kernel == SPATTER_GATHER)
        FERRY_TRY(FERRY_NEW(queue, &r->plain_dense, threads * r->plain_stride));
    FERRY_TRY(spatter_poison(&r->buffers));
    FERRY_TRY(run_plain(r));
    FERRY_TRY(check_plain(r, threads));
    return run_race(r, (entrant){.who.run = run_plain, .state = r}, speeds);
}

static ferry_status race_ceiling(race *r, spatter_speeds *speeds)
{
    const spatter_config *config = &r->buffers.plan->config;
    stream_arrays arrays;
    ferry_status status = stream_make_arrays(r->buffers.queue, FERRY_F64,
                                             spatter_length(config) * config->count, &arrays);
    trial ceiling =
        stream_trial(&arrays, config->kernel == SPATTER_GATHER ? STREAM_SUM : STREAM_FILL);
    if (status == FERRY_OK)
        status = ceiling.steps.poison(&arrays);
    if (status == FERRY_OK)
        status = run_race(r, (entrant){.who.run = ceiling.steps.launch, .state = &arrays}, speeds);
    if (status == FERRY_OK)
        status = ceiling.steps.check(&arrays);
    stream_free_arrays(&arrays);
    return status;
}

ferry_status spatter_race(const target *on, const spatter_config *config, bool load_only,
                          spatter_rival rival, spatter_speeds *speeds)
{
    FERRY_TRY(spatter_check_sizes(config));
    spatter_plan plan = spatter_make_plan(config, on, (spatter_mode){.load_only = load_only});
    race r = {.buffers = {.plan = &plan, .queue = on->queue}};
    ferry_status status = spatter_make_buffers(&r.buffers);
    if (status == FERRY_OK)
        status = rival == BESIDE_PLAIN_LOOP ? race_plain_loop(&r, speeds)
                 : rival == BESIDE_CEILING  ? race_ceiling(&r, speeds)
                                            : run_race(&r, (entrant){0}, speeds);
    spatter_free_buffers(&r.buffers);
    ferry_free(on->queue, r.plain_dense);
    return status ? ferry_fail(status, "%s: %s", config->origin, ferry_error()) : FERRY_OK;
}
