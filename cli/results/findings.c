#include "findings.h"

#include "terminal/terminal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NOISY_NAMES = 4 };

static const double good_share = 0.6, bad_share = 0.25, clear_lead = 1.2;
static const double quick_launch_seconds = 2e-6, slow_launch_seconds = 10e-6;

/* Only Ferry's own choice of kernel speaks for a device: `auto`, or `tuned`. */
typedef struct {
    const char *name, *workload;
    const char *cases[3];
    bool is_bound_by_arithmetic;
} topic;

static const topic topics[] = {
    {"prefix sums", "scan", {"f64"}, false},
    {"regular sparse products", "spmv", {"stencil27"}, false},
    {"irregular sparse products", "spmv", {"random", "rmat"}, false},
    {"contiguous gathers and scatters", "spatter", {"gather-stride-1", "scatter-stride-1"}, false},
    {"strided gathers and scatters", "spatter", {"gather-stride-8", "scatter-stride-8"}, false},
    {"dense matrix products", "polybench", {"gemm"}, true},
    {"dense factorisation", "polybench", {"lu"}, true},
    {"matrix-vector products", "polybench", {"atax"}, false},
    {"stencils", "polybench", {"convolution-3d"}, false},
};

typedef struct {
    const json_t *devices, *device, *results;
} evidence;

/* A sentence that lists things, and is left out if there are none. */
typedef struct {
    FILE *text;
    int count;
} listing;

static void add_item(listing *list, const char *item)
{
    fprintf(list->text, "%s%s", list->count++ ? ", " : "", item);
}

static const char *text_in(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool says(const json_t *object, const char *key, const char *text)
{
    return !strcmp(text_in(object, key), text);
}

/* These give 0 for what is absent. */
static double number_in(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static double number_under(const json_t *object, const char *group, const char *key)
{
    return number_in(json_object_get(object, group), key);
}

static bool is_of_device(const evidence *from, const json_t *result)
{
    return says(result, "device", text_in(from->device, "name"));
}

static bool speaks_for(const evidence *from, const json_t *result, const topic *about)
{
    const json_t *details = json_object_get(result, "details");
    if (!is_of_device(from, result) || !json_is_true(json_object_get(result, "verified")) ||
        !says(result, "workload", about->workload) || says(result, "variant", "naive") ||
        (json_object_get(details, "strategy") && !says(details, "strategy", "auto")))
        return false;
    /* Data that a cache holds says nothing about the use of memory. */
    double ranks = fmax(1, number_under(result, "ranks", "count"));
    double bytes = fmax(number_in(result, "bytes") / ranks, number_in(details, "footprint_bytes"));
    if (!about->is_bound_by_arithmetic && bytes <= number_in(from->device, "cache_bytes"))
        return false;
    for (const char *const *name = about->cases; *name; name++)
        if (says(result, "case", *name))
            return true;
    return false;
}

/* The geometric mean, or 0 if nothing was measured. */
static double share_of_topic(const evidence *from, const topic *about)
{
    double logarithms = 0;
    int count = 0;
    for (size_t k = 0; k < json_array_size(from->results); k++) {
        const json_t *result = json_array_get(from->results, k);
        double share =
            fmax(number_in(result, "share_of_roofline"), number_in(result, "share_of_ceiling"));
        if (share > 0 && speaks_for(from, result, about)) {
            logarithms += log(share);
            count++;
        }
    }
    return count ? exp(logarithms / count) : 0;
}

static void list_topics(const evidence *from, double least, double limit, listing *list)
{
    for (const topic *about = topics; about < topics + sizeof topics / sizeof *topics; about++) {
        double share = share_of_topic(from, about);
        if (share > 0 && share >= least && share < limit)
            add_item(list, format_text("%s (%.0f%%)", about->name, 100 * share).text);
    }
}

static void list_launches(const evidence *from, double least, double limit, listing *list)
{
    double seconds = number_under(from->device, "launch", "round_trip_seconds");
    short_text time = format_seconds(seconds);
    if (seconds > 0 && seconds >= least && seconds < limit)
        add_item(list, format_text("short kernels (%s with a wait)", time.text).text);
}

static void list_lead(const evidence *from, const char *group, const char *key, const char *name,
                      listing *list)
{
    double mine = number_under(from->device, group, key), next = 0;
    for (size_t k = 0; k < json_array_size(from->devices); k++)
        if (json_array_get(from->devices, k) != from->device)
            next = fmax(next, number_under(json_array_get(from->devices, k), group, key));
    if (next > 0 && mine >= clear_lead * next)
        add_item(list, format_text("%s (%.1f times the next)", name, mine / next).text);
}

static void list_leads(const evidence *from, listing *list)
{
    list_lead(from, "ceiling", "best", "memory", list);
    list_lead(from, "peak", "f64", "arithmetic", list);
}

static void list_strengths(const evidence *from, listing *list)
{
    list_topics(from, good_share, INFINITY, list);
    list_launches(from, 0, quick_launch_seconds, list);
}

static void list_small_ratio(double part, double whole, const char *name, const char *whole_name,
                             listing *list)
{
    if (!(part > 0 && part < bad_share * whole))
        return;
    double percent = 100 * part / whole;
    add_item(list, format_text("%s (%.*f%% of %s)", name, percent < 1, percent, whole_name).text);
}

static void list_weaknesses(const evidence *from, listing *list)
{
    const json_t *device = from->device;
    list_topics(from, 0, bad_share, list);
    list_launches(from, slow_launch_seconds, INFINITY, list);
    list_small_ratio(number_under(device, "peak", "f64"), number_under(device, "peak", "f32"),
                     "doubles", "the peak in floats", list);
    list_small_ratio(fmax(number_under(device, "copies", "to_device"),
                          number_under(device, "copies", "pinned_to_device")),
                     number_under(device, "ceiling", "best"), "data from the host",
                     "its memory's speed", list);
}

/* The variant is named where a case has several. */
static short_text name_of(const json_t *result)
{
    const char *variant = says(result, "workload", "polybench")
                              ? text_in(result, "variant")
                              : text_in(json_object_get(result, "details"), "strategy");
    return format_text("%s %s%s%s", text_in(result, "workload"), text_in(result, "case"),
                       *variant ? " " : "", variant);
}

static void list_failures(const evidence *from, listing *list)
{
    for (size_t k = 0; k < json_array_size(from->results); k++) {
        const json_t *result = json_array_get(from->results, k);
        if (is_of_device(from, result) && json_is_false(json_object_get(result, "verified")))
            add_item(list, name_of(result).text);
    }
}

static void list_noise(const evidence *from, listing *list)
{
    int noisy = 0;
    for (size_t k = 0; k < json_array_size(from->results); k++) {
        const json_t *result = json_array_get(from->results, k);
        if (is_of_device(from, result) && json_is_true(json_object_get(result, "noisy")) &&
            noisy++ < MOST_NOISY_NAMES)
            add_item(list, name_of(result).text);
    }
    if (noisy > MOST_NOISY_NAMES)
        fprintf(list->text, " and %d more", noisy - MOST_NOISY_NAMES);
}

/* The spread of a result in which one rank lags, or NULL. */
static const json_t *lag_in(const evidence *from, size_t index)
{
    const json_t *result = json_array_get(from->results, index);
    const json_t *ranks = json_object_get(result, "ranks");
    double slowest = number_in(ranks, "slowest_seconds");
    bool lags = slowest > clear_lead * number_in(ranks, "fastest_seconds");
    return lags && is_of_device(from, result) ? ranks : NULL;
}

/* Chance and uneven shares make some rank the slowest, but not the same one in most cases. */
static void list_slow_rank(const evidence *from, listing *list)
{
    size_t count = json_array_size(from->results);
    int cases = 0;
    for (size_t k = 0; k < count; k++)
        cases += is_of_device(from, json_array_get(from->results, k));
    for (size_t k = 0; k < count && !list->count; k++) {
        const json_t *suspect = lag_in(from, k);
        int lags = 0;
        for (size_t other = k; suspect && other < count; other++) {
            const json_t *lag = lag_in(from, other);
            lags += lag && number_in(lag, "slowest_rank") == number_in(suspect, "slowest_rank");
        }
        if (suspect && 2 * lags > cases)
            add_item(list,
                     format_text("rank %.0f on %s takes over %.1f times as long as the fastest "
                                 "in %d of %d cases",
                                 number_in(suspect, "slowest_rank"),
                                 text_in(suspect, "slowest_host"), clear_lead, lags, cases)
                         .text);
    }
}

static const struct {
    const char *opening;
    void (*list)(const evidence *from, listing *list);
} sentences[] = {
    {"WRONG OR FAILED: ", list_failures}, {"A SLOW RANK: ", list_slow_rank},
    {"The fastest here in ", list_leads}, {"Good at ", list_strengths},
    {"Bad at ", list_weaknesses},         {"Noisy timings: ", list_noise},
};

/* False if memory runs out. */
static bool add_sentence(const evidence *from, size_t which, json_t *findings)
{
    char *text = NULL;
    size_t length;
    listing list = {.text = open_memstream(&text, &length)};
    if (!list.text)
        return false;
    fputs(sentences[which].opening, list.text);
    sentences[which].list(from, &list);
    bool is_whole = fputc('.', list.text) != EOF && !ferror(list.text);
    is_whole = !fclose(list.text) && is_whole && text;
    if (is_whole && list.count) {
        make_printable(text, false);
        is_whole = !json_array_append_new(
            findings,
            json_pack("{s:s, s:s}", "device", text_in(from->device, "name"), "text", text));
    }
    free(text);
    return is_whole;
}

json_t *survey_findings(const json_t *document)
{
    evidence from = {.devices = json_object_get(json_object_get(document, "machine"), "devices"),
                     .results = json_object_get(document, "results")};
    json_t *findings = json_array();
    for (size_t k = 0; k < json_array_size(from.devices); k++) {
        from.device = json_array_get(from.devices, k);
        for (size_t which = 0; which < sizeof sentences / sizeof *sentences; which++) {
            if (!add_sentence(&from, which, findings)) {
                json_decref(findings);
                return NULL;
            }
        }
    }
    return findings;
}
