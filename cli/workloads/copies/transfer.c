#include "transfer.h"

#include "harness/random.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>

enum { SEED = 4 };

transfer plan_transfer(ferry_queue *queue, ferry_space host, bool to_device, size_t bytes)
{
    copy_end on_host = {queue, host, NULL}, on_device = {queue, FERRY_DEVICE_MEMORY, NULL};
    return (transfer){
        .queue = queue,
        .legs = {to_device ? (copy_leg){on_host, on_device} : (copy_leg){on_device, on_host}},
        .leg_count = 1,
        .count = (ferry_index)(bytes / sizeof(uint64_t))};
}

transfer plan_both_ways(ferry_queue *queue, ferry_space host, size_t bytes)
{
    transfer t = plan_transfer(queue, host, true, bytes);
    t.legs[t.leg_count++] = (copy_leg){t.legs[0].to, t.legs[0].from};
    return t;
}

transfer plan_between(ferry_queue *from, ferry_queue *to, size_t bytes)
{
    transfer t = plan_transfer(from, FERRY_DEVICE_MEMORY, false, bytes);
    t.legs[0].to.queue = to;
    return t;
}

void free_transfer(transfer *t)
{
    ferry_close(t->second_queue);
    for (const copy_leg *leg = t->legs; leg < t->legs + t->leg_count; leg++) {
        ferry_free(leg->from.queue, leg->from.words);
        ferry_free(leg->to.queue, leg->to.words);
    }
}

static size_t bytes_of(const transfer *t)
{
    return (size_t)t->count * sizeof(uint64_t);
}

static ferry_status fill_sources(const transfer *t)
{
    uint64_t *words = malloc(bytes_of(t));
    if (!words)
        return out_of_host_memory();
    for (ferry_index k = 0; k < t->count; k++)
        words[k] = random_word_at(SEED, k);
    ferry_status status = FERRY_OK;
    for (const copy_leg *leg = t->legs; leg < t->legs + t->leg_count && status == FERRY_OK; leg++)
        status = ferry_copy(leg->from.queue, leg->from.words, words, bytes_of(t));
    free(words);
    return status;
}

static ferry_status set_up(void *state)
{
    transfer *t = state;
    for (copy_leg *leg = t->legs; leg < t->legs + t->leg_count; leg++) {
        FERRY_TRY(FERRY_NEW_IN(leg->from.queue, leg->from.space, &leg->from.words, t->count));
        FERRY_TRY(FERRY_NEW_IN(leg->to.queue, leg->to.space, &leg->to.words, t->count));
        FERRY_TRY(ferry_wait(leg->to.queue));
    }
    if (t->leg_count > 1)
        FERRY_TRY(ferry_open(ferry_queue_device(t->queue)->name, &t->second_queue));
    return fill_sources(t);
}

static ferry_status poison(void *state)
{
    const transfer *t = state;
    for (const copy_leg *leg = t->legs; leg < t->legs + t->leg_count; leg++) {
        if (leg->to.space != FERRY_DEVICE_MEMORY) {
            memset(leg->to.words, 0, bytes_of(t));
            continue;
        }
        FERRY_TRY(
            ferry_fill(leg->to.queue, leg->to.words, t->count, &(uint64_t){0}, sizeof(uint64_t)));
        FERRY_TRY(ferry_wait(leg->to.queue));
    }
    return FERRY_OK;
}

typedef struct {
    const transfer *whole;
    ferry_status status;
    short_text error;
} second_leg;

static void *copy_second_leg(void *state)
{
    second_leg *job = state;
    const transfer *t = job->whole;
    job->status =
        ferry_copy(t->second_queue, t->legs[1].to.words, t->legs[1].from.words, bytes_of(t));
    if (job->status != FERRY_OK)
        job->error = format_text("%s", ferry_error());
    return NULL;
}

/* A copy with the host returns when it is done, so two at once take two threads. */
static ferry_status launch(void *state)
{
    const transfer *t = state;
    second_leg other = {.whole = t};
    pthread_t thread;
    const bool has_two = t->leg_count > 1;
    int error = has_two ? pthread_create(&thread, NULL, copy_second_leg, &other) : 0;
    if (error)
        return ferry_fail(FERRY_ERROR_MEMORY, "no thread can start: %s", strerror(error));
    ferry_status status =
        ferry_copy(t->queue, t->legs[0].to.words, t->legs[0].from.words, bytes_of(t));
    if (has_two)
        pthread_join(thread, NULL);
    return other.status != FERRY_OK ? ferry_fail(other.status, "%s", other.error.text) : status;
}

static ferry_status check_piece(void *state, ferry_index first, ferry_index count,
                                const void *words)
{
    (void)state;
    for (ferry_index k = 0; k < count; k++)
        if (((const uint64_t *)words)[k] != random_word_at(SEED, first + k))
            return WRONG_RESULT("word %" PRId64 " is not the one that was sent", first + k);
    return FERRY_OK;
}

static ferry_status check(void *state)
{
    const transfer *t = state;
    for (const copy_leg *leg = t->legs; leg < t->legs + t->leg_count; leg++)
        FERRY_TRY(leg->to.space == FERRY_DEVICE_MEMORY
                      ? inspect_array(leg->to.queue, leg->to.words, t->count, sizeof(uint64_t),
                                      check_piece, NULL)
                      : check_piece(NULL, 0, t->count, leg->to.words));
    return FERRY_OK;
}

const trial_steps transfer_steps = {set_up, poison, NULL, launch, check};
