#include "writer.h"

#include <sys/utsname.h>
#include <time.h>

/* Adds the members of `more` to `object`, and takes over both. */
static json_t *merged(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

/* NULL, which leaves the member out, for a figure that was not measured. */
static json_t *measured(double figure)
{
    return figure > 0 ? json_real(figure) : NULL;
}

/* Adds `group` to `object` unless it is empty, and takes over both. */
static json_t *with_group(json_t *object, const char *key, json_t *group)
{
    if (!group || json_object_size(group) || json_array_size(group))
        return merged(object, json_pack("{s:o}", key, group));
    json_decref(group);
    return object;
}

static json_t *describe_levels(const cache_hierarchy *hierarchy)
{
    json_t *levels = json_array();
    for (const memory_level *each = hierarchy->caches; each < hierarchy->caches + hierarchy->count;
         each++) {
        if (each->read.value <= 0 && each->write.value <= 0)
            continue;
        json_t *level = json_pack("{s:s, s:I, s:o*, s:o*}", "name", each->name, "bytes",
                                  (json_int_t)each->bytes, "read", measured(each->read.value),
                                  "write", measured(each->write.value));
        if (json_array_append_new(levels, level)) {
            json_decref(levels);
            return NULL;
        }
    }
    return levels;
}

static json_t *describe_target(const target *on)
{
    json_t *object = merged(describe_device(on->device),
                            json_pack("{s:I}", "cache_bytes", (json_int_t)on->cache_bytes));
    if (on->device->device_class == FERRY_CPU)
        object = merged(object, json_pack("{s:i}", "threads", on->device->compute_units));
    const ceilings *ceiling = &on->ceiling;
    if (ceiling->best > 0)
        object =
            merged(object, json_pack("{s:{s:f, s:f, s:f, s:I}}", "ceiling", "best", ceiling->best,
                                     "read", ceiling->read, "write", ceiling->write, "array_bytes",
                                     (json_int_t)ceiling->array_bytes));
    object = with_group(object, "peak",
                        json_pack("{s:o*, s:o*}", "f32", measured(on->peaks[0].flops_per_second),
                                  "f64", measured(on->peaks[1].flops_per_second)));
    object = with_group(object, "levels", describe_levels(&on->levels));
    object = with_group(object, "launch",
                        json_pack("{s:o*, s:o*, s:o*}", "queued_seconds",
                                  measured(on->launch.queued_seconds.value), "round_trip_seconds",
                                  measured(on->launch.round_trip_seconds.value), "graph_seconds",
                                  measured(on->launch.graph_seconds.value)));
    return with_group(object, "copies",
                      json_pack("{s:o*, s:o*, s:o*, s:o*}", "to_device",
                                measured(on->copies[COPY_TO_DEVICE].value), "from_device",
                                measured(on->copies[COPY_FROM_DEVICE].value), "pinned_to_device",
                                measured(on->copies[COPY_PINNED_TO_DEVICE].value),
                                "pinned_from_device",
                                measured(on->copies[COPY_PINNED_FROM_DEVICE].value)));
}

json_t *describe_machine(const machine_record *host)
{
    json_t *devices = json_array();
    for (int t = 0; t < host->target_count; t++) {
        if (json_array_append_new(devices, describe_target(&host->targets[t]))) {
            json_decref(devices);
            return NULL;
        }
    }
    struct utsname names = {0};
    uname(&names);
    short_text system = format_text("%s %s %s", names.sysname, names.release, names.machine);
    char date[32];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    return json_pack(
        "{s:s, s:o, s:s, s:s, s:o, s:i, s:i, s:o*, s:o*, s:o}", "version", host->version, "host",
        describe_text(names.nodename), "compiler", host->compiler, "date", date, "system",
        describe_text(system.text), "cores", host->cores, "numa_nodes", host->numa_nodes, "ranks",
        host->ranks ? json_integer(host->ranks) : NULL, "tuning_file",
        host->tuning_file ? describe_text(host->tuning_file) : NULL, "devices", devices);
}

static json_t *describe_spread(const rank_spread *spread)
{
    return json_pack("{s:i, s:f, s:f, s:i, s:s}", "count", spread->count, "fastest_seconds",
                     spread->fastest_seconds, "slowest_seconds", spread->slowest_seconds,
                     "slowest_rank", spread->slowest_rank, "slowest_host", spread->slowest_host);
}

static json_t *describe_speed(const result_record *what)
{
    const measurement *result = what->measured;
    const target *on = what->on;
    double bandwidth = what->bytes_per_second;
    json_t *speed = json_pack("{s:{s:f, s:f, s:f, s:f, s:f}, s:o*, s:i, s:f}", "seconds", "min",
                              result->min, "lower_quartile", result->lower_quartile, "median",
                              result->median, "upper_quartile", result->upper_quartile, "max",
                              result->max, "noisy", is_noisy(result) ? json_true() : NULL, "runs",
                              result->runs, "bytes_per_second", bandwidth);
    if (on->ceiling.best > 0)
        speed = merged(speed, json_pack("{s:f}", "share_of_ceiling", bandwidth / on->ceiling.best));
    if (result->spread.count)
        speed = merged(speed, json_pack("{s:o}", "ranks", describe_spread(&result->spread)));
    if (what->has_roofline)
        speed = merged(speed, json_pack("{s:f}", "share_of_roofline", what->share_of_roofline));
    return speed;
}

static json_t *describe_choices(const ferry_choice *choices, int count)
{
    json_t *values = json_array();
    for (const ferry_choice *each = choices; each < choices + count; each++) {
        json_t *value =
            json_pack("{s:s, s:s, s:I, s:i, s:i, s:b}", "kernel", each->kernel, "tunable",
                      each->tunable, "size", (json_int_t)each->size_class, "value", each->value,
                      "untuned", each->untuned, "tuned", each->is_tuned);
        if (json_array_append_new(values, value)) {
            json_decref(values);
            return NULL;
        }
    }
    return values;
}

json_t *describe_candidate(const ferry_candidate *candidate)
{
    return json_pack(
        "{s:o, s:o}", "values", describe_choices(candidate->choices, candidate->choice_count),
        candidate->failure ? "error" : "seconds",
        candidate->failure ? describe_text(candidate->failure) : json_real(candidate->seconds));
}

static json_t *describe_tuning(const trial_tuning *tuning)
{
    const ferry_search_result *found = &tuning->search;
    json_t *object =
        json_pack("{s:o}", "values", describe_choices(tuning->choices, tuning->choice_count));
    if (!found->candidates)
        return object;
    return merged(object,
                  json_pack("{s:f, s:f, s:i, s:i, s:i, s:b, s:b, s:O*}", "untuned_seconds",
                            found->untuned_seconds, "tuned_seconds", found->tuned_seconds,
                            "tunables", found->tunables, "tried", found->candidates, "discarded",
                            found->discarded, "exhaustive", found->is_exhaustive, "stored",
                            tuning->is_stored, "candidates", tuning->candidates));
}

json_t *describe_result(const result_record *what)
{
    const measurement *result = what->measured;
    json_t *verified =
        result->verified && what->is_unchecked ? json_null() : json_boolean(result->verified);
    json_t *object = json_pack("{s:s, s:o, s:s, s:s, s:o}", "workload", what->workload, "case",
                               describe_text(what->name), "device", what->on->device->name,
                               "variant", what->variant, "verified", verified);
    object = merged(object, result->verified
                                ? describe_speed(what)
                                : json_pack("{s:o}", "error", describe_text(result->problem.text)));
    if (result->tuning.search.candidates || uses_tuned_values(&result->tuning))
        object = merged(object, json_pack("{s:o}", "tuning", describe_tuning(&result->tuning)));
    return merged(object,
                  json_pack("{s:I, s:I, s:o, s:o}", "bytes", (json_int_t)what->bytes, "flops",
                            (json_int_t)what->flops, "note", describe_text(what->note), "details",
                            what->details ? json_incref(what->details) : json_object()));
}
