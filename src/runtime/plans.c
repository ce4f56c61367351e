#include "runtime/plans.h"

#include <ferry/lowering/core/planning.h>

#include <string.h>

enum { MOST_PLANS = 8 };

/* Lists only grow, so readers take no lock. One more holds them all, so that those of a kernel
 * that has been unloaded are no leak.
 */
typedef struct plan {
    struct plan *next, *next_of_all;
    int count; /* from here on, since plans were last outdated */
    plan_key key;
    ferry_launch launch;
} plan;

static plan *all;
static uint64_t generation;

void ferry_outdate_plans(void)
{
    __atomic_fetch_add(&generation, 1, __ATOMIC_RELEASE);
}

static uint64_t *append(uint64_t *words, const void *data, size_t bytes)
{
    const size_t count = (bytes + sizeof *words - 1) / sizeof *words;
    words[count - 1] = 0;
    memcpy(words, data, bytes);
    return words + count;
}

void ferry_make_plan_key(const launch_facts *facts, result_sizes results, void *const *arguments,
                         plan_key *key)
{
    const ferry_shape *shape = facts->shape;
    const ferry_kernel_ *kernel = facts->kernel;
    uint64_t *next = key->words;
    *next++ = __atomic_load_n(&generation, __ATOMIC_ACQUIRE);
    /* This tells most shapes apart at a glance. */
    *next++ = (uint64_t)shape->bounds_[0][1] * 31 - (uint64_t)shape->bounds_[0][0];
    next = append(next, shape->bounds_, sizeof shape->bounds_);
    next = append(next, shape->lanes_, sizeof shape->lanes_);
    next = append(next, shape->iterations_, sizeof shape->iterations_);
    *next++ = (uintptr_t)facts->device;
    *next++ = results.array_bytes;
    *next++ = shape->scratch_bytes_;
    *next++ = (uint64_t)(uint32_t)shape->team_size_ << 32 | (uint32_t)shape->registers_;
    *next++ = (uint64_t)(uint32_t)shape->rank_ << 2 | (uint64_t)shape->of_teams_ << 1 |
              facts->inputs_may_alias;
    key->length = 0;
    for (int k = 0; facts->device->backend->compiler && k < kernel->mark_count; k++) {
        const int place = ferry_place_of_(kernel, &kernel->marks[k]);
        const size_t bytes = kernel->parameters[place].bytes;
        if (bytes > sizeof key->words - (size_t)(next - key->words) * sizeof *next)
            return;
        next = append(next, arguments[place], bytes);
    }
    key->length = (size_t)(next - key->words);
}

/* In halves, since gcc copies a struct of this size with an instruction that is slow to start. */
static void copy_launch(ferry_launch *to, const ferry_launch *from)
{
    const size_t half = sizeof *to / 2;
    memcpy(to, from, half);
    memcpy((char *)to + half, (const char *)from + half, sizeof *to - half);
}

bool ferry_recall_plan(const ferry_kernel_ *kernel, const plan_key *key, ferry_launch *launch)
{
    for (const plan *each = __atomic_load_n(&kernel->plans, __ATOMIC_ACQUIRE);
         each && each->key.words[0] == key->words[0]; each = each->next) {
        if (each->key.words[1] == key->words[1] && each->key.length == key->length &&
            memcmp(each->key.words, key->words, key->length * sizeof *key->words) == 0) {
            copy_launch(launch, &each->launch);
            return true;
        }
    }
    return false;
}

void ferry_remember_plan(ferry_kernel_ *kernel, const plan_key *key, const ferry_launch *launch)
{
    void *latest = __atomic_load_n(&kernel->plans, __ATOMIC_ACQUIRE);
    const plan *before = latest;
    const int count = before && before->key.words[0] == key->words[0] ? before->count + 1 : 1;
    plan *made = key->length && count <= MOST_PLANS ? malloc(sizeof *made) : NULL;
    if (!made)
        return;
    *made = (plan){.next = latest, .count = count, .key.length = key->length, .launch = *launch};
    memcpy(made->key.words, key->words, key->length * sizeof *key->words);
    made->launch.arguments = NULL;
    made->launch.places = NULL;
    if (__atomic_compare_exchange_n(&kernel->plans, &latest, made, false, __ATOMIC_RELEASE,
                                    __ATOMIC_RELAXED))
        made->next_of_all = __atomic_exchange_n(&all, made, __ATOMIC_RELAXED);
    else
        free(made);
}
