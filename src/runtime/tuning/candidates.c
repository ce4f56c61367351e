#include "runtime/tuning/candidates.h"

#include <math.h>
#include <stdlib.h>

ferry_status ferry_open_pool(ferry_queue *queue, candidate_pool **pool)
{
    *pool = calloc(1, sizeof **pool);
    if (!*pool) {
        ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a search");
        return FERRY_ERROR_MEMORY;
    }
    ferry_status status = ferry_attach_roster(queue, &(*pool)->roster);
    if (status != FERRY_OK)
        free(*pool);
    return status;
}

void ferry_close_pool(candidate_pool *pool)
{
    ferry_detach_roster(&pool->roster);
    free(pool);
}

candidate *ferry_add_candidate(candidate_pool *pool)
{
    candidate *added = &pool->tried[pool->count++];
    *added = (candidate){.used = ferry_setting_in_use(&pool->roster), .seconds = INFINITY};
    return added;
}

int ferry_count_tunables(const candidate_pool *pool)
{
    int count = 0;
    for (int k = 0; k < MAX_KNOBS; k++) {
        bool is_asked = false;
        for (const candidate *c = pool->tried; c < pool->tried + pool->count; c++)
            is_asked |= c->used.of[k].is_asked;
        count += is_asked;
    }
    return count;
}

static bool gives_same_answers(const knob_state *used, const knob_state *wanted)
{
    if (!wanted->is_set)
        return !used->is_set;
    return wanted->value == used->value && (used->is_set || !used->has_several_defaults);
}

bool ferry_repeats(const candidate *old, const setting *wanted)
{
    for (int k = 0; k < MAX_KNOBS; k++)
        if (old->used.of[k].is_asked && !gives_same_answers(&old->used.of[k], &wanted->of[k]))
            return false;
    return true;
}

static bool is_new(const candidate_pool *pool, const setting *wanted)
{
    for (int k = 0; k < pool->count; k++)
        if (ferry_repeats(&pool->tried[k], wanted))
            return false;
    return true;
}

/* A knob's options are its values, and last its default, which need not be among them. */
bool ferry_next_neighbour(const candidate_pool *pool, candidate *of, setting *neighbour)
{
    for (; of->next_knob < MAX_KNOBS; of->next_knob++, of->next_option = 0) {
        if (!of->used.of[of->next_knob].is_asked)
            continue;
        const ferry_tunable *tunable = pool->roster.knobs[of->next_knob].tunable;
        while (of->next_option <= tunable->count) {
            int option = of->next_option++;
            *neighbour = of->used;
            knob_state *changed = &neighbour->of[of->next_knob];
            changed->is_set = option < tunable->count;
            changed->value = changed->is_set ? tunable->values[option] : 0;
            if (is_new(pool, neighbour))
                return true;
        }
    }
    return false;
}
