#include "writer.h"

#include "job.h"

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
        if (each->rates.best <= 0 && each->latency_seconds.value <= 0)
            continue;
        json_t *level = json_pack("{s:s, s:I, s:o*, s:o*, s:o*}", "name", each->name, "bytes",
                                  (json_int_t)each->bytes, "read", measured(each->rates.read),
                                  "write", measured(each->rates.write), "latency_seconds",
                                  measured(each->latency_seconds.value));
        append_or_lose(&levels, level);
    }
    return levels;
}

static json_t *describe_peaks(const peak *peaks)
{
    return json_pack("{s:o*, s:o*, s:o*}", "f32", measured(best_of_peak(&peaks[0])), "f64",
                     measured(best_of_peak(&peaks[1])), "f64_without_tensor_cores",
                     has_tensor_cores(&peaks[1]) ? measured(peaks[1].plain) : NULL);
}

static json_t *describe_sample(const card_sample *sample)
{
    short_text throttles = name_throttles(sample->throttles);
    return json_pack("{s:o*, s:o*, s:o*, s:s*}", "clock_hz", measured(sample->clock_hz), "watts",
                     measured(sample->watts), "celsius", measured(sample->celsius), "throttled",
                     sample->throttles ? throttles.text : NULL);
}

static json_t *count_or_nothing(double count)
{
    return count > 0 ? json_integer((json_int_t)count) : NULL;
}

static json_t *describe_card(const card_state *card)
{
    if (!card)
        return json_object();
    return merged(
        describe_sample(&card->highest),
        json_pack("{s:o, s:o*, s:o*, s:o*, s:o*, s:o*, s:o*, s:o*, s:o*, s:o*, s:o*, s:o*}",
                  "driver", describe_text(card->driver), "most_clock_hz",
                  measured(card->most_clock_hz), "memory_clock_hz", measured(card->memory_clock_hz),
                  "most_memory_clock_hz", measured(card->most_memory_clock_hz), "power_limit_watts",
                  measured(card->power_limit_watts), "default_power_limit_watts",
                  measured(card->default_power_limit_watts), "ecc",
                  card->ecc ? json_boolean(card->ecc == ECC_ON) : NULL, "uncorrected_errors",
                  count_or_nothing(card->uncorrected_errors), "link_generation",
                  count_or_nothing(card->link.generation), "link_width",
                  count_or_nothing(card->link.width), "most_link_generation",
                  count_or_nothing(card->best_link.generation), "most_link_width",
                  count_or_nothing(card->best_link.width)));
}

/* Memory transfers on both edges of the clock that drivers give. */
static json_t *describe_rated(const target *on)
{
    double memory = 2e3 * on->device->memory_clock_khz * on->device->memory_bus_bits / 8;
    return json_pack("{s:o*, s:o*}", "memory", measured(memory), "link",
                     measured(on->card ? link_bandwidth(on->card->best_link) : 0));
}

static json_t *describe_target(const target *on)
{
    json_t *object = merged(describe_device(on->device),
                            json_pack("{s:I}", "cache_bytes", (json_int_t)on->cache_bytes));
    if (on->device->device_class == FERRY_CPU)
        object = merged(object, json_pack("{s:i}", "threads", on->device->compute_units));
    const access_rates *rates = &on->memory.rates;
    if (rates->best > 0)
        object = merged(object, json_pack("{s:{s:f, s:f, s:f, s:I}}", "ceiling", "best",
                                          rates->best, "read", rates->read, "write", rates->write,
                                          "array_bytes", (json_int_t)on->memory.footprint));
    object =
        merged(object, json_pack("{s:o*}", "latency_seconds", measured(on->latency_seconds.value)));
    object = with_group(object, "rated", describe_rated(on));
    object = with_group(object, "card", describe_card(on->card));
    object = with_group(object, "peak", describe_peaks(on->peaks));
    object = with_group(object, "levels", describe_levels(&on->levels));
    object = with_group(object, "launch",
                        json_pack("{s:o*, s:o*, s:o*}", "queued_seconds",
                                  measured(on->launch.queued_seconds.value), "round_trip_seconds",
                                  measured(on->launch.round_trip_seconds.value), "graph_seconds",
                                  measured(on->launch.graph_seconds.value)));
    return with_group(object, "copies",
                      json_pack("{s:o*, s:o*, s:o*, s:o*, s:o*}", "to_device",
                                measured(on->copies[COPY_TO_DEVICE].value), "from_device",
                                measured(on->copies[COPY_FROM_DEVICE].value), "pinned_to_device",
                                measured(on->copies[COPY_PINNED_TO_DEVICE].value),
                                "pinned_from_device",
                                measured(on->copies[COPY_PINNED_FROM_DEVICE].value), "both_ways",
                                measured(on->copies[COPY_BOTH_WAYS].value)));
}

json_t *describe_machine(const machine_record *host)
{
    json_t *devices = json_array();
    for (int t = 0; t < host->target_count; t++)
        append_or_lose(&devices, describe_target(&host->targets[t]));
    struct utsname names = {0};
    uname(&names);
    short_text system = format_text("%s %s %s", names.sysname, names.release, names.machine);
    char date[32];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    json_t *object =
        json_pack("{s:s, s:o, s:s, s:s, s:o, s:i, s:i, s:I, s:o*, s:o*}", "version", host->version,
                  "host", describe_text(names.nodename), "compiler", host->compiler, "date", date,
                  "system", describe_text(system.text), "cores", host->cores, "numa_nodes",
                  host->numa_nodes, "spare_memory_bytes", (json_int_t)host->spare_memory_bytes,
                  "ranks", host->ranks ? json_integer(host->ranks) : NULL, "tuning_file",
                  host->tuning_file ? describe_text(host->tuning_file) : NULL);
    object = merged(object, json_incref(host->circumstances));
    return merged(object, json_pack("{s:o}", "devices", devices));
}

static json_t *describe_spread(const rank_spread *spread)
{
    return json_pack("{s:i, s:f, s:f, s:i, s:s}", "count", spread->count, "fastest_seconds",
                     spread->fastest_seconds, "slowest_seconds", spread->slowest_seconds,
                     "slowest_rank", spread->slowest_rank, "slowest_host", spread->slowest_host);
}

static json_t *describe_limits(const case_limits *of)
{
    bool has_ceiling = of->ceiling > 0;
    return json_pack("{s:s*, s:o*, s:o*, s:o*, s:o*}", "level", has_ceiling ? of->level : NULL,
                     "moved_bytes", has_ceiling ? count_or_nothing(of->moved_bytes) : NULL,
                     "ceiling", measured(of->ceiling), "needed_flops",
                     count_or_nothing(fmin(of->needed_flops, 9e18)), "peak", measured(of->peak));
}

static json_t *describe_speed(const result_record *what)
{
    const measurement *result = what->measured;
    const case_limits *of = &result->limits;
    bool has_rate = has_bandwidth(what->workload, (double)what->bytes, (double)what->flops);
    json_t *speed =
        json_pack("{s:{s:f, s:f, s:f, s:f, s:f}, s:o*, s:i, s:o*, s:o*, s:o*}", "seconds", "min",
                  result->min, "lower_quartile", result->lower_quartile, "median", result->median,
                  "upper_quartile", result->upper_quartile, "max", result->max, "noisy",
                  is_noisy(result) ? json_true() : NULL, "runs", result->runs, "bytes_per_second",
                  has_rate ? json_real(what->bytes_per_second) : NULL, "share_of_ceiling",
                  measured(share_of_ceiling(of, result->median)), "share_of_roofline",
                  of->peak > 0 ? json_real(share_of_roofline(of, result->median)) : NULL);
    speed = with_group(speed, "limits", describe_limits(of));
    if (result->spread.count)
        speed = merged(speed, json_pack("{s:o}", "ranks", describe_spread(&result->spread)));
    return with_group(speed, "card", describe_sample(&result->card));
}

static json_t *describe_choices(const ferry_choice *choices, int count)
{
    json_t *values = json_array();
    for (const ferry_choice *each = choices; each < choices + count; each++) {
        json_t *value =
            json_pack("{s:s, s:s, s:I, s:i, s:i, s:b}", "kernel", each->kernel, "tunable",
                      each->tunable, "size", (json_int_t)each->size_class, "value", each->value,
                      "untuned", each->untuned, "tuned", each->is_tuned);
        append_or_lose(&values, value);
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
