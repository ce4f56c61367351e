#include "json.h"

#include "harness/ranks/ranks.h"
#include "harness/tuning.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

static void *allocate_or_exit(size_t bytes)
{
    void *block = malloc(bytes);
    if (block)
        return block;
    ferry_status status = out_of_host_memory();
    print_error_message("%s", ferry_error());
    exit(exit_status_of(status));
}

void start_json(void)
{
    json_set_alloc_funcs(allocate_or_exit, free);
}

/* Adds the members of `more` to `object`, and takes over both. */
static json_t *merged(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *describe_text(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    char *copy = strdup(text);
    if (copy)
        make_printable(copy, true);
    string = json_string(copy);
    free(copy);
    return string;
}

json_t *describe_device(const ferry_device *device)
{
    return json_pack(
        "{s:s, s:s, s:s, s:o, s:o, s:o, s:i, s:i, s:i, s:I, s:I}", "name", device->name, "backend",
        device->backend, "class", device->device_class == FERRY_GPU ? "gpu" : "cpu", "model",
        describe_text(device->model), "driver", describe_text(device->driver), "target",
        describe_text(device->target), "compute_units", device->compute_units, "group_width",
        device->group_width, "max_team_size", device->max_team_size, "memory_bytes",
        (json_int_t)device->memory_bytes, "cache_bytes", (json_int_t)device->cache_bytes);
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

static json_t *describe_levels(const cache_ladder *ladder)
{
    json_t *levels = json_array();
    for (const memory_level *each = ladder->caches; each < ladder->caches + ladder->count; each++) {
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
                        json_pack("{s:o*, s:o*}", "queued_seconds",
                                  measured(on->launch.queued_seconds.value), "round_trip_seconds",
                                  measured(on->launch.round_trip_seconds.value)));
    return with_group(object, "copies",
                      json_pack("{s:o*, s:o*, s:o*, s:o*}", "to_device",
                                measured(on->copies[COPY_TO_DEVICE].value), "from_device",
                                measured(on->copies[COPY_FROM_DEVICE].value), "pinned_to_device",
                                measured(on->copies[COPY_PINNED_TO_DEVICE].value),
                                "pinned_from_device",
                                measured(on->copies[COPY_PINNED_FROM_DEVICE].value)));
}

json_t *describe_machine(const harness *h)
{
    json_t *devices = json_array();
    for (int t = 0; t < h->target_count; t++) {
        if (json_array_append_new(devices, describe_target(&h->targets[t]))) {
            json_decref(devices);
            return NULL;
        }
    }
    struct utsname names = {0};
    uname(&names);
    short_text system = format_text("%s %s %s", names.sysname, names.release, names.machine);
    short_text compiler = format_text("%s %s", compiler_name, compiler_version);
    char date[32];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    return json_pack("{s:s, s:o, s:s, s:s, s:o, s:i, s:i, s:o*, s:o*, s:o}", "version",
                     version_text(), "host", describe_text(names.nodename), "compiler",
                     compiler.text, "date", date, "system", describe_text(system.text), "cores",
                     h->host.cores, "numa_nodes", h->host.numa_nodes, "ranks",
                     ranks_transport() ? json_integer(rank_count()) : NULL, "tuning_file",
                     h->tuning.path ? describe_text(h->tuning.path) : NULL, "devices", devices);
}

static json_t *describe_speed(const target *on, const trial *what, const measurement *result)
{
    double bandwidth = bandwidth_of(what, result);
    json_t *speed = json_pack("{s:{s:f, s:f, s:f, s:f, s:f}, s:o*, s:i, s:f}", "seconds", "min",
                              result->min, "lower_quartile", result->lower_quartile, "median",
                              result->median, "upper_quartile", result->upper_quartile, "max",
                              result->max, "noisy", is_noisy(result) ? json_true() : NULL, "runs",
                              result->runs, "bytes_per_second", bandwidth);
    if (on->ceiling.best > 0)
        speed = merged(speed, json_pack("{s:f}", "share_of_ceiling", bandwidth / on->ceiling.best));
    if (ranks_transport())
        speed = merged(speed, json_pack("{s:o}", "ranks", describe_spread(&result->spread)));
    if (what->peak > 0)
        speed = merged(
            speed, json_pack("{s:f}", "share_of_roofline", share_of_roofline(on, what, result)));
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

json_t *describe_result(const target *on, const trial *what, const measurement *result)
{
    json_t *verified =
        result->verified && what->is_unchecked ? json_null() : json_boolean(result->verified);
    json_t *object = json_pack("{s:s, s:o, s:s, s:s, s:o}", "workload", what->workload, "case",
                               describe_text(what->name), "device", on->device->name, "variant",
                               what->variant.text, "verified", verified);
    object = merged(object, result->verified
                                ? describe_speed(on, what, result)
                                : json_pack("{s:o}", "error", describe_text(result->problem.text)));
    if (result->tuning.search.candidates || uses_tuned_values(&result->tuning))
        object = merged(object, json_pack("{s:o}", "tuning", describe_tuning(&result->tuning)));
    return merged(object,
                  json_pack("{s:I, s:I, s:o, s:o}", "bytes", (json_int_t)what->bytes, "flops",
                            (json_int_t)what->flops, "note", describe_text(what->note.text),
                            "details", what->details ? json_incref(what->details) : json_object()));
}

char *json_text(const json_t *document)
{
    return json_dumps(document, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9));
}

ferry_status print_json(json_t *document)
{
    char *text = json_text(document);
    json_decref(document);
    if (!text)
        return out_of_host_memory();
    clear_progress();
    puts(text);
    free(text);
    return flush_output();
}
