#include "runtime/tuning/roster.h"

#include "runtime/forks.h"
#include "runtime/queue.h"
#include "runtime/tuning/store.h"

#include <string.h>

/* Guards every roster, since any thread may ask through a queue that is being searched. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void reclaim_lock(void)
{
    ferry_reclaim_lock(&lock);
}

IN_FORKED_CHILD(reclaim_lock);

static bool is_listed(const ferry_tunable *tunable, int value)
{
    for (int k = 0; k < tunable->count; k++)
        if (tunable->values[k] == value)
            return true;
    return false;
}

static int stored_or(const knob *asked, int untuned)
{
    int value;
    return ferry_find_stored(&asked->key, &value) && is_listed(asked->tunable, value) ? value
                                                                                      : untuned;
}

/* A copy that lasts until the process ends, or NULL. */
static const char *lasting(const char *text)
{
    static struct copy {
        struct copy *next;
        char text[];
    } * copies;
    for (const struct copy *each = copies; each; each = each->next)
        if (!strcmp(each->text, text))
            return each->text;
    size_t bytes = strlen(text) + 1;
    struct copy *added = malloc(sizeof *added + bytes);
    if (!added)
        return NULL;
    added->next = copies;
    memcpy(added->text, text, bytes);
    copies = added;
    return added->text;
}

static knob_state *enrol(tuning_roster *roster, knob asked)
{
    for (int k = 0; k < roster->count; k++)
        if (ferry_same_tuning_key(&roster->knobs[k].key, &asked.key))
            return &roster->now.of[k];
    if (roster->count == MAX_KNOBS)
        return NULL;
    asked.key.kernel = lasting(asked.key.kernel);
    if (!asked.key.kernel) {
        roster->lacked_memory = true;
        return NULL;
    }
    roster->knobs[roster->count] = asked;
    return &roster->now.of[roster->count++];
}

static int answer(tuning_roster *roster, const knob *asked, int untuned)
{
    knob_state *state = roster ? enrol(roster, *asked) : NULL;
    if (!state)
        return stored_or(asked, untuned);
    if (!state->is_asked) {
        state->is_asked = true;
        state->first_default = untuned;
        if (roster->follows_store)
            state->is_set = ferry_find_stored(&asked->key, &state->value) &&
                            is_listed(asked->tunable, state->value);
    }
    state->has_several_defaults |= untuned != state->first_default;
    /* Two files may have tunables of one name. */
    return state->is_set && is_listed(asked->tunable, state->value) ? state->value : untuned;
}

int ferry_tuned(ferry_queue *queue, const char *kernel, const ferry_tunable *tunable,
                ferry_index size, int untuned)
{
    if (!queue || !kernel || !tunable)
        return untuned;
    knob asked = {{queue->device->identity, kernel, tunable->name, ferry_size_class(size)},
                  tunable};
    if (!__atomic_load_n(&queue->roster, __ATOMIC_RELAXED))
        return stored_or(&asked, untuned);
    pthread_mutex_lock(&lock);
    int value = answer(queue->roster, &asked, untuned);
    pthread_mutex_unlock(&lock);
    return value;
}

ferry_status ferry_attach_roster(ferry_queue *queue, tuning_roster *roster)
{
    *roster = (tuning_roster){.queue = queue, .follows_store = true};
    pthread_mutex_lock(&lock);
    bool is_free = !queue->roster;
    if (is_free)
        __atomic_store_n(&queue->roster, roster, __ATOMIC_RELAXED);
    pthread_mutex_unlock(&lock);
    return is_free ? FERRY_OK
                   : ferry_fail(FERRY_ERROR_ARGUMENT, "a search is running on this queue already");
}

void ferry_detach_roster(tuning_roster *roster)
{
    pthread_mutex_lock(&lock);
    __atomic_store_n(&roster->queue->roster, NULL, __ATOMIC_RELAXED);
    pthread_mutex_unlock(&lock);
}

void ferry_apply_setting(tuning_roster *roster, const setting *wanted)
{
    pthread_mutex_lock(&lock);
    roster->follows_store = !wanted;
    for (int k = 0; k < MAX_KNOBS; k++)
        roster->now.of[k] = wanted && wanted->of[k].is_set
                                ? (knob_state){.is_set = true, .value = wanted->of[k].value}
                                : (knob_state){0};
    pthread_mutex_unlock(&lock);
}

ferry_status ferry_require_whole_roster(const tuning_roster *roster)
{
    pthread_mutex_lock(&lock);
    bool is_whole = !roster->lacked_memory;
    pthread_mutex_unlock(&lock);
    return is_whole ? FERRY_OK : ferry_fail(FERRY_ERROR_MEMORY, "no host memory to list a tunable");
}

setting ferry_setting_in_use(tuning_roster *roster)
{
    pthread_mutex_lock(&lock);
    setting used = roster->now;
    pthread_mutex_unlock(&lock);
    for (knob_state *each = used.of; each < used.of + MAX_KNOBS; each++) {
        each->is_set = each->is_set && each->is_asked &&
                       (each->has_several_defaults || each->value != each->first_default);
        if (!each->is_set)
            each->value = each->first_default;
    }
    return used;
}

int ferry_list_choices(const tuning_roster *roster, const setting *used, ferry_choice *choices)
{
    int count = 0;
    for (int k = 0; k < MAX_KNOBS; k++) {
        const tuning_key *key = &roster->knobs[k].key;
        const knob_state *state = &used->of[k];
        if (state->is_asked)
            choices[count++] = (ferry_choice){key->kernel,  key->tunable,         key->size_class,
                                              state->value, state->first_default, state->is_set};
    }
    return count;
}
