/* How fast long reports are written, and how often `ferry compare` is wrong about a real device. */
#include "parts.h"
#include "program.h"

#include "harness/random.h"
#include "terminal/format.h"

#include <jansson.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONG_RESULTS = 10000, FLEET_NODES = 1000, TRIES = 10 };

static file_path program;

/* They stay beside the command, for a look at what went wrong. */
static file_path old_path, new_path, changed_path, verdicts_path, page_path;

#define FERRY(...) ((const char *const[]){program.text, __VA_ARGS__, NULL})

static ferry_status run(const char *const *words, const char *output, int highest_status)
{
    FILE *file = fopen(output, "we");
    if (!file)
        return ferry_fail(FERRY_ERROR_FILE, "cannot write %s", output);
    int status = run_and_wait(words, file);
    fclose(file);
    bool is_done = status >= 0 && status <= highest_status;
    return is_done ? FERRY_OK : ferry_fail(FERRY_ERROR_DEVICE, "ferry %s failed", words[1]);
}

static bool find_command(void)
{
    program = beside_bench("ferry");
    old_path = beside_bench("ferry-bench-old.json");
    new_path = beside_bench("ferry-bench-new.json");
    changed_path = beside_bench("ferry-bench-changed.json");
    verdicts_path = beside_bench("ferry-bench-verdicts.json");
    page_path = beside_bench("ferry-bench.html");
    bool is_there = access(program.text, X_OK) == 0;
    if (!is_there)
        puts("skipped: this needs ferry beside ferry-bench");
    return is_there;
}

static ferry_status write_changed(const char *path, void (*change)(json_t *results))
{
    json_t *document = json_load_file(path, 0, NULL);
    json_t *results = json_object_get(document, "results");
    bool has_results = json_array_size(results);
    if (has_results)
        change(results);
    bool is_written = has_results && !json_dump_file(document, changed_path.text, JSON_INDENT(2));
    json_decref(document);
    return is_written ? FERRY_OK : ferry_fail(FERRY_ERROR_FILE, "cannot copy %s", path);
}

static void slow_down(json_t *result, double factor)
{
    json_t *seconds = json_object_get(result, "seconds");
    for (void *at = json_object_iter(seconds); at; at = json_object_iter_next(seconds, at)) {
        json_t *time = json_object_iter_value(at);
        json_real_set(time, json_real_value(time) * factor);
    }
}

/* Each copy has its own name and speed, so that the charts cannot merge them. */
static void lengthen(json_t *results)
{
    for (size_t measured = json_array_size(results), k = measured; k < LONG_RESULTS; k++) {
        json_t *copy = json_deep_copy(json_array_get(results, k % measured));
        const char *name = json_string_value(json_object_get(copy, "case"));
        json_object_set_new(copy, "case", json_sprintf("%s %zu", name, k / measured));
        slow_down(copy, 1 + 9.0 * (double)k / LONG_RESULTS);
        json_array_append_new(results, copy);
    }
}

ferry_status bench_report(void)
{
    if (!find_command())
        return FERRY_OK;
    FERRY_TRY(
        run(FERRY("survey", "--device=serial,openmp", "--seconds=2", "--json"), old_path.text, 0));
    FERRY_TRY(write_changed(old_path.text, lengthen));
    double start = omp_get_wtime();
    FERRY_TRY(run(FERRY("report", changed_path.text, "--output=-"), page_path.text, 0));
    report_seconds("a report of 10,000 results", omp_get_wtime() - start, 2);
    return FERRY_OK;
}

static ferry_status time_on_fleet(const char *command, const char *flag, char **paths, int status)
{
    const char *words[FLEET_NODES + 4] = {program.text, command, flag};
    memcpy(words + 3, paths, FLEET_NODES * sizeof *paths);
    double start = omp_get_wtime();
    FERRY_TRY(run(words, strcmp(command, "report") ? verdicts_path.text : page_path.text, status));
    report_seconds(format_text("%s of 1,000 surveys", command).text, omp_get_wtime() - start, 10);
    return FERRY_OK;
}

/* Each case of each node is within 4% of the survey's, and the last node is slow. */
static ferry_status write_node(json_t *survey, int node, char **path)
{
    json_t *copy = json_deep_copy(survey), *results = json_object_get(copy, "results");
    json_object_set_new(json_object_get(copy, "machine"), "host", json_sprintf("node%d", node));
    for (size_t k = 0; k < json_array_size(results); k++)
        slow_down(json_array_get(results, k),
                  (node == FLEET_NODES - 1 ? 1.6 : 0.96) +
                      0.04 * random_real_at((uint64_t)node, (ferry_index)k));
    *path = strdup(beside_bench(format_text("ferry-bench-node%d.json", node).text).text);
    bool is_written =
        *path && !json_dump_file(copy, *path, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    json_decref(copy);
    return is_written ? FERRY_OK : ferry_fail(FERRY_ERROR_FILE, "cannot write a node's results");
}

ferry_status bench_fleet(void)
{
    if (!find_command())
        return FERRY_OK;
    FERRY_TRY(run(FERRY("survey", "--json"), old_path.text, 0));
    json_t *survey = json_load_file(old_path.text, 0, NULL);
    printf("  each has %zu results\n", json_array_size(json_object_get(survey, "results")));
    char *paths[FLEET_NODES] = {0};
    ferry_status status = FERRY_OK;
    for (int k = 0; k < FLEET_NODES && status == FERRY_OK; k++)
        status = write_node(survey, k, &paths[k]);
    if (status == FERRY_OK)
        status = time_on_fleet("report", "--output=-", paths, 0);
    if (status == FERRY_OK)
        status = time_on_fleet("compare", "--threshold=10", paths, 1);
    for (int k = 0; k < FLEET_NODES && paths[k]; k++) {
        unlink(paths[k]);
        free(paths[k]);
    }
    json_decref(survey);
    return status;
}

static void plant_slowdown(json_t *results)
{
    for (size_t k = 0; k < json_array_size(results); k++)
        slow_down(json_array_get(results, k), 1.15);
}

static void print_slower(const json_t *cases)
{
    for (size_t k = 0; k < json_array_size(cases); k++) {
        const char *workload, *name, *found;
        double ratio;
        if (!json_unpack(json_array_get(cases, k), "{s:s, s:s, s:s, s:F}", "workload", &workload,
                         "case", &name, "verdict", &found, "ratio", &ratio) &&
            !strcmp(found, "slower"))
            printf("    a false alarm: %s %s took %.2f times as long\n", workload, name, ratio);
    }
}

/* Adds to the counts of cases. */
static ferry_status judge(const char *path, bool is_planted, int *slower, int *all)
{
    FERRY_TRY(run(FERRY("compare", old_path.text, path, "--json"), verdicts_path.text, 1));
    json_t *verdicts = json_load_file(verdicts_path.text, 0, NULL);
    if (!verdicts)
        return ferry_fail(FERRY_ERROR_FILE, "cannot read %s", verdicts_path.text);
    *slower +=
        (int)json_integer_value(json_object_get(json_object_get(verdicts, "counts"), "slower"));
    *all += (int)json_array_size(json_object_get(verdicts, "cases"));
    if (!is_planted)
        print_slower(json_object_get(verdicts, "cases"));
    json_decref(verdicts);
    return FERRY_OK;
}

/* Each survey is compared with the one before, as it is and with its times 15% longer. */
static ferry_status count_alarms(ferry_queue *queue)
{
    const char *const *survey =
        FERRY("survey", "--device", ferry_queue_device(queue)->name, "--seconds=10", "--json");
    FERRY_TRY(run(survey, new_path.text, 0));
    int false_alarms = 0, true_alarms = 0, wrongly_slower = 0, caught = 0, compared = 0,
        planted = 0;
    for (int k = 0; k < TRIES; k++) {
        if (rename(new_path.text, old_path.text))
            return ferry_fail(FERRY_ERROR_FILE, "cannot rename %s", new_path.text);
        FERRY_TRY(run(survey, new_path.text, 0));
        FERRY_TRY(write_changed(new_path.text, plant_slowdown));
        int earlier_wrong = wrongly_slower, earlier_caught = caught;
        FERRY_TRY(judge(new_path.text, false, &wrongly_slower, &compared));
        FERRY_TRY(judge(changed_path.text, true, &caught, &planted));
        false_alarms += wrongly_slower > earlier_wrong;
        true_alarms += caught > earlier_caught;
    }
    printf("  two ten-second surveys\n    alarms in %d of %d tries (%d of %d cases), target none: "
           "%s\n",
           false_alarms, TRIES, wrongly_slower, compared, verdict(!false_alarms));
    printf("  every time 15%% longer\n    alarms in %d of %d tries (%d of %d cases), target every "
           "try: %s\n",
           true_alarms, TRIES, caught, planted, verdict(true_alarms == TRIES));
    return FERRY_OK;
}

ferry_status bench_alarms(void)
{
    return find_command() ? on_device("cuda", count_alarms) : FERRY_OK;
}
