/* Spatter's standard suites: on a CPU beside the plain loop, and on a GPU beside the figures
 * recorded for Spatter 2.1, which is not run here. The suites are under FERRY_TEST_DATA. */
#include "parts.h"
#include "spatter_race.h"

#include "terminal/table.h"
#include "workloads/spatter/suite.h"

#include <stdio.h>
#include <string.h>

enum { MOST_CONFIGS = 17, TRACES = 4, FEWEST_COUNT_BITS = 24, MOST_COUNT_BITS = 26 };

typedef struct {
    const char *file;
    double recorded[MOST_CONFIGS]; /* GB/s of Spatter 2.1's CUDA backend on an H100, best of 10 */
} suite;

static const suite gpu_ustride = {
    "basic-tests/gpu-ustride",
    {2454, 746, 374, 327, 168, 122, 115, 111, 2600, 1609, 799, 398, 365, 300, 273, 258}};

static const suite gpu_traces[TRACES] = {
    {"app-traces/amg_gpu", {2709, 2653}},
    {"app-traces/nekbone_gpu", {2761, 2792, 2743}},
    {"app-traces/lulesh_gpu",
     {1107, 2560, 2464, 668, 2365, 2361, 2315, 1203, 2901, 2110, 2902, 2317}},
    {"app-traces/pennant_gpu",
     {2756, 2756, 12, 2769, 2768, 1829, 2475, 14, 14, 2749, 3, 10, 5, 1904, 46, 2844, 13}},
};

static const suite cpu_ustride = {"basic-tests/cpu-ustride", {0}};
static const suite cpu_traces[TRACES] = {{"app-traces/amg", {0}},
                                         {"app-traces/nekbone", {0}},
                                         {"app-traces/lulesh", {0}},
                                         {"app-traces/pennant", {0}}};

/* Of our speed over the rival's. */
typedef struct {
    ratios all, of_long_runs; /* those that take the rival over 100 us */
} suite_ratios;

static void print_speeds(const char *name, const spatter_config *config, spatter_speeds speeds)
{
    static const table form = {4,
                               {{"", 18, ALIGN_LEFT},
                                {"", 8, ALIGN_LEFT},
                                {"", 12, ALIGN_RIGHT},
                                {"", 12, ALIGN_RIGHT},
                                {"", 6, ALIGN_RIGHT}}};
    PRINT_ROW(&form, name, spatter_form_of(config)->name, format_bandwidth(speeds.ours).text,
              format_bandwidth(speeds.rival).text,
              format_text("%.2f", speeds.ours / speeds.rival).text);
}

static ferry_status race_configs(const target *on, const suite *which, const spatter_list *list,
                                 suite_ratios *found)
{
    bool is_gpu = on->device->device_class == FERRY_GPU;
    for (int k = 0; k < list->count; k++) {
        const spatter_config *config = &list->configs[k];
        if (is_gpu && (k >= MOST_CONFIGS || !(which->recorded[k] > 0)))
            return ferry_fail(FERRY_ERROR_FILE, "%s has no recorded figure", config->origin);
        spatter_speeds speeds;
        FERRY_TRY(spatter_race(on, config, is_gpu, is_gpu ? NO_RIVAL : BESIDE_PLAIN_LOOP, &speeds));
        if (is_gpu)
            speeds.rival = 1e9 * which->recorded[k];
        print_speeds(config->label, config, speeds);
        add_ratio(&found->all, speeds.ours / speeds.rival);
        if ((double)spatter_bytes_moved(config) / speeds.rival > 100e-6)
            add_ratio(&found->of_long_runs, speeds.ours / speeds.rival);
    }
    return FERRY_OK;
}

static ferry_status race_suites(const target *on, const suite *suites, int count,
                                suite_ratios *found)
{
    ferry_status status = FERRY_OK;
    for (const suite *each = suites; each < suites + count && status == FERRY_OK; each++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/spatter/standard-suite/%s.json", getenv("FERRY_TEST_DATA"),
                 each->file);
        spatter_settings no_flags = {0};
        spatter_list list = {0};
        size_t memory_left = SIZE_MAX;
        status = spatter_add_suite_file(path, &no_flags, &memory_left, &list);
        if (status == FERRY_OK)
            status = race_configs(on, each, &list, found);
        spatter_free_list(&list);
    }
    return status;
}

static ferry_status race_cpu_suites(const target *on)
{
    puts("  Ferry and the plain OpenMP loop; both store what they gather");
    suite_ratios ustride = {0}, traces = {0};
    FERRY_TRY(race_suites(on, &cpu_ustride, 1, &ustride));
    report_ratio("lowest ratio of cpu-ustride", ustride.all.lowest, 0.95);
    FERRY_TRY(race_suites(on, cpu_traces, TRACES, &traces));
    printf("    geometric means: cpu-ustride %.3f, traces %.3f\n", geometric_mean(ustride.all),
           geometric_mean(traces.all));
    ratios both = {ustride.all.count + traces.all.count, ustride.all.log_sum + traces.all.log_sum,
                   fmin(ustride.all.lowest, traces.all.lowest)};
    report_ratio("geometric mean of all", geometric_mean(both), 1.2);
    printf("    lowest ratio %.3f\n", both.lowest);
    return FERRY_OK;
}

static ferry_status race_gpu_suites(const target *on)
{
    puts("  Ferry and the published figures of Spatter 2.1 on an H100; gathers only load");
    if (!strstr(on->device->model, "H100"))
        puts("  This card is no H100, so these ratios also compare the cards.");
    suite_ratios ustride = {0}, traces = {0};
    FERRY_TRY(race_suites(on, &gpu_ustride, 1, &ustride));
    report_ratio("lowest ratio of gpu-ustride", ustride.of_long_runs.lowest, 0.95);
    FERRY_TRY(race_suites(on, gpu_traces, TRACES, &traces));
    report_ratio("geometric mean of the traces", geometric_mean(traces.all), 1.5);
    report_ratio("lowest ratio of those over 100 us", traces.of_long_runs.lowest, 0.95);
    return FERRY_OK;
}

/* The sparse buffer, and the ceiling's three arrays of the same size. */
static bool fits_beside_ceiling(const machine *host, const target *on, const spatter_config *config)
{
    double bytes = (double)spatter_bytes_moved(config);
    memory_need need = {.device = 4 * bytes, .largest_array = bytes};
    return require_memory(host, on, need) == FERRY_OK;
}

static ferry_status race_ceilings(const machine *host, const target *on)
{
    puts("  UNIFORM:8:1 and stream's sum and fill; gathers only load");
    int64_t entries[] = {0, 1, 2, 3, 4, 5, 6, 7};
    char origin[] = "UNIFORM:8:1";
    spatter_config config = {
        .origin = origin, .patterns = {{entries, 8, 0, 7}}, .deltas = {8}, .wrap = 1};
    for (int bits = FEWEST_COUNT_BITS; bits <= MOST_COUNT_BITS; bits++) {
        for (config.kernel = SPATTER_GATHER; config.kernel <= SPATTER_SCATTER; config.kernel++) {
            config.count = INT64_C(1) << bits;
            if (!fits_beside_ceiling(host, on, &config)) {
                printf("    skipped: count 2^%d %s\n", bits, ferry_error());
                return FERRY_OK;
            }
            spatter_speeds speeds;
            FERRY_TRY(spatter_race(on, &config, true, BESIDE_CEILING, &speeds));
            print_speeds(format_text("count 2^%d", bits).text, &config, speeds);
            report_ratio("speed ratio", speeds.ours / speeds.rival, 0.9);
        }
    }
    return FERRY_OK;
}

static ferry_status race_all(ferry_queue *queue)
{
    machine host;
    FERRY_TRY(inspect_machine(&host));
    target on = target_of(&host, queue);
    FERRY_TRY(race_ceilings(&host, &on));
    if (getenv("FERRY_TEST_DATA"))
        return on.device->device_class == FERRY_GPU ? race_gpu_suites(&on) : race_cpu_suites(&on);
    puts("  skipped: the suites need FERRY_TEST_DATA");
    return FERRY_OK;
}

ferry_status bench_spatter(void)
{
    FERRY_TRY(on_device("openmp", race_all));
    return on_device("cuda", race_all);
}
