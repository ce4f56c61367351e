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
    ferry_status status = ferry_attach_search_space(queue, &(*pool)->space);
    if (status != FERRY_OK)
        free(*pool);
    return status;
}

void ferry_close_pool(candidate_pool *pool)
{
    ferry_detach_search_space(&pool->space);
    free(pool);
}

candidate *ferry_add_candidate(candidate_pool *pool)
{
    candidate *added = &pool->tried[pool->count++];
    *added = (candidate){.used = ferry_setting_in_use(&pool->space), .seconds = INFINITY};
    return added;
}

int ferry_count_tunables(const candidate_pool *pool)
{
    int count = 0;
    for (int k = 0; k < FERRY_MAX_CHOICES; k++) {
        bool is_asked = false;
        for (const candidate *c = pool->tried; c < pool->tried + pool->count; c++)
            is_asked |= c->used.of[k].is_asked;
        count += is_asked;
    }
    return count;
}

static bool gives_same_answers(const parameter_state *used, const parameter_state *wanted)
{
    if (!wanted->is_set)
        return !used->is_set;
    return wanted->value == used->value && (used->is_set || !used->has_several_defaults);
}

bool ferry_repeats(const candidate *old, const setting *wanted)
{
    for (int k = 0; k < FERRY_MAX_CHOICES; k++)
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

/* A parameter's options are its values, and last its default, which need not be among them. */
bool ferry_next_neighbour(const candidate_pool *pool, candidate *of, setting *neighbour)
{
    for (; of->next_parameter < FERRY_MAX_CHOICES; of->next_parameter++, of->next_option = 0) {
        if (!of->used.of[of->next_parameter].is_asked)
            continue;
        const ferry_tunable *tunable = pool->space.parameters[of->next_parameter].tunable;
        while (of->next_option <= tunable->count) {
            int option = of->next_option++;
            *neighbour = of->used;
            parameter_state *changed = &neighbour->of[of->next_parameter];
            changed->is_set = option < tunable->count;
            changed->value = changed->is_set ? tunable->values[option] : 0;
            if (is_new(pool, neighbour))
                return true;
        }
    }
    return false;
}
