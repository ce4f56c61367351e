#include "execute.h"

#include "check.h"

enum { WARM_UP_RUNS = 10 };

static ferry_status set_up(void *buffers)
{
    return spatter_make_buffers(buffers);
}

static ferry_status poison(void *buffers)
{
    return spatter_poison(buffers);
}

static ferry_status launch(void *buffers)
{
    return spatter_launch(buffers);
}

static ferry_status check(void *buffers)
{
    return spatter_check(buffers);
}

trial spatter_trial(spatter_buffers *buffers)
{
    const spatter_config *config = &buffers->plan->config;
    return (trial){
        .workload = "spatter",
        .name = config->name ? config->name : config->label,
        .variant = format_text("%s", spatter_variant_name(buffers->plan->variant)),
        .bytes = spatter_bytes_moved(config),
        .runs = (int)config->runs,
        .warm_up_runs = WARM_UP_RUNS,
        .steps = {.set_up = set_up, .poison = poison, .launch = launch, .check = check},
        .state = buffers,
    };
}
