/* A bar for each strategy on each matrix. */
#include "plot.h"
#include "sections.h"

enum { ROW_HEIGHT = 18, MOST_ROWS = 18, MOST_STRATEGIES = 32, MOST_CHARTS = 8 };
enum { TOP = 20, BARS_START = 150, BARS_WIDTH = 240 };

static double bandwidth_of_entry(const entry *each)
{
    return saved_rate(each->result, each->result->bytes);
}

static bool is_product(const entry *each)
{
    return is_of(each, "spmv") && (bandwidth_of_entry(each) > 0 || has_failed(each));
}

static int by_job_fastest_first(const entry *a, const entry *b)
{
    int order = order_jobs(a, b);
    return order ? order : ORDER_OF(bandwidth_of_entry(b), bandwidth_of_entry(a));
}

static selection pick(const collection *all, const platform *on)
{
    return pick_entries(all, on, is_product, by_job_fastest_first);
}

typedef struct {
    FILE *file;
    double ceiling, longest; /* in bytes a second */
    int row;
} bar_chart;

static double baseline_of(int row)
{
    return TOP + ROW_HEIGHT * row + 13;
}

static double end_of_bar(const bar_chart *chart, double bandwidth)
{
    return BARS_START + BARS_WIDTH * bandwidth / chart->longest;
}

static void draw_bar(bar_chart *chart, const entry *each, const char *name)
{
    const saved_result *r = each->result;
    double y = baseline_of(chart->row++), bandwidth = bandwidth_of_entry(each);
    draw_text(chart->file, (point){BARS_START - 7, y}, "end", *r->asked ? "" : "limit",
              fit_label(name, BARS_START - 10).text);
    if (bandwidth <= 0) {
        draw_text(chart->file, (point){BARS_START, y}, "start", "wrong", "✗ failed");
        return;
    }
    double end = fmax(end_of_bar(chart, bandwidth), BARS_START + 1);
    html(chart->file,
         "<path class=\"bar%s\" d=\"M%d %.1fH%.1fv11H%dz\"><title>%s: %s, %s</title></path>",
         *r->asked ? "" : " chosen", BARS_START, y - 9.5, end, BARS_START, r->variant,
         show_time(r->seconds.median).text, show_flop_rate(saved_rate(r, r->flops)).text);
    draw_text(chart->file, (point){end + 5, y}, "start", "label", show_giga(bandwidth).text);
}

/* A matrix with one result, of `auto`, needs no heading. */
static bool has_heading(selection matrix)
{
    return matrix.count > 1 || *matrix.at[0]->result->asked;
}

static size_t bars_of(selection matrix)
{
    return matrix.count < MOST_STRATEGIES ? matrix.count : MOST_STRATEGIES;
}

static void draw_heading(bar_chart *chart, const saved_result *r)
{
    short_text about = format_text("%s", saved_detail_text(r, "type"));
    if (saved_detail(r, "nnz") > 0)
        about = format_text("%s entries%s%s", show_count(saved_detail(r, "nnz")).text,
                            *about.text ? ", " : "", about.text);
    html(chart->file,
         "<text class=\"label\" y=\"%.1f\"><tspan class=\"heading\">%s</tspan> "
         "<tspan class=\"quiet\" dx=\"3\">%s</tspan></text>\n",
         baseline_of(chart->row++) + 1, fit_label(r->name, 220).text,
         fit_label(about.text, 170).text);
}

static void draw_matrix(bar_chart *chart, selection matrix)
{
    if (has_heading(matrix))
        draw_heading(chart, matrix.at[0]->result);
    for (size_t k = 0; k < bars_of(matrix); k++) {
        const saved_result *r = matrix.at[k]->result;
        draw_bar(chart, matrix.at[k],
                 !has_heading(matrix) ? r->name
                 : *r->asked          ? r->asked
                                      : "auto");
    }
}

/* Removes the whole matrices that fill one chart from `rest`, and returns them. */
static selection take_chartful(selection *rest, size_t *rows)
{
    selection taken = {rest->at, 0};
    for (*rows = 0; rest->count;) {
        selection after = *rest, matrix = take_group(&after, order_jobs);
        size_t more = bars_of(matrix) + has_heading(matrix);
        if (*rows && *rows + more > MOST_ROWS)
            break;
        *rows += more;
        taken.count += matrix.count;
        *rest = after;
    }
    return taken;
}

/* Returns how many results it had no room for. */
static size_t draw_chart(bar_chart chart, const platform *on, selection *rest)
{
    size_t rows, left_out = 0;
    selection shown = take_chartful(rest, &rows);
    double bottom = TOP + ROW_HEIGHT * (double)rows + 2;
    start_chart(chart.file, on, "The bandwidth of sparse products, by matrix and strategy",
                bottom + 2);
    draw_text(chart.file, (point){BARS_START - 7, 12}, "end", "quiet", "GB/s");
    if (chart.ceiling > 0) {
        double x = end_of_bar(&chart, chart.ceiling);
        draw_line(chart.file, (point){x, TOP - 3}, (point){x, bottom}, "guide");
        draw_text(chart.file, (point){fmin(fmax(x, BARS_START + 70), CHART_WIDTH - 75), 12},
                  "middle", "quiet",
                  format_text("memory ceiling %s", show_giga(chart.ceiling).text).text);
    }
    while (shown.count) {
        selection matrix = take_group(&shown, order_jobs);
        draw_matrix(&chart, matrix);
        left_out += matrix.count - bars_of(matrix);
    }
    end_chart(chart.file);
    end_figure(chart.file);
    return left_out;
}

static void draw(FILE *file, const platform *on, selection rest)
{
    bar_chart chart = {file, on->device.ceiling.best, on->device.ceiling.best, 0};
    for (size_t k = 0; k < rest.count; k++)
        chart.longest = fmax(chart.longest, bandwidth_of_entry(rest.at[k]));
    size_t left_out = 0;
    for (int k = 0; rest.count && k < MOST_CHARTS; k++)
        left_out += draw_chart(chart, on, &rest);
    write_omission(file, on->name.text, left_out + rest.count);
}

const section spmv_section = {
    .id = "spmv",
    .title = "Sparse products",
    .introduction =
        "The strategies of SpMV on each matrix, fastest first. A solid bar is Ferry's own "
        "choice, auto. Bytes are those of plain CSR, so a compressed layout or a cache "
        "can pass the ceiling.",
    .pick = pick,
    .draw = draw,
};
