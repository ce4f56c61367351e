#include "runtime/tuning/search_space.h"

#include "runtime/forks.h"
#include "runtime/queue.h"
#include "runtime/tuning/store.h"

#include <string.h>

/* Guards every search space, since any thread may ask through a queue that is being searched. */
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

static int stored_or(const tuned_parameter *asked, int untuned)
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

static parameter_state *find_or_add(search_space *space, tuned_parameter asked)
{
    for (int k = 0; k < space->count; k++)
        if (ferry_same_tuning_key(&space->parameters[k].key, &asked.key))
            return &space->now.of[k];
    if (space->count == FERRY_MAX_CHOICES)
        return NULL;
    asked.key.kernel = lasting(asked.key.kernel);
    if (!asked.key.kernel) {
        space->lacked_memory = true;
        return NULL;
    }
    space->parameters[space->count] = asked;
    return &space->now.of[space->count++];
}

static int answer(search_space *space, const tuned_parameter *asked, int untuned)
{
    parameter_state *state = space ? find_or_add(space, *asked) : NULL;
    if (!state)
        return stored_or(asked, untuned);
    if (!state->is_asked) {
        state->is_asked = true;
        state->first_default = untuned;
        if (space->follows_store)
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
    tuned_parameter asked = {
        {queue->device->identity, kernel, tunable->name, ferry_size_class(size)}, tunable};
    if (!__atomic_load_n(&queue->space, __ATOMIC_RELAXED))
        return stored_or(&asked, untuned);
    pthread_mutex_lock(&lock);
    int value = answer(queue->space, &asked, untuned);
    pthread_mutex_unlock(&lock);
    return value;
}

ferry_status ferry_attach_search_space(ferry_queue *queue, search_space *space)
{
    *space = (search_space){.queue = queue, .follows_store = true};
    pthread_mutex_lock(&lock);
    bool is_free = !queue->space;
    if (is_free)
        __atomic_store_n(&queue->space, space, __ATOMIC_RELAXED);
    pthread_mutex_unlock(&lock);
    return is_free ? FERRY_OK
                   : ferry_fail(FERRY_ERROR_ARGUMENT, "a search is running on this queue already");
}

void ferry_detach_search_space(search_space *space)
{
    pthread_mutex_lock(&lock);
    __atomic_store_n(&space->queue->space, NULL, __ATOMIC_RELAXED);
    pthread_mutex_unlock(&lock);
}

void ferry_apply_setting(search_space *space, const setting *wanted)
{
    pthread_mutex_lock(&lock);
    space->follows_store = !wanted;
    for (int k = 0; k < FERRY_MAX_CHOICES; k++)
        space->now.of[k] = wanted && wanted->of[k].is_set
                               ? (parameter_state){.is_set = true, .value = wanted->of[k].value}
                               : (parameter_state){0};
    pthread_mutex_unlock(&lock);
}

ferry_status ferry_require_whole_search_space(const search_space *space)
{
    pthread_mutex_lock(&lock);
    bool is_whole = !space->lacked_memory;
    pthread_mutex_unlock(&lock);
    return is_whole ? FERRY_OK : ferry_fail(FERRY_ERROR_MEMORY, "no host memory to list a tunable");
}

setting ferry_setting_in_use(search_space *space)
{
    pthread_mutex_lock(&lock);
    setting used = space->now;
    pthread_mutex_unlock(&lock);
    for (parameter_state *each = used.of; each < used.of + FERRY_MAX_CHOICES; each++) {
        each->is_set = each->is_set && each->is_asked &&
                       (each->has_several_defaults || each->value != each->first_default);
        if (!each->is_set)
            each->value = each->first_default;
    }
    return used;
}

int ferry_list_choices(const search_space *space, const setting *used, ferry_choice *choices)
{
    int count = 0;
    for (int k = 0; k < FERRY_MAX_CHOICES; k++) {
        const tuning_key *key = &space->parameters[k].key;
        const parameter_state *state = &used->of[k];
        if (state->is_asked)
            choices[count++] = (ferry_choice){key->kernel,  key->tunable,         key->size_class,
                                              state->value, state->first_default, state->is_set};
    }
    return count;
}

ferry_status ferry_watch_tuned(ferry_queue *queue, ferry_status (*run)(void *context),
                               void *context, ferry_choice *choices, int *count)
{
    REQUIRE_POINTER(queue);
    REQUIRE_POINTER(run);
    REQUIRE_POINTER(choices);
    REQUIRE_POINTER(count);
    search_space space;
    FERRY_TRY(ferry_attach_search_space(queue, &space));
    ferry_status status = run(context);
    setting used = ferry_setting_in_use(&space);
    *count = ferry_list_choices(&space, &used, choices);
    ferry_detach_search_space(&space);
    return status;
}
