/* test-polybench [--only BENCHMARK] [DEVICE...] */
#include "suite.h"

#include <ferry/type.h>

#include <stdio.h>
#include <string.h>

ferry_queue *queue;
bool are_devices_named;
static const char *only;

bool is_sampled(void)
{
    const ferry_device *device = ferry_queue_device(queue);
    return is_sampled_driver(device) || (!full_tests() && is_check_device(device));
}

bool tests_the_host(void)
{
    return !strcmp(ferry_queue_device(queue)->backend, "openmp");
}

static bool is_every_third(const benchmark *b)
{
    for (int index = 0; benchmark_at(index, b->type); index++)
        if (benchmark_at(index, b->type) == b)
            return index % 3 == 0;
    return true;
}

bool is_tested(const benchmark *b, variant_kind kind)
{
    if (only && strcmp(only, b->name) != 0)
        return false;
    const ferry_device *device = ferry_queue_device(queue);
    if (kind == VARIANT_REFERENCE)
        return tests_the_host();
    /* `check` runs the same lowering of the others. */
    if (!only && is_sampled_driver(device) && !is_every_third(b))
        return false;
    /* The two slow devices take a type each, and so do the sanitizers. */
    return !(is_sampled() || is_sampled_build()) ||
           b->type != (is_check_device(device) ? FERRY_F64 : FERRY_F32);
}

static void assert_step(const execution *s, ferry_status status)
{
    if (status == FERRY_OK)
        return;
    const benchmark *b = s->problem->benchmark;
    short_text sizes = format_sizes(s->problem);
    fail_msg("%s %s %s %s, check %s: %s", b->name, variant_names[s->kind], ferry_type_name(b->type),
             sizes.text, check_name(s->problem, s->rule), ferry_error());
}

execution launched(problem *p, variant_kind kind, bool warms_up)
{
    execution s = {.problem = p, .kind = kind, .queue = queue};
    assert_step(&s, execution_steps.set_up(&s));
    if (warms_up)
        assert_step(&s, execution_steps.launch(&s));
    assert_step(&s, execution_steps.poison(&s));
    assert_step(&s, execution_steps.reset(&s));
    assert_step(&s, execution_steps.launch(&s));
    assert_step(&s, ferry_wait(queue));
    return s;
}

ferry_status checked(execution *s, check_kind kind)
{
    s->rule = choose_check(s->problem, s->kind, (check_rule){.kind = kind});
    return execution_steps.check(s);
}

void assert_passes(execution *s, check_kind kind)
{
    assert_step(s, checked(s, kind));
}

int main(int argc, char **argv)
{
    int first = 1;
    if (argc > 2 && !strcmp(argv[1], "--only")) {
        only = argv[2];
        first = 3;
    }
    if (only && !benchmark_named(only, FERRY_F64)) {
        fputs("usage: test-polybench [--only BENCHMARK] [DEVICE...]\n", stderr);
        return 2;
    }
    are_devices_named = first < argc;
    return run_cases_on_devices(argv + first, &queue);
}
