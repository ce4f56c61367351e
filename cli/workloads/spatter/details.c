#include "details.h"

#include "footprint.h"
#include "harness/ranks/ranks.h"
#include "workloads/levels/caches.h"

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
                          const char *level, double share)
{
    short_text count = format_count(plan->config.count), original = format_count(suite_count);
    short_text size = format_bytes((double)footprint);
    short_text speed = format_text(" at %.0f%% of its speed", 100 * share);
    return format_text("%s, count %s%s%s; %s in %s%s", spatter_form_of(&plan->config)->name,
                       count.text, suite_count ? ", scaled from " : "",
                       suite_count ? original.text : "", size.text, level,
                       share > 0 ? speed.text : "");
}

static cache_hierarchy *caches_of(const harness *h, target *on, const spatter_plan *plan,
                                  cache_hierarchy *subset_caches)
{
    int threads = strcmp(on->device->backend, "openmp") ? on->device->compute_units : plan->threads;
    threads = (int)lowest_of_ranks(threads);
    cache_hierarchy *caches = threads == on->units ? &on->levels : subset_caches;
    if (caches->threads != threads)
        *caches = list_caches(&h->host, on, threads);
    return caches;
}

/* What the level gives for the sparse accesses of a move, in bytes a second, or 0. */
static double level_bandwidth(const memory_level *level, spatter_move move)
{
    double read = level->read.value, write = level->write.value;
    if (move != SPATTER_BOTH_SPARSE)
        return spatter_writes_sparse(move) ? write : read;
    return read > 0 && write > 0 ? 2 / (1 / read + 1 / write) : 0;
}

ferry_status spatter_describe(harness *h, target *on, const spatter_plan *plan, int64_t suite_count,
                              cache_hierarchy *subset_caches, const measurement *result,
                              trial *what)
{
    int64_t footprint;
    FERRY_TRY(spatter_footprint(plan, &footprint));
    footprint = (int64_t)highest_of_ranks((double)footprint);
    memory_level level =
        measured_level(h, on, caches_of(h, on, plan, subset_caches), (size_t)footprint);
    double bandwidth = level_bandwidth(&level, plan->move);
    double share = bandwidth > 0 ? bandwidth_of(what, result) / bandwidth : 0;

    what->note = note_of(plan, suite_count, footprint, level.name, share);
    json_t *details = json_object();
    if (add_config(details, plan, suite_count) || add_launch(details, plan) ||
        add_level(details, footprint, level.name, bandwidth, share)) {
        json_decref(details);
        return out_of_host_memory();
    }
    what->details = details;
    return FERRY_OK;
}
