/* Charts of one figure against a size, a stride or the time. */
#include "plot.h"
#include "sections.h"

#include <string.h>

enum { MOST_CACHES = 8, MOST_MARKS = 48 };

typedef struct {
    const char *workload, *about, *x_title, *y_title, *unit;
    const char *series_key; /* of the details; NULL if each case is a series */
    double (*x)(const entry *each), (*y)(const entry *each);
    tick_kind x_ticks;
    bool shows_caches, shows_ceiling;
} curve_kind;

static double gigabytes_of(const entry *each)
{
    return saved_bandwidth(each->result) / 1e9;
}

static double nanoseconds_of(const entry *each)
{
    return each->result->seconds.median * 1e9;
}

/* Not its own share, whose limit may have been measured again in the course of the soak. */
static double percent_of(const entry *each)
{
    const saved_result *r = each->result;
    const saved_device *d = &each->on->device;
    bool moves_data = saved_bandwidth(r) > 0;
    double limit = moves_data ? d->ceiling.best : d->peak.f64;
    return limit > 0 ? 100 * saved_rate(r, moves_data ? r->bytes : r->flops) / limit : 0;
}

static double elapsed_of(const entry *each)
{
    return saved_detail(each->result, "elapsed_seconds");
}

static double footprint_of(const entry *each)
{
    return saved_detail(each->result, "footprint_bytes");
}

/* 0 unless the pattern is evenly spaced. */
static double stride_of(const entry *each)
{
    const json_t *pattern = json_object_get(each->result->details, "pattern");
    double stride = 0;
    for (size_t k = 1; k < json_array_size(pattern); k++) {
        double step = json_number_value(json_array_get(pattern, k)) -
                      json_number_value(json_array_get(pattern, k - 1));
        if (k > 1 && step != stride)
            return 0;
        stride = step;
    }
    return fabs(stride) >= 1 && fabs(stride) <= 1e15 ? fabs(stride) : 0;
}

static const curve_kind kinds[] = {
    {"levels", "Bandwidth against footprint", "Footprint", "GB/s", " GB/s", "access", footprint_of,
     gigabytes_of, BYTE_TICKS, true, true},
    {"spatter", "Bandwidth against stride", "Stride, in doubles", "GB/s", " GB/s", "kernel",
     stride_of, gigabytes_of, BINARY_TICKS, false, true},
    {"latency", "Latency against footprint", "Footprint", "ns", " ns", "", footprint_of,
     nanoseconds_of, BYTE_TICKS, false, false},
    {"copies", "Bandwidth against the size of a copy", "Size", "GB/s", " GB/s", "direction",
     footprint_of, gigabytes_of, BYTE_TICKS, false, false},
    {"soak", "Speed against time", "Seconds", "% of the limit", "%", NULL, elapsed_of, percent_of,
     DECIMAL_TICKS, false, false},
};

/* The entry must be of one of their workloads. */
static const curve_kind *kind_of(const entry *each)
{
    const curve_kind *kind = kinds;
    while (!is_of(each, kind->workload))
        kind++;
    return kind;
}

static const char *access_of(const entry *each)
{
    const char *key = kind_of(each)->series_key;
    return key ? saved_detail_text(each->result, key) : each->result->name;
}

static bool only_loads(const entry *each)
{
    return json_is_true(json_object_get(each->result->details, "load_only"));
}

static int by_series(const entry *a, const entry *b)
{
    return only_loads(a) != only_loads(b) ? only_loads(a) - only_loads(b)
                                          : strcmp(access_of(a), access_of(b));
}

static double x_of(const entry *each)
{
    return kind_of(each)->x(each);
}

static double y_of(const entry *each)
{
    return kind_of(each)->y(each);
}

static int by_point(const entry *a, const entry *b)
{
    int order = by_series(a, b);
    return order ? order : ORDER_OF(x_of(a), x_of(b));
}

/* Of several results at one stride, caches flatter the largest least. */
static int by_point_largest_first(const entry *a, const entry *b)
{
    int order = by_point(a, b);
    if (!order)
        order = ORDER_OF(footprint_of(b), footprint_of(a));
    return order ? order : ORDER_OF(b->result->bytes, a->result->bytes);
}

/* One entry for each point, or none at all unless they differ in x. */
static selection pick_points(const collection *all, const platform *on, entry_test *test)
{
    selection rest = pick_entries(all, on, test, by_point_largest_first), points = {rest.at, 0};
    extent x = {0};
    while (rest.count) {
        entry *first = take_group(&rest, by_point).at[0];
        points.at[points.count++] = first;
        extend(&x, x_of(first));
    }
    return x.least < x.most ? points : (selection){0};
}

#define PICKER(name, workload)                                                     \
    static bool is_point_of_##name(const entry *each)                              \
    {                                                                              \
        return is_of(each, workload) && y_of(each) > 0 &&                          \
               x_of(each) >= (kind_of(each)->x_ticks == DECIMAL_TICKS ? 1e-3 : 1); \
    }                                                                              \
    static selection pick_##name(const collection *all, const platform *on)        \
    {                                                                              \
        return pick_points(all, on, is_point_of_##name);                           \
    }

PICKER(footprints, "levels")
PICKER(strides, "spatter")
PICKER(latencies, "latency")
PICKER(copies, "copies")
PICKER(intervals, "soak")

static point place_of(const plot *p, const entry *each)
{
    return plot_point(p, x_of(each), y_of(each));
}

static short_text name_of_series(const entry *each)
{
    const char *name = *access_of(each) ? access_of(each) : each->result->workload;
    return format_text("%s%s", fit_label(name, 130).text, only_loads(each) ? ", loads only" : "");
}

static void draw_curve(plot *p, selection points, int series)
{
    html(p->file, "<polyline class=\"curve s%d\" points=\"", series);
    for (size_t k = 0; k < points.count; k++) {
        point at = place_of(p, points.at[k]);
        html(p->file, "%.1f,%.1f ", at.x, at.y);
        if (k)
            reserve_line(&p->map, place_of(p, points.at[k - 1]), at);
    }
    html(p->file, "\"/>\n");
    for (size_t k = 0; k < points.count; k += (points.count - 1) / MOST_MARKS + 1) {
        const entry *each = points.at[k];
        short_text tip = format_text("%s: %s%s", name_result(each->result).text,
                                     show_number(y_of(each)).text, kind_of(each)->unit);
        plot_mark(p, place_of(p, each), (mark_style){series, false}, tip.text);
    }
}

/* Beside the point that is farthest from the other curves, so that it is clear which it names. */
static void label_curve(plot *p, selection points, selection all, int series)
{
    size_t step = (points.count - 1) / MOST_MARKS + 1;
    point best = {0};
    double best_distance = -1;
    for (size_t k = 0; k < points.count; k += step) {
        point at = place_of(p, points.at[k]);
        double distance = CHART_WIDTH;
        for (size_t j = 0; j < all.count; j += step) {
            point there = place_of(p, all.at[j]);
            if (by_series(all.at[j], points.at[0]))
                distance = fmin(distance, hypot(at.x - there.x, at.y - there.y));
        }
        if (distance > best_distance) {
            best = at;
            best_distance = distance;
        }
    }
    label_point(p->file, &p->map, best, name_of_series(points.at[0]).text,
                format_text("limit s%d", series).text);
}

/* Shades every other cache, and names each at the top. */
static void draw_caches(plot *p, const saved_device *d)
{
    double left = p->x.from, top = p->y.to;
    size_t count = d->level_count < MOST_CACHES ? d->level_count : MOST_CACHES;
    for (size_t k = 0; count && k <= count; k++) {
        double right = k < count ? place_on(&p->x, fmax(1, d->levels[k].bytes)) : p->x.to;
        right = fmin(right, p->x.to);
        if (right <= left)
            continue;
        if (k % 2 == 0)
            html(p->file, "<path class=\"band\" d=\"M%.1f %.1fH%.1fV%.1fH%.1fz\"/>", left, top,
                 right, p->y.from, left);
        short_text name = fit_label(k < count ? d->levels[k].name : "memory", 60);
        double middle = (left + right) / 2, half = label_width(name.text) / 2 + 1;
        if (right - left >= 2 * half)
            label_line(p->file, &p->map, (point){middle - half, top + 19},
                       (point){middle + half, top + 19}, name.text, "quiet");
        left = right;
    }
}

static void draw(FILE *file, const platform *on, selection picked)
{
    const curve_kind *kind = kind_of(picked.at[0]);
    double ceiling = kind->shows_ceiling ? on->device.ceiling.best : 0;
    extent x = {0}, y = {0};
    for (size_t k = 0; k < picked.count; k++) {
        extend(&x, x_of(picked.at[k]));
        extend(&y, y_of(picked.at[k]));
    }
    extend(&y, ceiling / 1e9);
    extend(&y, y.most * pow(y.most / y.least, 0.06));

    plot p;
    start_chart(file, on, kind->about, PLOT_HEIGHT);
    start_plot(&p, file, kind->x_ticks, x, kind->x_title, y, kind->y_title);
    if (kind->shows_caches)
        draw_caches(&p, &on->device);
    double level = ceiling > 0 ? place_on(&p.y, ceiling / 1e9) : 0;
    point from = {p.x.from, level}, to = {p.x.to, level};
    if (ceiling > 0)
        plot_line(&p, from, to, "guide");

    selection rest = picked, curves[SERIES_COUNT];
    int count = 0;
    for (; rest.count && count < SERIES_COUNT; count++) {
        curves[count] = take_group(&rest, by_series);
        draw_curve(&p, curves[count], count);
    }
    for (int k = 0; k < count; k++)
        label_curve(&p, curves[k], picked, k);
    if (ceiling > 0)
        label_line(file, &p.map, from, to,
                   format_text("memory ceiling %s", show_bandwidth(ceiling).text).text, "quiet");
    end_chart(file);
    start_legend(file);
    for (int k = 0; k < count; k++)
        add_to_legend(file, (mark_style){k, false}, name_of_series(curves[k].at[0]).text);
    end_legend(file);
    write_omission(file, on->name.text, rest.count);
    end_figure(file);
}

const section footprint_section = {
    .id = "footprint",
    .title = "Footprint",
    .introduction = "Bandwidth as the data outgrows each cache. A step down should come where one "
                    "is full, and the curve should end near the memory's ceiling.",
    .pick = pick_footprints,
    .draw = draw,
};

const section latency_section = {
    .id = "latency",
    .title = "Latency",
    .introduction = "The time of one load that waits for the one before. It steps up as the data "
                    "outgrows each cache of a single core or multiprocessor.",
    .pick = pick_latencies,
    .draw = draw,
};

const section copies_section = {
    .id = "copies",
    .title = "Copies",
    .introduction = "Bandwidth between the host and the device. Small copies show the cost of a "
                    "call, and large ones the link.",
    .pick = pick_copies,
    .draw = draw,
};

const section soak_section = {
    .id = "soak",
    .title = "Soak",
    .introduction = "Memory bandwidth and arithmetic under lasting load, as shares of the ceiling "
                    "and the peak. A falling line means that heat or power holds the device back.",
    .pick = pick_intervals,
    .draw = draw,
};

const section stride_section = {
    .id = "stride",
    .title = "Stride",
    .introduction =
        "Bandwidth of evenly spaced gathers and scatters. Only the bytes that were asked "
        "for count, so it halves with each doubling until every element has a cache "
        "line to itself. Where several results share a stride, the largest is shown.",
    .pick = pick_strides,
    .draw = draw,
};
