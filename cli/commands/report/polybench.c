/* The variants of each benchmark on one line, so that their distance is the speed-up. */
#include "plot.h"
#include "sections.h"

#include <string.h>

enum { REFERENCE, NAIVE, TUNED, VARIANTS };
enum { ROW_HEIGHT = 20, MOST_ROWS = 16, MOST_CHARTS = 8 };
enum { TOP = 20, AXIS_START = 136, AXIS_END = CHART_WIDTH - 70 };

static const char *const variants[VARIANTS] = {"reference", "naive", "tuned"};
static const mark_style styles[VARIANTS] = {{5, false}, {0, true}, {0, false}};

static int variant_of(const entry *each)
{
    int variant = 0;
    while (variant < VARIANTS && strcmp(each->result->variant, variants[variant]) != 0)
        variant++;
    return variant;
}

static bool is_benchmark(const entry *each)
{
    return is_of(each, "polybench") && variant_of(each) < VARIANTS &&
           (saved_has_speed(each->result) || has_failed(each));
}

static selection pick(const collection *all, const platform *on)
{
    return pick_entries(all, on, is_benchmark, order_jobs);
}

typedef struct {
    FILE *file;
    axis scale;
    bool has_flops; /* or else speeds are in runs a second */
    bool is_used[VARIANTS];
} speed_chart;

static double speed_of(const speed_chart *chart, const saved_result *r)
{
    return saved_rate(r, chart->has_flops ? r->flops / 1e9 : 1);
}

/* Jobs of one name are told apart by their type and size. */
static short_text name_job(const saved_result *r, bool shares_name)
{
    if (!shares_name)
        return fit_label(r->name, AXIS_START - 8);
    return fit_label(
        format_text("%s %s %s", r->name, saved_detail_text(r, "type"), show_size(r->bytes).text)
            .text,
        AXIS_START - 8);
}

static void draw_job(speed_chart *chart, selection job, bool shares_name, double y)
{
    double speeds[VARIANTS] = {0};
    bool has_failure = false;
    for (size_t k = 0; k < job.count; k++) {
        double *speed = &speeds[variant_of(job.at[k])];
        *speed = fmax(*speed, speed_of(chart, job.at[k]->result));
        has_failure |= has_failed(job.at[k]);
    }
    const saved_result *r = job.at[0]->result;
    draw_text(chart->file, (point){AXIS_START - 6, y + 4}, "end", "",
              name_job(r, shares_name).text);
    bool is_pair = speeds[NAIVE] > 0 && speeds[TUNED] > 0;
    if (is_pair)
        draw_line(chart->file, (point){place_on(&chart->scale, speeds[NAIVE]), y},
                  (point){place_on(&chart->scale, speeds[TUNED]), y}, "gain");
    for (int k = 0; k < VARIANTS; k++) {
        if (speeds[k] <= 0)
            continue;
        chart->is_used[k] = true;
        short_text tip = format_text("%s: %s; %s", variants[k], show_number(speeds[k]).text,
                                     saved_describe_job(r).text);
        draw_mark(chart->file, (point){place_on(&chart->scale, speeds[k]), y}, styles[k], tip.text);
    }
    point margin = {CHART_WIDTH - 2, y + 4};
    if (has_failure)
        draw_text(chart->file, margin, "end", "wrong", "✗ failed");
    else if (is_pair)
        draw_text(chart->file, margin, "end", "limit",
                  format_text("%s×", show_number(speeds[TUNED] / speeds[NAIVE]).text).text);
}

static bool has_same_name(entry *const *a, entry *const *b)
{
    return !saved_order_names((*a)->result, (*b)->result);
}

static void draw_chart(speed_chart chart, const platform *on, selection all, selection *rest)
{
    int rows = 0;
    for (selection ahead = *rest; ahead.count && rows < MOST_ROWS; rows++)
        take_group(&ahead, order_jobs);
    double bottom = TOP + ROW_HEIGHT * rows;
    start_chart(chart.file, on, "The speed of PolyBench's naive and tuned variants", bottom + 40);
    draw_x_axis(chart.file, &chart.scale, TOP, bottom,
                chart.has_flops ? "GFLOP/s" : "Runs a second");
    for (int row = 0; row < rows; row++) {
        selection job = take_group(rest, order_jobs);
        bool shares_name = (job.at > all.at && has_same_name(job.at, job.at - 1)) ||
                           (rest->count && has_same_name(job.at, rest->at));
        draw_job(&chart, job, shares_name, TOP + ROW_HEIGHT * (row + 0.5));
    }
    if (chart.is_used[NAIVE] && chart.is_used[TUNED])
        draw_text(chart.file, (point){CHART_WIDTH - 2, 12}, "end", "quiet", "Speed-up");
    end_chart(chart.file);
    start_legend(chart.file);
    for (int k = 0; k < VARIANTS; k++)
        if (chart.is_used[k])
            add_to_legend(chart.file, styles[k], variants[k]);
    end_legend(chart.file);
    end_figure(chart.file);
}

static void draw(FILE *file, const platform *on, selection all)
{
    speed_chart chart = {.file = file, .has_flops = true};
    for (size_t k = 0; k < all.count; k++)
        chart.has_flops &= all.at[k]->result->flops > 0 || !saved_has_speed(all.at[k]->result);
    extent speeds = {0};
    for (size_t k = 0; k < all.count; k++)
        extend(&speeds, speed_of(&chart, all.at[k]->result));
    chart.scale =
        make_axis(DECIMAL_TICKS, speeds.most > 0 ? speeds : (extent){1, 1}, AXIS_START, AXIS_END);
    selection rest = all;
    for (int k = 0; rest.count && k < MOST_CHARTS; k++)
        draw_chart(chart, on, all, &rest);
    write_omission(file, on->name.text, rest.count);
}

const section polybench_section = {
    .id = "polybench",
    .title = "PolyBench",
    .introduction =
        "Naive is the plain parallel loop nest, and tuned is the fastest form that Ferry "
        "has. The length of the line between them is what tuning gains on this device.",
    .pick = pick,
    .draw = draw,
};
