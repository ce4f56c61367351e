/* Each case's arithmetic rate against its flops per byte, under its device's limits. */
#include "efficiency.h"
#include "plot.h"
#include "sections.h"

#include <string.h>

enum { MOST_LABELS = 40, MOST_CACHES = 4, WIDEST_LABEL = 130, THINNING_CELL = 3 };

/* The last series takes all other workloads. */
static const char *const series_names[SERIES_COUNT] = {"polybench", "stream", "spmv",
                                                       "scan",      "cg",     "other"};

static mark_style style_of(const entry *each)
{
    int series = 0;
    while (series + 1 < SERIES_COUNT && !is_of(each, series_names[series]))
        series++;
    return (mark_style){series, series == 0 && strcmp(each->result->variant, "tuned") != 0};
}

/* The work that its share counts, where the file has that. */
static double flops_of(const saved_result *r)
{
    return r->limits.needed_flops > 0 ? r->limits.needed_flops : r->flops;
}

static double intensity_of(const entry *each)
{
    const saved_result *r = each->result;
    return flops_of(r) / (r->limits.moved_bytes > 0 ? r->limits.moved_bytes : r->bytes);
}

static double gigaflops_of(const entry *each)
{
    return saved_rate(each->result, flops_of(each->result)) / 1e9;
}

static bool has_place(const entry *each)
{
    return saved_is_under_roofline(each->result) && each->result->bytes > 0 &&
           gigaflops_of(each) > 0;
}

static int by_name(const entry *a, const entry *b)
{
    int order = style_of(a).series - style_of(b).series;
    return order ? order : saved_order_names(a->result, b->result);
}

static int by_name_fastest_first(const entry *a, const entry *b)
{
    int order = by_name(a, b);
    return order ? order : ORDER_OF(gigaflops_of(b), gigaflops_of(a));
}

static selection pick(const collection *all, const platform *on)
{
    return pick_entries(all, on, has_place, by_name_fastest_first);
}

typedef struct {
    point from, to;
    short_text name;
    const char *style;
} roof;

typedef struct {
    roof roofs[4 + MOST_CACHES];
    int count;
} roof_list;

static double highest_peak(const saved_device *d)
{
    return fmax(d->peak.f32, d->peak.f64) / 1e9;
}

static void add_slope(roof_list *list, const plot *p, const saved_device *d, const char *name,
                      double bandwidth, const char *style)
{
    if (bandwidth <= 0)
        return;
    double slope = bandwidth / 1e9, top = highest_peak(d) > 0 ? highest_peak(d) : p->y.range.most;
    double start = fmax(p->x.range.least, p->y.range.least / slope);
    double end = fmin(p->x.range.most, top / slope);
    if (start < end)
        list->roofs[list->count++] = (roof){
            plot_point(p, start, start * slope), plot_point(p, end, end * slope),
            format_text("%s %s", fit_label(name, 60).text, show_bandwidth(bandwidth).text), style};
}

static void add_peak(roof_list *list, const plot *p, const saved_device *d, const char *name,
                     double peak, const char *style)
{
    if (peak <= 0)
        return;
    double start = fmax(p->x.range.least, d->ceiling.best > 0 ? peak / d->ceiling.best : 0);
    list->roofs[list->count++] =
        (roof){plot_point(p, start, peak / 1e9), plot_point(p, p->x.range.most, peak / 1e9),
               format_text("%s %s", name, show_flop_rate(peak).text), style};
}

static roof_list find_roofs(const plot *p, const saved_device *d)
{
    roof_list list = {.count = 0};
    add_slope(&list, p, d, "memory", d->ceiling.best, "roof");
    /* With tensor cores for doubles, the two lines can be one. */
    bool are_alike = fabs(d->peak.f32 - d->peak.f64) < 0.05 * d->peak.f64;
    if (!are_alike)
        add_peak(&list, p, d, "f32", d->peak.f32, "roof single");
    const char *doubles = d->peak.f64_without_tensor_cores > 0 ? "tensor f64" : "f64";
    add_peak(&list, p, d, are_alike ? "peak" : doubles, d->peak.f64, "roof");
    add_peak(&list, p, d, "plain f64", d->peak.f64_without_tensor_cores, "roof single");
    for (size_t k = 0; k < d->level_count && k < MOST_CACHES; k++)
        add_slope(&list, p, d, d->levels[k].name, d->levels[k].read, "guide");
    return list;
}

static void start_axes(plot *p, FILE *file, const saved_device *d, selection picked)
{
    extent x = {0}, y = {0};
    for (size_t k = 0; k < picked.count; k++) {
        extend(&x, intensity_of(picked.at[k]));
        extend(&y, gigaflops_of(picked.at[k]));
    }
    const double peaks[] = {d->peak.f32, d->peak.f64};
    for (int k = 0; k < 2; k++) {
        extend(&y, peaks[k] / 1e9);
        /* The flat part of the roof must be long enough for its name. */
        if (peaks[k] > 0 && d->ceiling.best > 0) {
            double ridge = peaks[k] / d->ceiling.best;
            extend(&x, ridge / 4);
            extend(&x, ridge * fmax(8, pow(ridge / x.least, 0.4)));
        }
    }
    if (highest_peak(d) <= 0)
        extend(&y, x.most * d->ceiling.best / 1e9);
    extend(&x, x.least / 1.5);
    extend(&y, y.most * 1.2);
    start_plot(p, file, DECIMAL_TICKS, x, "Flops per byte", y, "GFLOP/s");
}

static point place_of(const plot *p, const entry *each)
{
    return plot_point(p, intensity_of(each), gigaflops_of(each));
}

static int bit_of(mark_style style)
{
    return 1 << (style.is_hollow ? SERIES_COUNT : style.series);
}

/* A mark that would hide behind its like is left out. Returns the bits of the styles in use. */
static int draw_marks(plot *p, selection picked)
{
    uint8_t drawn[PLOT_HEIGHT / THINNING_CELL + 1][CHART_WIDTH / THINNING_CELL + 1] = {{0}};
    int styles = 0;
    for (size_t k = 0; k < picked.count; k++) {
        const entry *each = picked.at[k];
        point at = place_of(p, each);
        uint8_t *cell = &drawn[(int)at.y / THINNING_CELL][(int)at.x / THINNING_CELL];
        int bit = bit_of(style_of(each));
        if (*cell & bit)
            continue;
        *cell |= (uint8_t)bit;
        styles |= bit;
        short_text tip = format_text("%s: %s at %s flops per byte", name_result(each->result).text,
                                     show_flop_rate(gigaflops_of(each) * 1e9).text,
                                     show_number(intensity_of(each)).text);
        plot_mark(p, at, style_of(each), tip.text);
    }
    return styles;
}

/* Only a name's fastest result has a label. Scan's cases are named by their type. */
static void label_marks(plot *p, selection rest)
{
    for (int tried = 0; rest.count && tried < MOST_LABELS; tried++) {
        const entry *best = take_group(&rest, by_name).at[0];
        short_text name =
            format_text("%s%s", is_of(best, "scan") ? "scan " : "", best->result->name);
        label_point(p->file, &p->map, place_of(p, best), fit_label(name.text, WIDEST_LABEL).text,
                    format_text("s%d", style_of(best).series).text);
    }
}

static void write_legend(FILE *file, int styles)
{
    start_legend(file);
    for (int series = 0; series < SERIES_COUNT; series++) {
        if (styles & bit_of((mark_style){series, false}))
            add_to_legend(file, (mark_style){series, false},
                          series ? series_names[series] : "polybench, tuned");
        if (!series && styles & bit_of((mark_style){0, true}))
            add_to_legend(file, (mark_style){0, true}, "not tuned");
    }
    end_legend(file);
}

static void draw(FILE *file, const platform *on, selection picked)
{
    plot p;
    start_chart(
        file, on,
        format_text("The roofline, with %s", show_counted(picked.count, "result").text).text,
        PLOT_HEIGHT);
    start_axes(&p, file, &on->device, picked);
    roof_list list = find_roofs(&p, &on->device);
    for (const roof *each = list.roofs; each < list.roofs + list.count; each++)
        plot_line(&p, each->from, each->to, each->style);
    int styles = draw_marks(&p, picked);
    for (const roof *each = list.roofs; each < list.roofs + list.count; each++)
        label_line(file, &p.map, each->from, each->to, each->name.text,
                   strcmp(each->style, "guide") ? "limit" : "quiet");
    label_marks(&p, picked);
    end_chart(file);
    write_legend(file, styles);
    if (on->device.peak.f64_without_tensor_cores > 0)
        html(file,
             "<p class=\"omission\">The f64 peak is that of tensor cores. Plain doubles reach "
             "%s.</p>",
             show_flop_rate(on->device.peak.f64_without_tensor_cores).text);
    if (on->device.ceiling.best <= 0)
        html(file, "<p class=\"omission\">The memory's ceiling was not measured.</p>");
    end_figure(file);
}

const section roofline_section = {
    .id = "roofline",
    .title = "Roofline",
    .introduction = "Memory limits the cases under the slope, and arithmetic those under the flat "
                    "roof. The nearer a mark is to the roof, the less there is to gain. One above "
                    "it had its data in a cache (dotted).",
    .pick = pick,
    .draw = draw,
};
