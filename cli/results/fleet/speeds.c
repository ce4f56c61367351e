/* A fleet has so many cases that chance makes some of them slow. So a workload's cases are judged
 * together, and one alone must stand out far more. */
#include "likes.h"
#include "results/verdict.h"

#include <stdlib.h>
#include <string.h>

enum { DEVIATIONS_OF_A_FIGURE = 3, DEVIATIONS_OF_A_CASE = 6, THRESHOLDS_OF_A_CASE = 3 };

/* With fewer, the spread is that of one or two nodes, and must not excuse another. */
enum { FEWEST_NODES_FOR_A_SPREAD = 8 };

/* Of a normal distribution: its standard deviation over the median distance from its middle. */
static const double deviation_per_distance = 1.4826;

typedef struct {
    const saved_result *result;
    fleet_device *device;
    uint64_t job; /* its own, or the usual one that it stands for */
} timing;

typedef struct {
    timing *at;
    size_t count;
} timings;

/* Of one node's cases in the figure at hand. */
typedef struct {
    fleet_device *device;
    double cases, log_ratios, log_best_ratios, squared_noise;
    size_t in_group; /* how many of its timings the group at hand has */
} node_sums;

typedef struct {
    fleet *nodes;
    node_sums *sums;
    double *values;        /* room for all timings */
    size_t usual_cases[2]; /* of the like at hand, as in a fleet_device */
    double cases, log_bandwidth, log_flop_rate, log_seconds; /* of the figure's medians */
} judging;

typedef int timing_order(const timing *a, const timing *b);

static int by_like(const timing *a, const timing *b)
{
    return ORDER_OF(a->device->like, b->device->like);
}

static int by_figure(const timing *a, const timing *b)
{
    return by_like(a, b) ? by_like(a, b) : strcmp(a->result->workload, b->result->workload);
}

static int by_shape(const timing *a, const timing *b)
{
    return by_like(a, b) ? by_like(a, b) : saved_order_shapes(a->result, b->result);
}

static int by_job(const timing *a, const timing *b)
{
    int order = by_shape(a, b);
    return order ? order : ORDER_OF(a->job, b->job);
}

static int by_job_and_node(const void *left, const void *right)
{
    const timing *a = left, *b = right;
    int order = by_job(a, b);
    return order ? order : ORDER_OF(a->device, b->device);
}

static timings take_equal(timings *rest, timing_order *order)
{
    timings group = {rest->at, 1};
    while (group.count < rest->count && !order(rest->at, rest->at + group.count))
        group.count++;
    *rest = (timings){rest->at + group.count, rest->count - group.count};
    return group;
}

static node_sums *sums_of(const judging *j, const timing *each)
{
    return &j->sums[each->device->node - j->nodes->nodes];
}

/* A node with fewer units or less memory sizes its cases otherwise. */
static void match_resized(const judging *j, timings shape)
{
    timings usual = {0};
    for (timings rest = shape; rest.count;) {
        timings job = take_equal(&rest, by_job);
        usual = job.count > usual.count ? job : usual;
    }
    if (usual.count == shape.count)
        return;
    for (timing *each = shape.at; each < shape.at + shape.count; each++)
        sums_of(j, each)->in_group++;
    const timing model = usual.at[0];
    for (timing *each = shape.at; each < shape.at + shape.count; each++)
        if (sums_of(j, each)->in_group == 1 &&
            *saved_resizing(model.device->on->at->first, model.result, each->device->on->at->first,
                            each->result)
                 .text)
            each->job = model.job;
    for (timing *each = shape.at; each < shape.at + shape.count; each++)
        sums_of(j, each)->in_group = 0;
    qsort(shape.at, shape.count, sizeof *shape.at, by_job_and_node);
}

static size_t count_nodes(timings job)
{
    size_t count = 0;
    for (size_t k = 0; k < job.count; k++)
        count += !k || job.at[k].device != job.at[k - 1].device;
    return count;
}

static double time_of_work(const saved_result *result)
{
    return result->seconds.median / saved_work_at_any_size(result);
}

/* NULL unless two or more were timed. */
static const saved_result *median_of(const judging *j, timings job, double *deviation)
{
    size_t count = 0;
    for (const timing *each = job.at; each < job.at + job.count; each++)
        if (saved_has_speed(each->result))
            j->values[count++] = time_of_work(each->result);
    if (count < 2)
        return NULL;
    double median = lower_median(j->values, count);
    for (size_t k = 0; k < count; k++)
        j->values[k] = fabs(log(j->values[k] / median));
    *deviation = deviation_per_distance * lower_median(j->values, count);
    const timing *found = job.at;
    while (!saved_has_speed(found->result) || time_of_work(found->result) != median)
        found++;
    return found->result;
}

static void add_timing(const judging *j, const timing *own, const saved_result *median,
                       double deviation)
{
    case_pair pair = judge_times(median, own->result, THRESHOLDS_OF_A_CASE * j->nodes->threshold);
    node_sums *sums = sums_of(j, own);
    sums->device = own->device;
    sums->cases++;
    sums->log_ratios += log(pair.ratio);
    sums->log_best_ratios += log(pair.best_ratio);
    sums->squared_noise += pair.noise * pair.noise;
    fleet_device *device = own->device;
    if (pair.verdict != VERDICT_SLOWER || own->result->is_noisy ||
        log(pair.ratio) <= DEVIATIONS_OF_A_CASE * deviation)
        return;
    device->slow_cases++;
    if (pair.ratio > device->case_ratio) {
        device->case_ratio = pair.ratio;
        device->slowest_case = own->result;
    }
}

/* Turning a check off must not be a way to pass. */
static void note_usual_case(judging *j, timings job)
{
    const saved_result *first = job.at[0].result;
    bool is_named_by_size =
        !saved_is_under_roofline(first) && saved_detail(first, "footprint_bytes") > 0;
    size_t checked = 0;
    for (size_t k = 0; k < job.count; k++)
        checked += job.at[k].result->check != SAVED_UNCHECKED;
    j->usual_cases[is_named_by_size]++;
    for (size_t k = 0; k < job.count; k++) {
        fleet_device *device = job.at[k].device;
        device->usual_cases_run[is_named_by_size] += !k || device != job.at[k - 1].device;
        device->lost_checks +=
            2 * checked >= job.count && job.at[k].result->check == SAVED_UNCHECKED;
    }
}

static void judge_case(judging *j, timings job, size_t devices)
{
    size_t nodes = count_nodes(job);
    if (2 * nodes > devices)
        note_usual_case(j, job);
    double deviation = 0;
    const saved_result *median = nodes > 1 ? median_of(j, job, &deviation) : NULL;
    if (!median)
        return;
    if (nodes < FEWEST_NODES_FOR_A_SPREAD)
        deviation = fmin(deviation, log(2) / DEVIATIONS_OF_A_CASE);
    j->cases++;
    bool counts_flops = saved_work_at_any_size(median) == median->flops;
    j->log_bandwidth += log(counts_flops ? 0 : saved_bandwidth(median));
    j->log_flop_rate += log(saved_rate(median, median->flops));
    j->log_seconds += log(median->seconds.median);
    for (const timing *each = job.at; each < job.at + job.count; each++)
        if (saved_has_speed(each->result))
            add_timing(j, each, median, deviation);
}

/* As for one case, the best runs must be slower too. */
static bool is_slow(const node_sums *sums, double log_ratio, double deviation, double threshold)
{
    double noise = sqrt(sums->squared_noise) / sums->cases;
    return log_ratio > log1p(fmax(threshold, noise)) &&
           log_ratio > DEVIATIONS_OF_A_FIGURE * deviation &&
           sums->log_best_ratios / sums->cases > log1p(threshold / 2);
}

static void add_cell(fleet *nodes, const node_sums *sums, double log_ratio, double deviation)
{
    fleet_figure *figure = &nodes->figures[nodes->figure_count];
    fleet_device *device = sums->device;
    fleet_cell cell = {device->node, nodes->figure_count, exp(log_ratio),
                       is_slow(sums, log_ratio, deviation, nodes->threshold)};
    nodes->cells[nodes->cell_count++] = cell;
    figure->least_ratio = fmin(figure->least_ratio, cell.ratio);
    figure->most_ratio = fmax(figure->most_ratio, cell.ratio);
    device->node->is_compared = true;
    device->node->worst_ratio = fmax(device->node->worst_ratio, cell.ratio);
    double far =
        fmax(log1p(THRESHOLDS_OF_A_CASE * nodes->threshold), DEVIATIONS_OF_A_CASE * deviation);
    device->quick_figures += -log_ratio > far;
    device->slow_figures += cell.is_slow;
    if (cell.is_slow && cell.ratio > device->figure_ratio) {
        device->figure_ratio = cell.ratio;
        device->slowest_workload = figure->workload;
    }
}

static void end_figure(judging *j, const timing *first, device_group like)
{
    size_t count = 0;
    for (size_t k = 0; k < like.count; k++) {
        const node_sums *sums = &j->sums[like.at[k]->node - j->nodes->nodes];
        if (sums->device)
            j->values[count++] = sums->log_ratios / sums->cases;
    }
    double middle = lower_median(j->values, count);
    for (size_t k = 0; k < count; k++)
        j->values[k] = fabs(j->values[k] - middle);
    double deviation = deviation_per_distance * lower_median(j->values, count);
    j->nodes->figures[j->nodes->figure_count] = (fleet_figure){first->device->node->kind,
                                                               like.name,
                                                               first->result->workload,
                                                               count,
                                                               1,
                                                               1,
                                                               deviation,
                                                               exp(j->log_bandwidth / j->cases),
                                                               exp(j->log_flop_rate / j->cases),
                                                               exp(j->log_seconds / j->cases)};
    if (count < FEWEST_NODES_FOR_A_SPREAD)
        deviation = fmin(deviation, log1p(2 * j->nodes->threshold) / DEVIATIONS_OF_A_FIGURE);
    for (size_t k = 0; k < like.count; k++) {
        node_sums *sums = &j->sums[like.at[k]->node - j->nodes->nodes];
        if (sums->device)
            add_cell(j->nodes, sums, sums->log_ratios / sums->cases - middle, deviation);
        *sums = (node_sums){0};
    }
    j->nodes->figure_count++;
}

static void judge_figure(judging *j, timings rest, device_group like)
{
    const timing *first = rest.at;
    j->cases = j->log_bandwidth = j->log_flop_rate = j->log_seconds = 0;
    while (rest.count) {
        timings shape = take_equal(&rest, by_shape);
        match_resized(j, shape);
        while (shape.count)
            judge_case(j, take_equal(&shape, by_job), like.count);
    }
    if (j->cases > 0)
        end_figure(j, first, like);
}

static short_text count_others(size_t all, const char *noun)
{
    return all > 1
               ? format_text(", and is slow in %zu more %s%s", all - 1, noun, all > 2 ? "s" : "")
               : (short_text){""};
}

static void name_faults(const judging *j, const fleet_device *device)
{
    fleet_node *node = device->node;
    const char *name = device->on->device.name;
    size_t failed = device->on->counts[SAVED_FAILED];
    size_t missing = j->usual_cases[0] - device->usual_cases_run[0];
    missing += device->is_resized ? 0 : j->usual_cases[1] - device->usual_cases_run[1];
    missing = j->nodes->allows_missing ? 0 : missing;
    node->is_broken |= failed || missing || device->lost_checks;
    if (device->quick_figures)
        add_sentence(
            node->notes,
            "%s is far faster than the median in %zu workload%s, so the others may be slow", name,
            device->quick_figures, device->quick_figures > 1 ? "s" : "");
    if (device->lost_checks)
        add_sentence(node->reasons, "%s has no check in %zu case%s", name, device->lost_checks,
                     device->lost_checks > 1 ? "s" : "");
    if (failed)
        add_sentence(node->reasons, "%s failed in %zu case%s", name, failed, failed > 1 ? "s" : "");
    if (missing)
        add_sentence(node->reasons, "%s lacks %zu of the usual %zu cases", name, missing,
                     j->usual_cases[0] + j->usual_cases[1]);
    if (device->slow_figures) {
        add_sentence(node->reasons, "%s takes %.2f times as long in %s%s", name,
                     device->figure_ratio, device->slowest_workload,
                     count_others(device->slow_figures, "workload").text);
    } else if (device->slow_cases) {
        add_sentence(node->reasons, "%s takes %.2f times as long in %s%s", name, device->case_ratio,
                     name_result(device->slowest_case).text,
                     count_others(device->slow_cases, "case").text);
    }
}

static timings list_timings(const collection *all, fleet_device *devices)
{
    timings list = {calloc(all->entry_count + 1, sizeof *list.at), 0};
    for (const entry *each = all->entries; list.at && each < all->entries + all->entry_count;
         each++)
        if (each->result->check != SAVED_SKIPPED)
            list.at[list.count++] =
                (timing){each->result, &devices[each->on - all->platforms], each->result->job};
    if (list.at)
        qsort(list.at, list.count, sizeof *list.at, by_job_and_node);
    return list;
}

ferry_status judge_speeds(fleet *nodes, fleet_device *devices, const device_group *likes)
{
    timings all = list_timings(nodes->all, devices);
    judging j = {nodes, calloc(nodes->node_count + 1, sizeof *j.sums),
                 .values = calloc(all.count + 1, sizeof *j.values)};
    nodes->figures = calloc(all.count / 2 + 1, sizeof *nodes->figures);
    nodes->cells = calloc(all.count + 1, sizeof *nodes->cells);
    bool has_room = all.at && j.sums && j.values && nodes->figures && nodes->cells;
    for (timings rest = all; has_room && rest.count;) {
        timings of_like = take_equal(&rest, by_like);
        device_group like = likes[of_like.at[0].device->like];
        j.usual_cases[0] = j.usual_cases[1] = 0;
        while (of_like.count)
            judge_figure(&j, take_equal(&of_like, by_figure), like);
        for (size_t k = 0; k < like.count; k++)
            name_faults(&j, like.at[k]);
    }
    free(all.at);
    free(j.sums);
    free(j.values);
    return has_room ? FERRY_OK : out_of_host_memory();
}
