/* A result file, read and checked. Text that it lacks is "", and such a number is 0. */
#ifndef CLI_RESULTS_SAVED_H
#define CLI_RESULTS_SAVED_H

#include <ferry/status.h>

#include <jansson.h>

enum { SAVED_MOST_DEVICES = 1024 };

typedef struct {
    const char *name;
    double bytes, read, write;
} saved_level;

typedef struct {
    const char *name, *device_class, *model, *driver, *target;
    double compute_units, memory_bytes, cache_bytes;
    struct {
        double best, read, write;
    } ceiling;
    struct {
        double f32, f64;
    } peak;
    struct {
        double queued, round_trip;
    } launch;
    struct {
        double to_device, from_device, pinned_to_device, pinned_from_device;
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
    json_t *details;        /* may be NULL */
    const saved_device *on; /* one with only a name, if the machine does not list it */
    const char *asked;      /* see job.h */
    uint64_t job;
} saved_result;

typedef struct {
    const char *device, *text;
} saved_finding;

typedef struct {
    const char *path; /* as messages give it */
    const char *host, *version, *compiler, *date, *system, *tuning_file;
    double cores, numa_nodes;
    double ranks; /* 0 unless there are several, and then the ceilings are their totals */
    bool is_interrupted;
    saved_device *devices;
    saved_result *results;
    saved_finding *findings;
    size_t device_count, result_count, finding_count;
    json_t *root; /* holds all the text */
} saved_document;

/* Reads `path`, perhaps compressed, or standard input for "-". A message names the file and the
 * place. Whatever the result, saved_free() must follow. */
ferry_status saved_read(const char *path, saved_document *document);
void saved_free(saved_document *document);

/* The same for a command's operands, of which there must be some. */
typedef struct {
    saved_document *documents;
    size_t count;
} saved_files;

ferry_status saved_read_files(const char *const *paths, int count, saved_files *files);
void saved_free_files(saved_files *files);

/* NULL if there is none of that name. */
const saved_device *saved_device_named(const saved_document *document, const char *name);

const char *saved_check_name(saved_check check);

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

#endif
