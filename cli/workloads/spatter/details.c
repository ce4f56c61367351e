#include "details.h"

#include "footprint.h"
#include "harness/ceilings/caches.h"
#include "harness/ceilings/rating.h"
#include "harness/ranks/ranks.h"

#include <string.h>

enum { LONGEST_LISTED_PATTERN = 1024 };

/* NULL for a pattern that is absent or too long. */
static json_t *describe_pattern(const spatter_pattern *pattern)
{
    if (!pattern->length || pattern->length > LONGEST_LISTED_PATTERN)
        return NULL;
    json_t *entries = json_array();
    for (ferry_index j = 0; j < pattern->length; j++) {
        if (json_array_append_new(entries, json_integer(pattern->entries[j]))) {
            json_decref(entries);
            return NULL;
        }
    }
    return entries;
}

/* These return nonzero if memory runs out. */
static int add_config(json_t *details, const spatter_plan *plan, int64_t suite_count)
{
    const spatter_config *config = &plan->config;
    const int64_t *deltas = config->deltas;
    const spatter_pattern *patterns = config->patterns;
    return json_object_update_new(
        details,
        json_pack("{s:s, s:I, s:o*, s:I, s:I, s:I, s:I, s:I, s:o*, s:o*, s:o*}", "kernel",
                  spatter_form_of(config)->name, "count", (json_int_t)config->count, "scaled_from",
                  suite_count ? json_integer(suite_count) : NULL, "delta",
                  (json_int_t)deltas[SPATTER_MAIN], "delta_gather",
                  (json_int_t)deltas[SPATTER_GATHER_SIDE], "delta_scatter",
                  (json_int_t)deltas[SPATTER_SCATTER_SIDE], "wrap", (json_int_t)config->wrap,
                  "pattern_length", (json_int_t)plan->layout.length, "pattern",
                  describe_pattern(&patterns[SPATTER_MAIN]), "pattern_gather",
                  describe_pattern(&patterns[SPATTER_GATHER_SIDE]), "pattern_scatter",
                  describe_pattern(&patterns[SPATTER_SCATTER_SIDE])));
}

static int add_launch(json_t *details, const spatter_plan *plan)
{
    int64_t scratch_bytes = plan->variant == SPATTER_LANES ? plan->config.scratch_bytes : 0;
    return json_object_update_new(
        details, json_pack("{s:I, s:b, s:b, s:I, s:i, s:I}", "seed", (json_int_t)plan->layout.seed,
                           "load_only", plan->move == SPATTER_TO_NOWHERE, "atomic_writes",
                           plan->layout.atomic, "teams", (json_int_t)plan->teams, "team_size",
                           plan->team_size, "scratch_bytes", (json_int_t)scratch_bytes));
}

static int add_level(json_t *details, int64_t footprint, const char *name, double bandwidth,
                     double share)
{
    return json_object_update_new(
        details,
        json_pack("{s:I, s:s, s:o*, s:o*}", "footprint_bytes", (json_int_t)footprint, "level", name,
                  "level_bytes_per_second", bandwidth > 0 ? json_real(bandwidth) : NULL,
                  "share_of_level", share > 0 ? json_real(share) : NULL));
}

static short_text note_of(const spatter_plan *plan, int64_t suite_count, int64_t footprint,
                          const char *level)
{
    short_text count = format_count(plan->config.count), original = format_count(suite_count);
    short_text size = format_bytes((double)footprint);
    return format_text("%s, count %s%s%s; %s in %s", spatter_form_of(&plan->config)->name,
                       count.text, suite_count ? ", scaled from " : "",
                       suite_count ? original.text : "", size.text, level);
}

ferry_status spatter_describe(harness *h, const target *on, const spatter_plan *plan,
                              int64_t suite_count, measurement *result, trial *what)
{
    FERRY_TRY(spatter_traffic(plan, on->device, &what->traffic));
    bool chooses_threads = !strcmp(on->device->backend, "openmp");
    what->traffic.threads = (int)lowest_of_ranks(chooses_threads ? plan->threads : on->units);
    rate_result(h, on, what, result);

    int64_t footprint = (int64_t)highest_of_ranks(what->traffic.footprint);
    cache_hierarchy caches = list_caches(&h->host, on, what->traffic.threads);
    const char *level = level_holding(&caches, (size_t)footprint);
    what->note = note_of(plan, suite_count, footprint, level);
    json_t *details = json_object();
    if (add_config(details, plan, suite_count) || add_launch(details, plan) ||
        add_level(details, footprint, level, result->limits.ceiling,
                  share_of_ceiling(&result->limits, result->median))) {
        json_decref(details);
        return out_of_host_memory();
    }
    what->details = details;
    return FERRY_OK;
}
