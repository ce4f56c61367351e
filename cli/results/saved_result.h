/* One result of a file, and the device that it ran on. */
#ifndef CLI_RESULTS_SAVED_RESULT_H
#define CLI_RESULTS_SAVED_RESULT_H

#include "limits.h"
#include "members.h"
#include "terminal/format.h"

typedef struct {
    const char *name;
    double bytes, read, write, latency_seconds;
} saved_level;

typedef struct {
    const char *driver, *throttled;
    double clock_hz, most_clock_hz, memory_clock_hz, watts, celsius;
    double power_limit_watts, default_power_limit_watts, uncorrected_errors;
    double link_generation, link_width, most_link_generation, most_link_width;
    saved_answer ecc;
} saved_card;

typedef struct saved_device {
    const char *name, *device_class, *model, *driver, *target, *uuid;
    const struct saved_device *hardware; /* the file's first device that is the same hardware */
    double compute_units, memory_bytes, cache_bytes, latency_seconds;
    struct {
        double best, read, write, array_bytes;
    } ceiling;
    struct {
        double memory, link;
    } rated;
    saved_card card;
    struct {
        double f32, f64, f64_without_tensor_cores;
    } peak;
    struct {
        double queued, round_trip, graph;
    } launch;
    struct {
        double to_device, from_device, pinned_to_device, pinned_from_device, both_ways;
    } copies;
    json_t *level_list;
    saved_level *levels;
    size_t level_count;
} saved_device;

/* A case that the document lists as skipped is a result here too. */
typedef enum { SAVED_VERIFIED, SAVED_UNCHECKED, SAVED_FAILED, SAVED_SKIPPED } saved_check;

typedef struct {
    const char *workload, *name, *device, *variant, *note;
    const char *problem; /* why it failed or was skipped */
    saved_check check;
    bool is_noisy;
    struct {
        double min, lower_quartile, median, upper_quartile, max;
    } seconds;
    double runs, bytes, flops;
    struct {
        double count, fastest_seconds, slowest_seconds, slowest_rank;
        const char *slowest_host;
    } ranks;
    case_limits limits;
    struct {
        double clock_hz;
        const char *throttled;
    } card;
    json_t *details;        /* may be NULL */
    const saved_device *on; /* one with only a name, if the machine does not list it */
    const char *asked;      /* see job.h */
    uint64_t job, shape;
} saved_result;

const char *saved_check_name(saved_check check);

bool saved_is_of(const saved_result *result, const char *workload);

/* Such as "16 threads". */
short_text saved_count_units(const saved_device *device);

/* The most exact of the versions that it has. */
const char *saved_driver(const saved_device *device);

static inline bool saved_has_speed(const saved_result *result)
{
    return result->seconds.median > 0;
}

/* So many of `amount` a second, or 0 if there is no speed to give. */
static inline double saved_rate(const saved_result *result, double amount)
{
    return saved_has_speed(result) ? amount / result->seconds.median : 0;
}

/* Then its bytes and flops are totals, which no one device's limits bound. */
static inline bool saved_spans_ranks(const saved_result *result)
{
    return result->ranks.count > 1;
}

/* Each workload has its own details, so one of another type or range counts as absent. */
double saved_detail(const saved_result *result, const char *key);
const char *saved_detail_text(const saved_result *result, const char *key);

/* "f64" where the details name none. */
const char *saved_type(const saved_result *result);

#endif
