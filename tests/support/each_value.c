#include "each_value.h"

#include "runtime/tuning/candidates.h"

#include <math.h>

static bool is_refusal(ferry_status status)
{
    return status == FERRY_ERROR_ARGUMENT || status == FERRY_ERROR_UNSUPPORTED;
}

static ferry_status name_values(const candidate_pool *pool, const candidate *c, ferry_status status)
{
    ferry_choice choices[FERRY_MAX_CHOICES];
    for (int k = ferry_list_choices(&pool->space, &c->used, choices) - 1; k >= 0; k--)
        if (choices[k].is_tuned)
            ferry_fail(status, "%s=%d: %s", choices[k].tunable, choices[k].value, ferry_error());
    return status;
}

static ferry_status try_setting(candidate_pool *pool, const ferry_search *steps,
                                const setting *wanted, ferry_search_result *result)
{
    if (steps->poison)
        FERRY_TRY(steps->poison(steps->context));
    if (steps->reset)
        FERRY_TRY(steps->reset(steps->context));
    ferry_apply_setting(&pool->space, wanted);
    ferry_status status = steps->run(steps->context);
    candidate *c = ferry_add_candidate(pool);
    ferry_apply_setting(&pool->space, &(setting){0});
    if (is_refusal(status) && c != pool->tried) {
        result->discarded++;
        status = ferry_wait(pool->space.queue);
        return status == FERRY_OK ? status : name_values(pool, c, status);
    }
    if (status == FERRY_OK)
        status = ferry_wait(pool->space.queue);
    if (status == FERRY_OK)
        status = steps->check(steps->context);
    c->seconds = 0;
    return status == FERRY_OK ? status : name_values(pool, c, status);
}

static bool has_run(const candidate_pool *pool, int k, int value)
{
    for (const candidate *c = pool->tried; c < pool->tried + pool->count; c++)
        if (isfinite(c->seconds) && c->used.of[k].is_asked && c->used.of[k].value == value)
            return true;
    return false;
}

static ferry_status try_all(candidate_pool *pool, const ferry_search *steps, int combinations,
                            ferry_search_result *result)
{
    setting next = {0};
    FERRY_TRY(try_setting(pool, steps, &next, result));
    for (candidate *parent = pool->tried; parent < pool->tried + pool->count; parent++) {
        while (pool->count < MAX_CANDIDATES && ferry_next_neighbour(pool, parent, &next)) {
            const parameter_state *changed = &next.of[parent->next_parameter];
            bool is_fresh =
                changed->is_set && !has_run(pool, parent->next_parameter, changed->value);
            if (pool->count < combinations || (is_fresh && isfinite(parent->seconds)))
                FERRY_TRY(try_setting(pool, steps, &next, result));
        }
    }
    return FERRY_OK;
}

ferry_status try_each_value(ferry_queue *queue, const ferry_search *steps, int combinations,
                            ferry_search_result *result)
{
    candidate_pool *pool;
    *result = (ferry_search_result){0};
    FERRY_TRY(ferry_open_pool(queue, &pool));
    ferry_status status = try_all(pool, steps, combinations, result);
    result->tunables = ferry_count_tunables(pool);
    result->candidates = pool->count;
    ferry_close_pool(pool);
    return status;
}
