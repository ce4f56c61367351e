#include "spmv_race.h"

#include "harness/measure.h"
#include "workloads/spmv/product.h"

enum { TIMED_PLANS = 3 };

/* Some strategies, and blocks on a CPU, need a large part of a second for one product. */
static const double patience = 0.2;

typedef struct {
    const spmv_device_arrays *arrays;
    ferry_spmv_plan *plan;
} planned;

typedef struct {
    spmv_device_arrays arrays;
    peer_product product;
    planned plans[MOST_STRATEGIES];
    void *peer_states[SPMV_PEERS];
    entrant entrants[MOST_STRATEGIES + SPMV_PEERS];
    double *medians[MOST_STRATEGIES + SPMV_PEERS]; /* where each entrant's goes */
    int count;
} field;

static ferry_status run_plan(void *state)
{
    const planned *p = state;
    return spmv_multiply(p->arrays, p->plan, FERRY_SPMV_WHOLE);
}

static ferry_status poison(void *arrays)
{
    return spmv_poison(arrays);
}

static ferry_status check(void *arrays)
{
    return spmv_check(arrays);
}

static void enter(field *f, const char *name, step *run, void *state, double *median)
{
    f->medians[f->count] = median;
    f->entrants[f->count++] = (entrant){.who = {name, run, NULL}, .state = state};
}

static ferry_status enter_strategies(const spmv_race *what, field *f, spmv_times *times)
{
    for (int s = 0; s < what->strategy_count; s++) {
        ferry_spmv_options options = {.strategy = ferry_spmv_strategy_at(s)};
        if (spmv_is_hopeless(options.strategy, ferry_queue_device(what->queue), times->entries))
            continue;
        f->plans[s].arrays = &f->arrays;
        FERRY_TRY(
            ferry_spmv_plan_create(what->queue, &f->arrays.matrix, &options, &f->plans[s].plan));
        enter(f, options.strategy, run_plan, &f->plans[s], &times->strategy_seconds[s]);
    }
    return FERRY_OK;
}

static ferry_status enter_peers(const spmv_race *what, field *f, spmv_times *times)
{
    f->product = (peer_product){what->queue, f->arrays.matrix, f->arrays.x,
                                f->arrays.y, what->vectors,    what->order};
    for (int p = 0; p < SPMV_PEERS; p++) {
        const spmv_peer *peer = what->peers[p];
        ferry_status status = peer->prepare(&f->product, &f->peer_states[p]);
        if (status == FERRY_OK)
            enter(f, peer->name, peer->run, f->peer_states[p], &times->peer_seconds[p]);
        else if (status != FERRY_ERROR_UNSUPPORTED)
            return ferry_fail(status, "%s, %s: %s", times->name.text, peer->name, ferry_error());
    }
    return FERRY_OK;
}

/* After the race, so that the kernels are compiled and no freed memory slows the products. */
static ferry_status time_planning(field *f, spmv_times *times)
{
    ferry_spmv_plan **plan = &f->plans[0].plan;
    double seconds[TIMED_PLANS];
    for (int k = 0; k < TIMED_PLANS; k++) {
        ferry_spmv_plan_destroy(*plan);
        FERRY_TRY(ferry_spmv_plan_create(f->arrays.queue, &f->arrays.matrix, NULL, plan));
        seconds[k] = ferry_spmv_plan_report(*plan)->seconds;
    }
    sort_reals(seconds, TIMED_PLANS);
    const ferry_spmv_report *report = ferry_spmv_plan_report(*plan);
    times->plan_seconds = seconds[TIMED_PLANS / 2];
    times->plan_share_of_csr = (double)report->bytes / spmv_csr_bytes(&f->arrays.matrix);
    times->variant = format_text("%s", report->variant);
    return FERRY_OK;
}

static ferry_status run_field(const spmv_race *what, field *f, spmv_times *times)
{
    const spmv_problem *problem = f->arrays.problem;
    *times = (spmv_times){.name = problem->name, .entries = problem->matrix.entries};
    if (times->entries == 0 || times->entries > INT32_MAX)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: the peers take 1 to %d entries",
                          problem->source, INT32_MAX);
    FERRY_TRY(spmv_upload_arrays(&f->arrays));
    FERRY_TRY(enter_strategies(what, f, times));
    FERRY_TRY(enter_peers(what, f, times));
    comparison rules = {.name = times->name.text,
                        .queue = what->queue,
                        .state = &f->arrays,
                        .poison = poison,
                        .check = check};
    bool is_auto_alone = what->strategy_count == 1;
    bool may_be_slow = !is_auto_alone || what->vectors;
    FERRY_TRY(time_entrants(&rules, f->entrants, f->count, may_be_slow ? patience : 0));
    for (int k = 0; k < f->count; k++)
        *f->medians[k] = f->entrants[k].median;
    return is_auto_alone ? time_planning(f, times) : FERRY_OK;
}

ferry_status race_matrix(const spmv_race *what, const char *source, spmv_times *times)
{
    /* A GPU checks its own results: that spares two copies of y for every check. */
    spmv_inputs inputs = {.has_type = true,
                          .type = what->type,
                          .takes_real_parts = true,
                          .has_random_x = true,
                          .checks_on_device = !ferry_queue_device(what->queue)->uses_host_memory,
                          .alpha = {1, 0},
                          .vectors = what->vectors,
                          .order = what->order};
    machine host;
    FERRY_TRY(inspect_machine(&host));
    spmv_problem problem;
    field f = {.arrays = {.problem = &problem, .queue = what->queue}};
    ferry_status status = spmv_load_problem(source, &inputs, host.memory_bytes, &problem);
    if (status == FERRY_OK)
        status = run_field(what, &f, times);

    for (int s = 0; s < what->strategy_count; s++)
        ferry_spmv_plan_destroy(f.plans[s].plan);
    for (int p = 0; p < SPMV_PEERS; p++)
        if (f.peer_states[p] && what->peers[p]->release)
            what->peers[p]->release(f.peer_states[p]);
    spmv_free_arrays(&f.arrays);
    spmv_free_problem(&problem);
    return status;
}
