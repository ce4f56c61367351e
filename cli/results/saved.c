#include "saved.h"

#include "hardware.h"
#include "job.h"
#include "json.h"
#include "members.h"
#include "parse.h"
#include "terminal/terminal.h"

#include <stdlib.h>
#include <string.h>

#define LEVEL(field) .offset = offsetof(saved_level, field)
#define DEVICE(field) .offset = offsetof(saved_device, field)
#define RESULT(field) .offset = offsetof(saved_result, field)
#define FINDING(field) .offset = offsetof(saved_finding, field)
#define DOCUMENT(field) .offset = offsetof(saved_document, field)
#define LISTS(field) .offset = offsetof(document_lists, field)

typedef struct {
    json_t *devices, *results, *skipped, *findings;
} document_lists;

static const saved_member level_members[] = {
    {"name", SAVED_TEXT, LEVEL(name), true},
    {"bytes", SAVED_AMOUNT, LEVEL(bytes)},
    {"read", SAVED_AMOUNT, LEVEL(read)},
    {"write", SAVED_AMOUNT, LEVEL(write)},
    {"latency_seconds", SAVED_SECONDS, LEVEL(latency_seconds)},
    {0},
};

static const saved_member device_members[] = {
    {"name", SAVED_TEXT, DEVICE(name), true},
    {"class", SAVED_TEXT, DEVICE(device_class)},
    {"model", SAVED_TEXT, DEVICE(model)},
    {"driver", SAVED_TEXT, DEVICE(driver)},
    {"target", SAVED_TEXT, DEVICE(target)},
    {"compute_units", SAVED_COUNT, DEVICE(compute_units)},
    {"memory_bytes", SAVED_AMOUNT, DEVICE(memory_bytes)},
    {"cache_bytes", SAVED_AMOUNT, DEVICE(cache_bytes)},
    {"ceiling.best", SAVED_AMOUNT, DEVICE(ceiling.best)},
    {"ceiling.read", SAVED_AMOUNT, DEVICE(ceiling.read)},
    {"ceiling.write", SAVED_AMOUNT, DEVICE(ceiling.write)},
    {"peak.f32", SAVED_AMOUNT, DEVICE(peak.f32)},
    {"peak.f64", SAVED_AMOUNT, DEVICE(peak.f64)},
    {"launch.queued_seconds", SAVED_SECONDS, DEVICE(launch.queued)},
    {"launch.round_trip_seconds", SAVED_SECONDS, DEVICE(launch.round_trip)},
    {"launch.graph_seconds", SAVED_SECONDS, DEVICE(launch.graph)},
    {"copies.to_device", SAVED_AMOUNT, DEVICE(copies.to_device)},
    {"copies.from_device", SAVED_AMOUNT, DEVICE(copies.from_device)},
    {"copies.pinned_to_device", SAVED_AMOUNT, DEVICE(copies.pinned_to_device)},
    {"copies.pinned_from_device", SAVED_AMOUNT, DEVICE(copies.pinned_from_device)},
    {"uuid", SAVED_TEXT, DEVICE(uuid)},
    {"latency_seconds", SAVED_SECONDS, DEVICE(latency_seconds)},
    {"ceiling.array_bytes", SAVED_AMOUNT, DEVICE(ceiling.array_bytes)},
    {"rated.memory", SAVED_AMOUNT, DEVICE(rated.memory)},
    {"rated.link", SAVED_AMOUNT, DEVICE(rated.link)},
    {"peak.f64_without_tensor_cores", SAVED_AMOUNT, DEVICE(peak.f64_without_tensor_cores)},
    {"copies.both_ways", SAVED_AMOUNT, DEVICE(copies.both_ways)},
    {"card.driver", SAVED_TEXT, DEVICE(card.driver)},
    {"card.throttled", SAVED_TEXT, DEVICE(card.throttled)},
    {"card.ecc", SAVED_ANSWER, DEVICE(card.ecc)},
    {"card.clock_hz", SAVED_AMOUNT, DEVICE(card.clock_hz)},
    {"card.most_clock_hz", SAVED_AMOUNT, DEVICE(card.most_clock_hz)},
    {"card.memory_clock_hz", SAVED_AMOUNT, DEVICE(card.memory_clock_hz)},
    {"card.watts", SAVED_AMOUNT, DEVICE(card.watts)},
    {"card.celsius", SAVED_AMOUNT, DEVICE(card.celsius)},
    {"card.power_limit_watts", SAVED_AMOUNT, DEVICE(card.power_limit_watts)},
    {"card.default_power_limit_watts", SAVED_AMOUNT, DEVICE(card.default_power_limit_watts)},
    {"card.uncorrected_errors", SAVED_COUNT, DEVICE(card.uncorrected_errors)},
    {"card.link_generation", SAVED_COUNT, DEVICE(card.link_generation)},
    {"card.link_width", SAVED_COUNT, DEVICE(card.link_width)},
    {"card.most_link_generation", SAVED_COUNT, DEVICE(card.most_link_generation)},
    {"card.most_link_width", SAVED_COUNT, DEVICE(card.most_link_width)},
    {"levels", SAVED_LIST, DEVICE(level_list)},
    {0},
};

static const saved_member case_members[] = {
    {"workload", SAVED_TEXT, RESULT(workload), true},
    {"case", SAVED_TEXT, RESULT(name), true},
    {"device", SAVED_TEXT, RESULT(device), true},
    {"variant", SAVED_TEXT, RESULT(variant)},
    {"note", SAVED_TEXT, RESULT(note)},
    {"error", SAVED_TEXT, RESULT(problem)},
    {"bytes", SAVED_AMOUNT, RESULT(bytes)},
    {"flops", SAVED_AMOUNT, RESULT(flops)},
    {"details", SAVED_OBJECT, RESULT(details)},
    {"limits.level", SAVED_TEXT, RESULT(limits.level)},
    {"card.throttled", SAVED_TEXT, RESULT(card.throttled)},
    {"ranks.count", SAVED_COUNT, RESULT(ranks.count)},
    {"ranks.slowest_rank", SAVED_COUNT, RESULT(ranks.slowest_rank)},
    {"ranks.slowest_host", SAVED_TEXT, RESULT(ranks.slowest_host)},
    {0},
};

static const saved_member speed_members[] = {
    {"seconds.median", SAVED_SECONDS, RESULT(seconds.median), true},
    {"seconds.min", SAVED_SECONDS, RESULT(seconds.min), true},
    {"seconds.max", SAVED_SECONDS, RESULT(seconds.max), true},
    {"seconds.lower_quartile", SAVED_SECONDS, RESULT(seconds.lower_quartile)},
    {"seconds.upper_quartile", SAVED_SECONDS, RESULT(seconds.upper_quartile)},
    {"runs", SAVED_COUNT, RESULT(runs)},
    {"noisy", SAVED_SWITCH, RESULT(is_noisy)},
    {"limits.moved_bytes", SAVED_AMOUNT, RESULT(limits.moved_bytes)},
    {"limits.ceiling", SAVED_AMOUNT, RESULT(limits.ceiling)},
    {"limits.needed_flops", SAVED_AMOUNT, RESULT(limits.needed_flops)},
    {"limits.peak", SAVED_AMOUNT, RESULT(limits.peak)},
    {"card.clock_hz", SAVED_AMOUNT, RESULT(card.clock_hz)},
    {"ranks.fastest_seconds", SAVED_SECONDS, RESULT(ranks.fastest_seconds)},
    {"ranks.slowest_seconds", SAVED_SECONDS, RESULT(ranks.slowest_seconds)},
    {0},
};

static const saved_member skipped_members[] = {{"reason", SAVED_TEXT, RESULT(problem)}, {0}};

static const saved_member finding_members[] = {
    {"device", SAVED_TEXT, FINDING(device)},
    {"text", SAVED_TEXT, FINDING(text), true},
    {"warning", SAVED_SWITCH, FINDING(is_warning)},
    {0},
};

static const saved_member document_members[] = {
    {"machine.host", SAVED_TEXT, DOCUMENT(host)},
    {"machine.version", SAVED_TEXT, DOCUMENT(version)},
    {"machine.compiler", SAVED_TEXT, DOCUMENT(compiler)},
    {"machine.date", SAVED_TEXT, DOCUMENT(date)},
    {"machine.system", SAVED_TEXT, DOCUMENT(system)},
    {"machine.tuning_file", SAVED_TEXT, DOCUMENT(tuning_file)},
    {"machine.command", SAVED_TEXT, DOCUMENT(command)},
    {"machine.environment", SAVED_OBJECT, DOCUMENT(environment)},
    {"machine.threads.binding", SAVED_TEXT, DOCUMENT(threads.binding)},
    {"machine.threads.processors", SAVED_TEXT, DOCUMENT(threads.processors)},
    {"machine.threads.processor_count", SAVED_COUNT, DOCUMENT(threads.processor_count)},
    {"machine.spare_memory_bytes", SAVED_AMOUNT, DOCUMENT(spare_memory_bytes)},
    {"machine.cores", SAVED_COUNT, DOCUMENT(cores)},
    {"machine.numa_nodes", SAVED_COUNT, DOCUMENT(numa_nodes)},
    {"machine.ranks", SAVED_COUNT, DOCUMENT(ranks)},
    {"interrupted", SAVED_SWITCH, DOCUMENT(is_interrupted)},
    {0},
};

static const saved_member list_members[] = {
    {"results", SAVED_LIST, LISTS(results), true},
    {"skipped", SAVED_LIST, LISTS(skipped)},
    {"findings", SAVED_LIST, LISTS(findings)},
    {"machine.devices", SAVED_LIST, LISTS(devices)},
    {0},
};

static ferry_status read_level(const json_t *object, void *level)
{
    return saved_read_members(object, level_members, level);
}

static ferry_status read_device(const json_t *object, void *item)
{
    saved_device *device = item;
    FERRY_TRY(saved_read_members(object, device_members, device));
    return saved_read_list(device->level_list, "levels", read_level, sizeof *device->levels,
                           (void **)&device->levels, &device->level_count);
}

static ferry_status read_finding(const json_t *object, void *finding)
{
    return saved_read_members(object, finding_members, finding);
}

static ferry_status read_speed(const json_t *object, saved_result *result)
{
    FERRY_TRY(saved_read_members(object, speed_members, result));
    double median = result->seconds.median;
    if (result->seconds.min > median || median > result->seconds.max)
        return ferry_fail(FERRY_ERROR_FILE, ".seconds must have min <= median <= max");
    /* A script that knows only the other three may have changed those. */
    if (result->seconds.lower_quartile < result->seconds.min ||
        result->seconds.lower_quartile > median || result->seconds.upper_quartile < median ||
        result->seconds.upper_quartile > result->seconds.max)
        result->seconds.lower_quartile = result->seconds.upper_quartile = 0;
    return FERRY_OK;
}

static ferry_status read_result(const json_t *object, void *item)
{
    saved_result *result = item;
    FERRY_TRY(saved_read_members(object, case_members, result));
    const json_t *verified = json_object_get(object, "verified");
    if (!json_is_boolean(verified) && !json_is_null(verified))
        return ferry_fail(FERRY_ERROR_FILE, ".verified must be true, false or null");
    result->check = json_is_true(verified)   ? SAVED_VERIFIED
                    : json_is_null(verified) ? SAVED_UNCHECKED
                                             : SAVED_FAILED;
    return result->check == SAVED_FAILED ? FERRY_OK : read_speed(object, result);
}

static ferry_status read_skipped(const json_t *object, void *item)
{
    saved_result *result = item;
    result->check = SAVED_SKIPPED;
    FERRY_TRY(saved_read_members(object, case_members, result));
    return saved_read_members(object, skipped_members, result);
}

static ferry_status no_room_for(const char *key)
{
    return ferry_fail(FERRY_ERROR_MEMORY, ".%s: the host is out of memory", key);
}

static ferry_status add_skipped(saved_document *d, const json_t *list)
{
    void *skipped;
    size_t count = 0, bytes = sizeof *d->results;
    ferry_status status = saved_read_list(list, "skipped", read_skipped, bytes, &skipped, &count);
    if (status == FERRY_OK && count) {
        saved_result *all = realloc(d->results, (d->result_count + count) * bytes);
        if (all) {
            memcpy(all + d->result_count, skipped, count * bytes);
            d->results = all;
            d->result_count += count;
        } else {
            status = no_room_for("skipped");
        }
    }
    free(skipped);
    return status;
}

const saved_device *saved_device_named(const saved_document *document, const char *name)
{
    for (size_t k = 0; k < document->device_count; k++)
        if (!strcmp(document->devices[k].name, name))
            return &document->devices[k];
    return NULL;
}

static ferry_status refuse_devices(void)
{
    return ferry_fail(FERRY_ERROR_FILE, ".machine passes the limit of %d devices",
                      SAVED_MOST_DEVICES);
}

static ferry_status add_unlisted_device(saved_document *d, const char *name)
{
    if (d->device_count == SAVED_MOST_DEVICES)
        return refuse_devices();
    saved_device *all = realloc(d->devices, (d->device_count + 1) * sizeof *all);
    if (!all)
        return no_room_for("machine");
    d->devices = all;
    all[d->device_count++] =
        (saved_device){name, "", "", "", "", "", .card = {.driver = "", .throttled = ""}};
    return FERRY_OK;
}

static ferry_status place_results(saved_document *d)
{
    for (size_t k = 0; k < d->result_count; k++)
        if (!saved_device_named(d, d->results[k].device))
            FERRY_TRY(add_unlisted_device(d, d->results[k].device));
    find_hardware(d);
    for (saved_result *each = d->results; each < d->results + d->result_count; each++) {
        each->on = saved_device_named(d, each->device);
        saved_identify(each);
    }
    return FERRY_OK;
}

static ferry_status check_format(const json_t *root)
{
    const json_t *format = json_object_get(root, "format");
    if (!format)
        return ferry_fail(FERRY_ERROR_FILE, ".format is missing, so these are not Ferry's results");
    double number = json_number_value(format);
    if (number > JSON_FORMAT)
        return ferry_fail(FERRY_ERROR_FILE,
                          ".format is %g, which needs a later Ferry; version %s reads format %d",
                          number, version_text(), JSON_FORMAT);
    if (number != JSON_FORMAT)
        return ferry_fail(FERRY_ERROR_FILE, ".format must be the number %d", JSON_FORMAT);
    return FERRY_OK;
}

static ferry_status read_document(saved_document *d)
{
    document_lists lists = {0};
    FERRY_TRY(check_format(d->root));
    FERRY_TRY(saved_read_members(d->root, list_members, &lists));
    FERRY_TRY(saved_read_members(d->root, document_members, d));
    if (d->ranks == 1)
        d->ranks = 0;
    if (json_array_size(lists.devices) > SAVED_MOST_DEVICES)
        return refuse_devices();
    FERRY_TRY(saved_read_list(lists.devices, "machine.devices", read_device, sizeof *d->devices,
                              (void **)&d->devices, &d->device_count));
    FERRY_TRY(saved_read_list(lists.findings, "findings", read_finding, sizeof *d->findings,
                              (void **)&d->findings, &d->finding_count));
    FERRY_TRY(saved_read_list(lists.results, "results", read_result, sizeof *d->results,
                              (void **)&d->results, &d->result_count));
    FERRY_TRY(add_skipped(d, lists.skipped));
    return place_results(d);
}

static ferry_status read_named_document(saved_document *document)
{
    ferry_status status = read_document(document);
    if (status == FERRY_OK)
        return FERRY_OK;
    const char *after_dot = ferry_error() + 1;
    return ferry_fail(status, "%s: %s", document->path, after_dot);
}

ferry_status saved_adopt(json_t *root, saved_document *document)
{
    *document = (saved_document){.path = "the results", .root = json_incref(root)};
    return root ? read_named_document(document) : out_of_host_memory();
}

ferry_status saved_read(const char *path, saved_document *document)
{
    static const parse_limits limits = {.kind = "a result file",
                                        .text_bytes = 256 << 20,
                                        .values = 10000000,
                                        .objects = SIZE_MAX,
                                        .memory_bytes = SIZE_MAX};
    *document = (saved_document){.path = input_name(path)};
    FERRY_TRY(parse_json_file(path, &limits, &document->root));
    return read_named_document(document);
}

void saved_free(saved_document *document)
{
    for (size_t k = 0; k < document->device_count; k++)
        free(document->devices[k].levels);
    free(document->devices);
    free(document->results);
    free(document->findings);
    json_decref(document->root);
    *document = (saved_document){0};
}
