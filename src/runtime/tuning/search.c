/* A best-first search. It tries the neighbours of the best candidate, which is to vary one tunable
 * at a time, and then those of ever slower ones, until the budget ends or none is left. */
#include "runtime/graphs/recording.h"
#include "runtime/queue.h"
#include "runtime/tuning/candidates.h"
#include "runtime/tuning/store.h"

#include <stdio.h>
#include <time.h>

enum { FEWEST_ROUNDS = 3, MOST_ROUNDS = 11, MOST_RUNS = 2 * MOST_ROUNDS, MOST_SAMPLES = 7 };

/* A winner takes at most this share of the loser's time, in so many of all pairs of their runs. */
static const double winning_ratio = 0.98, winning_pairs = 0.8;

/* A candidate that is this much slower than the best is not timed again. */
static const double hopeless_ratio = 1.3;

/* A value that makes runs this much slower waits until all others have been tried. */
static const double ruinous_ratio = 4;

/* Shares of the budget. */
static const double warm_up_share = 0.02, samples_share = 0.005, duel_share = 0.05;

static const double longest_warm_up_seconds = 0.1;

static const setting defaults;

typedef struct {
    ferry_queue *queue;
    const ferry_search *request;
    candidate_pool *pool;
    candidate *untuned, *best;
    ferry_event *start[MOST_RUNS], *stop[MOST_RUNS];
    double deadline;
    bool is_stopped; /* by a failure that is no candidate's fault */
    ferry_search_result result;
} searcher;

static double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static int compare_reals(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median_of(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, compare_reals);
    return values[(count - 1) / 2];
}

static int runs_within(const searcher *s, double share, double cost, int fewest, int most)
{
    return (int)fmax(fewest, fmin(most, share * s->request->seconds / fmax(cost, 1e-9)));
}

/* Only `run` sees the values on trial, though the other steps may launch the same kernels. */
static ferry_status take_step(searcher *s, ferry_status (*step)(void *context))
{
    ferry_apply_setting(&s->pool->space, &defaults);
    return step ? step(s->request->context) : FERRY_OK;
}

/* For a call whose failure is no candidate's fault. */
static ferry_status or_stop(searcher *s, ferry_status status)
{
    s->is_stopped |= status != FERRY_OK;
    return status;
}

static ferry_status queue_run(searcher *s, const setting *wanted, int run)
{
    if (!s->start[run])
        FERRY_TRY(or_stop(s, ferry_event_create(s->queue, &s->start[run])));
    if (!s->stop[run])
        FERRY_TRY(or_stop(s, ferry_event_create(s->queue, &s->stop[run])));
    FERRY_TRY(or_stop(s, take_step(s, s->request->reset)));
    ferry_apply_setting(&s->pool->space, wanted);
    FERRY_TRY(ferry_event_record(s->queue, s->start[run]));
    FERRY_TRY(s->request->run(s->request->context));
    FERRY_TRY(or_stop(s, ferry_require_whole_search_space(&s->pool->space)));
    return ferry_event_record(s->queue, s->stop[run]);
}

/* Two settings take turns, so that both meet the same disturbances. All runs are queued before any
 * is read, so that a GPU does not idle between them. */
static ferry_status time_turns(searcher *s, const setting *even, const setting *odd, int runs,
                               double *seconds)
{
    ferry_status status = FERRY_OK;
    for (int run = 0; run < runs && status == FERRY_OK; run++)
        status = queue_run(s, run % 2 ? odd : even, run);
    ferry_status waited = ferry_wait(s->queue);
    FERRY_TRY(waited != FERRY_OK ? waited : status);
    for (int run = 0; run < runs; run++)
        FERRY_TRY(ferry_event_seconds(s->start[run], s->stop[run], &seconds[run]));
    return FERRY_OK;
}

static ferry_status sample(searcher *s, candidate *c, int runs)
{
    double seconds[MOST_SAMPLES], began = clock_seconds();
    FERRY_TRY(time_turns(s, &c->used, &c->used, runs, seconds));
    c->cost = (clock_seconds() - began) / runs;
    c->seconds = median_of(seconds, runs);
    return FERRY_OK;
}

/* Adds a candidate by running it once, whether that fails or not. */
static ferry_status introduce(searcher *s, const setting *wanted, candidate **added)
{
    double seconds = INFINITY, began = clock_seconds();
    ferry_status status = time_turns(s, wanted, wanted, 1, &seconds);
    *added = ferry_add_candidate(s->pool);
    (*added)->cost = clock_seconds() - began;
    (*added)->seconds = seconds;
    return status;
}

static ferry_status verify(searcher *s, const candidate *c)
{
    double seconds;
    FERRY_TRY(or_stop(s, take_step(s, s->request->poison)));
    FERRY_TRY(time_turns(s, &c->used, &c->used, 1, &seconds));
    return take_step(s, s->request->check);
}

/* Times both afresh. Gives the one that is faster beyond the noise, or NULL. */
static ferry_status duel(searcher *s, candidate *a, candidate *b, candidate **winner)
{
    int rounds = runs_within(s, duel_share, a->cost + b->cost, FEWEST_ROUNDS, MOST_ROUNDS);
    double seconds[MOST_RUNS] = {0}, of_a[MOST_ROUNDS], of_b[MOST_ROUNDS];
    FERRY_TRY(time_turns(s, &a->used, &b->used, 2 * rounds, seconds));
    int won_by_a = 0, won_by_b = 0;
    for (int i = 0; i < rounds; i++) {
        of_a[i] = seconds[2 * i];
        of_b[i] = seconds[2 * i + 1];
        for (int j = 0; j < rounds; j++) {
            won_by_a += of_a[i] < winning_ratio * seconds[2 * j + 1];
            won_by_b += of_b[i] < winning_ratio * seconds[2 * j];
        }
    }
    a->seconds = median_of(of_a, rounds);
    b->seconds = median_of(of_b, rounds);
    double needed = winning_pairs * rounds * rounds;
    *winner = won_by_a >= needed ? a : won_by_b >= needed ? b : NULL;
    return FERRY_OK;
}

static ferry_status crown(searcher *s, candidate *c)
{
    FERRY_TRY(verify(s, c));
    s->best = c;
    return FERRY_OK;
}

/* Reports a candidate, and discards it after a failure. */
static ferry_status conclude(searcher *s, candidate *c, ferry_status status)
{
    if (s->is_stopped)
        return status;
    char failure[1024] = "";
    if (status != FERRY_OK) {
        snprintf(failure, sizeof failure, "%s", ferry_error());
        c->seconds = INFINITY;
        s->result.discarded++;
    }
    ferry_choice choices[FERRY_MAX_CHOICES];
    ferry_candidate told = {choices, ferry_list_choices(&s->pool->space, &c->used, choices),
                            c->seconds, status == FERRY_OK ? NULL : failure};
    if (s->request->report)
        s->request->report(s->request->context, &told);
    return FERRY_OK;
}

static ferry_status challenge(searcher *s, const setting *wanted, candidate **added)
{
    FERRY_TRY(introduce(s, wanted, added));
    candidate *c = *added, *winner;
    /* The first run may have compiled a kernel. */
    if (s->queue->backend->compiler)
        FERRY_TRY(sample(s, c, 1));
    /* Short runs are easily disturbed, and cheap to repeat. */
    int runs = runs_within(s, samples_share, c->cost, 1, MOST_SAMPLES);
    if (runs == MOST_SAMPLES || (runs > 1 && c->seconds < hopeless_ratio * s->best->seconds))
        FERRY_TRY(sample(s, c, runs));
    if (c->seconds >= winning_ratio * s->best->seconds)
        return FERRY_OK;
    FERRY_TRY(duel(s, c, s->best, &winner));
    return winner == c ? crown(s, c) : FERRY_OK;
}

/* The budget starts afterwards, since compiling and a first check may take longer than it. */
static ferry_status start_with_defaults(searcher *s)
{
    FERRY_TRY(introduce(s, &defaults, &s->untuned));
    FERRY_TRY(crown(s, s->untuned));
    double now = clock_seconds(), budget = s->request->seconds;
    s->deadline = now + budget;
    /* A GPU is slower until its clocks are up, and its driver has cleared freed memory. */
    bool is_gpu = ferry_queue_device(s->queue)->device_class == FERRY_GPU;
    do
        FERRY_TRY(sample(s, s->untuned, 1));
    while (is_gpu && clock_seconds() < now + fmin(longest_warm_up_seconds, warm_up_share * budget));
    int runs = runs_within(s, duel_share, s->untuned->cost, 1, MOST_SAMPLES);
    if (runs > 1)
        FERRY_TRY(sample(s, s->untuned, runs));
    return conclude(s, s->untuned, FERRY_OK);
}

static bool has_stored_values(const search_space *space, const setting *used)
{
    int value;
    for (int k = 0; k < FERRY_MAX_CHOICES; k++)
        if (used->of[k].is_asked && ferry_find_stored(&space->parameters[k].key, &value))
            return true;
    return false;
}

/* Stored values stay until something beats them: they may matter to another caller of a kernel
 * that takes little of this one's time. */
static ferry_status resume_from_store(searcher *s)
{
    if (!has_stored_values(&s->pool->space, &s->untuned->used))
        return FERRY_OK;
    candidate *stored, *winner = NULL;
    ferry_status status = introduce(s, NULL, &stored);
    if (status == FERRY_OK && ferry_repeats(s->untuned, &stored->used)) {
        s->pool->count--;
        return FERRY_OK;
    }
    if (status == FERRY_OK)
        status = duel(s, stored, s->untuned, &winner);
    if (status == FERRY_OK && winner != s->untuned)
        status = crown(s, stored);
    return conclude(s, stored, status);
}

static bool is_ruined(const searcher *s, const candidate *c)
{
    return c->seconds > ruinous_ratio * s->best->seconds;
}

/* Whether the parameter has run with this value, and only in ruined candidates. */
static bool is_ruinous(const searcher *s, int k, const parameter_state *wanted)
{
    bool has_run = false;
    for (const candidate *c = s->pool->tried; c < s->pool->tried + s->pool->count; c++) {
        if (!c->used.of[k].is_asked || c->used.of[k].value != wanted->value || isinf(c->seconds))
            continue;
        if (!is_ruined(s, c))
            return false;
        has_run = true;
    }
    return has_run && wanted->is_set;
}

/* Gives the candidate whose neighbour it is, or NULL at the end. What a ruinous value leaves out
 * here is reached later, from the candidates that it ruined. */
static const candidate *next_setting(searcher *s, setting *next)
{
    for (candidate *parent = s->best; parent;) {
        while (ferry_next_neighbour(s->pool, parent, next))
            if (is_ruined(s, parent) ||
                !is_ruinous(s, parent->next_parameter, &next->of[parent->next_parameter]))
                return parent;
        parent = NULL;
        for (candidate *c = s->pool->tried; c < s->pool->tried + s->pool->count; c++)
            if (c->next_parameter < FERRY_MAX_CHOICES && (!parent || c->seconds < parent->seconds))
                parent = c;
    }
    return NULL;
}

static double last_duel_cost(const searcher *s)
{
    double pair = s->best->cost + s->untuned->cost;
    return pair * runs_within(s, duel_share, pair, FEWEST_ROUNDS, MOST_ROUNDS);
}

static ferry_status explore(searcher *s)
{
    setting next;
    for (const candidate *parent; (parent = next_setting(s, &next));) {
        double kept_back = s->best == s->untuned ? 0 : last_duel_cost(s);
        if (s->pool->count == MAX_CANDIDATES ||
            clock_seconds() + parent->cost + kept_back > s->deadline)
            return FERRY_OK;
        candidate *added;
        ferry_status status = challenge(s, &next, &added);
        FERRY_TRY(conclude(s, added, status));
    }
    s->result.is_exhaustive = true;
    return FERRY_OK;
}

/* Among many candidates one may win by luck, so the last is timed beside the defaults again. */
static ferry_status confirm(searcher *s, candidate *former)
{
    candidate *winner;
    if (s->best == former || clock_seconds() > s->deadline)
        return FERRY_OK;
    FERRY_TRY(duel(s, s->best, s->untuned, &winner));
    if (s->best->seconds >= winning_ratio * s->untuned->seconds)
        s->best = winner ? winner : former;
    return FERRY_OK;
}

static ferry_status store_best(const searcher *s)
{
    tuning_record records[FERRY_MAX_CHOICES];
    int count = 0;
    for (int k = 0; k < FERRY_MAX_CHOICES; k++) {
        const parameter_state *state = &s->best->used.of[k];
        const tuning_key *key = &s->pool->space.parameters[k].key;
        if (!state->is_asked)
            continue;
        if (!ferry_is_storable_name(key->kernel) || !ferry_is_storable_name(key->tunable))
            return ferry_fail(FERRY_ERROR_ARGUMENT,
                              "\"%s\" of \"%s\" cannot be stored: a name is one line of 1 to 255 "
                              "bytes, with no '|' or tab, and no space at either end",
                              key->tunable, key->kernel);
        records[count++] = (tuning_record){*key, state->is_set, state->value};
    }
    return count ? ferry_store(records, count, !s->request->is_dry_run) : FERRY_OK;
}

static ferry_status search_and_store(searcher *s)
{
    FERRY_TRY(ferry_wait(s->queue));
    FERRY_TRY(start_with_defaults(s));
    FERRY_TRY(resume_from_store(s));
    candidate *former = s->best;
    FERRY_TRY(explore(s));
    FERRY_TRY(confirm(s, former));
    s->result.untuned_seconds = s->untuned->seconds;
    s->result.tuned_seconds = s->best->seconds;
    s->result.tunables = ferry_count_tunables(s->pool);
    s->result.candidates = s->pool->count;
    return store_best(s);
}

ferry_status ferry_tune(ferry_queue *queue, const ferry_search *search, ferry_search_result *result)
{
    searcher s = {.queue = queue, .request = search};
    if (result)
        *result = s.result;
    REQUIRE_POINTER(queue);
    REQUIRE_POINTER(search);
    REQUIRE_POINTER(search->run);
    REQUIRE_POINTER(search->check);
    if (!(search->seconds > 0))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_tune: a budget of %g seconds is not above 0",
                          search->seconds);
    FERRY_TRY(ferry_refuse_recording(queue, __func__));
    FERRY_TRY(ferry_open_pool(queue, &s.pool));
    ferry_status status = search_and_store(&s);
    ferry_close_pool(s.pool);
    for (int run = 0; run < MOST_RUNS; run++) {
        ferry_event_destroy(s.start[run]);
        ferry_event_destroy(s.stop[run]);
    }
    if (result)
        *result = s.result;
    return status;
}
