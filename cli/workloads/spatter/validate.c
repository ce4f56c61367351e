#include "validate.h"

#include "terminal/terminal.h"

#include <inttypes.h>

typedef enum { THREADS, TEAM_SIZE, SCRATCH, VARIANT } warning;

static bool is_first(unsigned *warned, warning which)
{
    bool first = !(*warned >> which & 1);
    *warned |= 1U << which;
    return first;
}

static void warn_of_changes(const spatter_plan *plan, const ferry_device *device,
                            spatter_variant asked, unsigned *warned)
{
    const spatter_config *config = &plan->config;
    const char *variant = spatter_variant_name(plan->variant);
    bool has_lanes = plan->variant == SPATTER_LANES;
    if (config->threads && config->threads != plan->threads && is_first(warned, THREADS))
        print_warning("%s: \"omp-threads\": running with %d on %s, not %" PRId64, config->origin,
                      plan->threads, device->name, config->threads);
    if (config->team_size && config->team_size != plan->team_size && is_first(warned, TEAM_SIZE)) {
        if (has_lanes)
            print_warning("%s: \"local-work-size\": running with %d on %s, not %" PRId64,
                          config->origin, plan->team_size, device->name, config->team_size);
        else
            print_warning("%s: \"local-work-size\": has no effect on %s, in the variant %s",
                          config->origin, device->name, variant);
    }
    if (config->scratch_bytes && !has_lanes && is_first(warned, SCRATCH))
        print_warning("%s: \"shared-memory\": has no effect on %s, in the variant %s",
                      config->origin, device->name, variant);
    if (asked != SPATTER_BY_CLASS && asked != plan->variant && is_first(warned, VARIANT))
        print_warning("%s: running the variant %s, since %s has no random order or atomic writes",
                      config->origin, variant, spatter_variant_name(asked));
}

static ferry_status check_fit(const machine *host, const target *on, const spatter_plan *plan)
{
    const spatter_config *config = &plan->config;
    if (plan->variant == SPATTER_LANES &&
        (size_t)config->scratch_bytes > on->device->max_scratch_bytes)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "\"shared-memory\": must be at most %zu on %s, not %" PRId64,
                          on->device->max_scratch_bytes, on->device->name, config->scratch_bytes);
    if (require_memory(host, on, spatter_memory_need(plan)) == FERRY_OK)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_MEMORY, "with its \"pattern\", \"delta\"%s and \"count\" it %s",
                      config->wrap > 1 ? ", \"wrap\"" : "", ferry_error());
}

ferry_status spatter_make_valid_plan(const machine *host, const target *on, spatter_mode mode,
                                     const spatter_config *config, unsigned *warned,
                                     spatter_plan *plan)
{
    ferry_status status = spatter_check_sizes(config);
    if (status == FERRY_OK) {
        *plan = spatter_make_plan(config, on, mode);
        status = check_fit(host, on, plan);
    }
    if (status != FERRY_OK)
        return ferry_fail(status, "%s: %s", config->origin, ferry_error());
    warn_of_changes(plan, on->device, mode.variant, warned);
    return FERRY_OK;
}
