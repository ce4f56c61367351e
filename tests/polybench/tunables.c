/* Any value that a tunable lists may be stored, so each must be right or be refused. */
#include "suite.h"

#include "support/each_value.h"
#include <ferry/type.h>

#include <string.h>

enum { COMBINATIONS = 24, FULL_COMBINATIONS = 200 };

static void try_values(problem *p, int combinations)
{
    execution s = {
        .problem = p, .kind = VARIANT_TUNED, .queue = queue, .rule = {.kind = CHECK_REFERENCE}};
    assert_ok(execution_steps.set_up(&s));
    ferry_search steps = {.reset = execution_steps.reset,
                          .run = execution_steps.launch,
                          .poison = execution_steps.poison,
                          .check = execution_steps.check,
                          .context = &s};
    ferry_search_result tried;
    ferry_status status = try_each_value(queue, &steps, combinations, &tried);
    const char *name = p->benchmark->name, *type = ferry_type_name(p->benchmark->type);
    short_text sizes = format_sizes(p);
    if (status != FERRY_OK)
        fail_msg("%s %s %s: %s", name, type, sizes.text, ferry_error());
    if (tried.discarded)
        print_message("%s %s refused %d of %d combinations\n", name, type, tried.discarded,
                      tried.candidates);
    free_execution(&s);
}

/* The largest of a few, so that it spans several tiles. */
static problem wide_problem(const benchmark *b, uint64_t *seed, int largest)
{
    problem best = odd_problem(b, seed, largest);
    for (int draw = 1; draw < 4; draw++) {
        problem other = odd_problem(b, seed, largest);
        bool is_larger = cost_of(&other).flops > cost_of(&best).flops;
        free_problem(is_larger ? &best : &other);
        if (is_larger)
            best = other;
    }
    return best;
}

TEST(every_tunable_value_is_right)
{
    const ferry_device *device = ferry_queue_device(queue);
    if (!full_tests() && !are_devices_named && strcmp(device->backend, "openmp") != 0)
        skip_because("it runs on openmp, on a device that is named, and in the full tests");
    bool is_slow = is_sampled() || is_sampled_build() || is_check_device(device);
    bool is_fast = device->device_class == FERRY_GPU || !strcmp(device->backend, "openmp");
    int combinations = is_slow ? 0 : full_tests() && is_fast ? FULL_COMBINATIONS : COMBINATIONS;
    for (ferry_type type = FERRY_F32; type <= FERRY_F64; type++) {
        for (int index = 0; benchmark_at(index, type); index++) {
            const benchmark *b = benchmark_at(index, type);
            if (!is_tested(b, VARIANT_TUNED) || (type == FERRY_F64 && b->type != type))
                continue;
            uint64_t seed = 2 * (uint64_t)index + (type == FERRY_F64);
            problem p = wide_problem(b, &seed, is_slow ? 41 : 151);
            try_values(&p, combinations);
            free_problem(&p);
        }
    }
}
