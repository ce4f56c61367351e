#include "runtime/tuning/shapes.h"

#include "runtime/plans.h"
#include "runtime/status.h"
#include "runtime/tuning/file.h"
#include "runtime/tuning/shape_records.h"
#include "runtime/tuning/tournament.h"

#include <ferry/tune.h>

#include <stdio.h>
#include <string.h>

/* A launch on trial. Its events are read at the end of the round, so the device need not idle. */
typedef struct {
    tile_entrant *entrant;
    ferry_event *start, *stop;
    double iterations;
} sample;

typedef struct {
    ferry_queue *queue;
    tournament game;
    sample samples[2 * MAX_ENTRANTS];
    int sample_count;
} search;

/* Records are never freed, and a kernel's list is read without the lock. */
struct tuned_shape {
    tuned_shape *next, *next_of_all;
    shape_key key;
    const tile_shape *best; /* one of the next two, or NULL for the default */
    tile_shape stored, found;
    /* These need the lock. */
    bool was_searched;
    search *running;
};

/* Held from the choice of an entrant to the end of its launch. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static tuned_shape *all;
static char failure_to_store[FERRY_MESSAGE_BYTES];

/* The parent's searches are its own. */
static void abandon_searches(void)
{
    ferry_reclaim_lock(&lock);
    for (tuned_shape *each = all; each; each = each->next_of_all)
        each->running = NULL;
}

IN_FORKED_CHILD(abandon_searches);

ferry_status ferry_wants_autotuning(bool *wants)
{
    const char *value = secure_getenv("FERRY_AUTOTUNE");
    *wants = value && strcmp(value, "1") == 0;
    if (!*wants && value && *value && strcmp(value, "0") != 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "FERRY_AUTOTUNE is \"%.40s\", not 0 or 1", value);
    ferry_status status = *wants ? ferry_tuning_file(NULL) : FERRY_OK;
    return status ? ferry_fail(status, "FERRY_AUTOTUNE is set, but %s", ferry_error()) : FERRY_OK;
}

static tuned_shape *find(const launch_facts *facts, const shape_key *key)
{
    tuned_shape *each = __atomic_load_n(&facts->kernel->shapes, __ATOMIC_ACQUIRE);
    while (each && (each->key.device != key->device || each->key.size_class != key->size_class ||
                    each->key.row_class != key->row_class || each->key.rank != key->rank))
        each = each->next;
    return each;
}

static tuned_shape *add(const launch_facts *facts, const shape_key *key)
{
    tuned_shape *made = find(facts, key);
    if (made || !(made = calloc(1, sizeof *made)))
        return made;
    *made = (tuned_shape){.next = facts->kernel->shapes, .next_of_all = all, .key = *key};
    ferry_name_shape_key(&made->key, facts->kernel);
    made->best = ferry_find_stored_tiles(&made->key, &made->stored) ? &made->stored : NULL;
    all = made;
    __atomic_store_n(&facts->kernel->shapes, made, __ATOMIC_RELEASE);
    return made;
}

static void collect_times(search *state)
{
    for (sample *each = state->samples; each < state->samples + state->sample_count; each++) {
        double seconds;
        if (each->entrant && ferry_event_seconds(each->start, each->stop, &seconds) == FERRY_OK)
            each->entrant->times[each->entrant->time_count++] = seconds / each->iterations;
        ferry_event_destroy(each->start);
        ferry_event_destroy(each->stop);
    }
    state->sample_count = 0;
}

static void finish_search(tuned_shape *shape)
{
    search *state = shape->running;
    collect_times(state);
    const tile_entrant *winner = ferry_leader(&state->game);
    if (state->game.has_compared || state->game.entrants[1].time_count > 1) {
        shape->found = winner->tiles;
        __atomic_store_n(&shape->best, winner->is_default ? NULL : &shape->found, __ATOMIC_RELEASE);
        ferry_outdate_plans();
        if (ferry_store_tiles(&shape->key, shape->best) != FERRY_OK)
            snprintf(failure_to_store, sizeof failure_to_store, "%s", ferry_error());
    }
    shape->running = NULL;
    free(state);
}

static void finish_searches(const ferry_queue *queue)
{
    for (tuned_shape *each = all; each; each = each->next_of_all) {
        if (each->running && (!queue || each->running->queue == queue))
            finish_search(each);
    }
}

ferry_status ferry_finish_autotuning(ferry_queue *queue)
{
    pthread_mutex_lock(&lock);
    finish_searches(queue);
    ferry_status status =
        *failure_to_store
            ? ferry_fail(FERRY_ERROR_FILE, "tuned shapes were not stored: %s", failure_to_store)
            : FERRY_OK;
    *failure_to_store = '\0';
    pthread_mutex_unlock(&lock);
    return status;
}

/* A signal's handler may exit in the middle of a trial. */
static void finish_at_exit(void)
{
    if (pthread_mutex_trylock(&lock) != 0)
        return;
    finish_searches(NULL);
    pthread_mutex_unlock(&lock);
}

static ferry_status start_search(tuned_shape *shape, ferry_queue *queue, const launch_facts *facts,
                                 ferry_launch by_default)
{
    static bool has_exit_handler;
    FERRY_TRY(ferry_choose_launch(facts, &by_default));
    shape->running = malloc(sizeof *shape->running);
    if (!shape->running)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to tune it");
    shape->was_searched = true;
    shape->running->queue = queue;
    shape->running->sample_count = 0;
    ferry_start_tournament(&shape->running->game, facts->device, &by_default, shape->best);
    /* After the driver's own, so that it runs while the device still works. */
    has_exit_handler = has_exit_handler || atexit(finish_at_exit) == 0;
    return FERRY_OK;
}

/* NULL once the search is over. One whose code cannot be had leaves. */
static tile_entrant *next_usable(search *state, const launch_facts *facts, ferry_launch *launch)
{
    for (;;) {
        tile_entrant *next = ferry_next_entrant(&state->game);
        if (!next) {
            collect_times(state);
            if (!ferry_next_round(&state->game))
                return NULL;
            continue;
        }
        bool is_usable = true;
        ferry_status status = next->is_default
                                  ? ferry_choose_launch(facts, launch)
                                  : ferry_try_tiles(facts, &next->tiles, launch, &is_usable);
        if (status == FERRY_OK && is_usable)
            return next;
        next->is_out = true;
    }
}

/* Leaves `*is_chosen` false unless this launch is a trial. */
static ferry_status begin_trial(tuned_shape *shape, ferry_queue *queue, const launch_facts *facts,
                                ferry_launch *launch, bool *is_chosen)
{
    if (!shape->was_searched)
        FERRY_TRY(start_search(shape, queue, facts, *launch));
    search *state = shape->running;
    if (!state || state->queue != queue)
        return FERRY_OK;
    tile_entrant *entrant = next_usable(state, facts, launch);
    if (!entrant) {
        finish_search(shape);
        return FERRY_OK;
    }
    sample *next = &state->samples[state->sample_count++];
    *next = (sample){.iterations = (double)launch->work.count};
    FERRY_TRY(ferry_event_create(queue, &next->start));
    FERRY_TRY(ferry_event_create(queue, &next->stop));
    FERRY_TRY(ferry_event_record(queue, next->start));
    next->entrant = entrant;
    *is_chosen = true;
    return FERRY_OK;
}

void ferry_end_trial(tuned_shape *trial, bool has_run)
{
    search *state = trial->running;
    sample *latest = &state->samples[state->sample_count - 1];
    if (!has_run || ferry_event_record(state->queue, latest->stop) != FERRY_OK)
        latest->entrant = NULL;
    pthread_mutex_unlock(&lock);
}

ferry_status ferry_choose_tuned_launch(ferry_queue *queue, const launch_facts *facts,
                                       ferry_launch *launch, tuned_shape **trial)
{
    const ferry_work_ *work = &launch->work;
    *trial = NULL;
    /* One index leaves a CPU nothing to choose. */
    if (!ferry_is_tunable(facts) || (work->rank == 1 && !ferry_runs_tiles(facts->device)))
        return ferry_choose_launch(facts, launch);
    shape_key key; /* its name is long, and needed only for a new record */
    key.device = facts->device;
    key.rank = work->rank;
    key.size_class = ferry_size_class(work->count);
    key.row_class = ferry_size_class(work->extent[work->rank - 1]);
    tuned_shape *shape = find(facts, &key);
    const bool searches = queue && queue->is_autotuning;
    bool is_chosen = false;
    if (!shape || searches) {
        pthread_mutex_lock(&lock);
        shape = add(facts, &key);
        ferry_status status =
            !shape     ? ferry_fail(FERRY_ERROR_MEMORY, "no host memory to record its shape")
            : searches ? begin_trial(shape, queue, facts, launch, &is_chosen)
                       : FERRY_OK;
        if (is_chosen) {
            *trial = shape;
            return FERRY_OK;
        }
        pthread_mutex_unlock(&lock);
        if (status != FERRY_OK || !shape)
            return status;
    }
    const tile_shape *best = __atomic_load_n(&shape->best, __ATOMIC_ACQUIRE);
    /* Tiles that were stored for an earlier body of that name may not fit this one. */
    ferry_status status = best ? ferry_try_tiles(facts, best, launch, &is_chosen) : FERRY_OK;
    FERRY_TRY(status == FERRY_ERROR_ARGUMENT ? FERRY_OK : status);
    return is_chosen ? FERRY_OK : ferry_choose_launch(facts, launch);
}
