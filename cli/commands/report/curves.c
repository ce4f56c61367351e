/* Bandwidth against footprint, and against stride. */
#include "plot.h"
#include "sections.h"

#include <string.h>

enum { MOST_CACHES = 8, MOST_MARKS = 48 };

static double gigabytes_of(const entry *each)
{
    return saved_rate(each->result, each->result->bytes) / 1e9;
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

static const char *access_of(const entry *each)
{
    return saved_detail_text(each->result, is_of(each, "levels") ? "access" : "kernel");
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
    return is_of(each, "levels") ? footprint_of(each) : stride_of(each);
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

static bool is_footprint(const entry *each)
{
    return is_of(each, "levels") && gigabytes_of(each) > 0 && footprint_of(each) >= 1;
}

static bool is_stride(const entry *each)
{
    return is_of(each, "spatter") && gigabytes_of(each) > 0 && stride_of(each) > 0;
}

static selection pick_footprints(const collection *all, const platform *on)
{
    return pick_points(all, on, is_footprint);
}

static selection pick_strides(const collection *all, const platform *on)
{
    return pick_points(all, on, is_stride);
}

static point place_of(const plot *p, const entry *each)
{
    return plot_point(p, x_of(each), gigabytes_of(each));
}

static short_text name_of_series(const entry *each)
{
    const char *name = *access_of(each) ? access_of(each) : each->result->workload;
    return format_text("%s%s", fit_label(name, 110).text, only_loads(each) ? ", loads only" : "");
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
        short_text tip = format_text("%s: %s", name_entry(each).text,
                                     show_bandwidth(gigabytes_of(each) * 1e9).text);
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
    bool is_by_footprint = is_of(picked.at[0], "levels");
    double ceiling = on->device.ceiling.best;
    extent x = {0}, y = {0};
    for (size_t k = 0; k < picked.count; k++) {
        extend(&x, x_of(picked.at[k]));
        extend(&y, gigabytes_of(picked.at[k]));
    }
    extend(&y, ceiling / 1e9);
    extend(&y, y.most * pow(y.most / y.least, 0.06));

    plot p;
    start_chart(file, on,
                is_by_footprint ? "Bandwidth against footprint" : "Bandwidth against stride",
                PLOT_HEIGHT);
    start_plot(&p, file, is_by_footprint ? BYTE_TICKS : BINARY_TICKS, x,
               is_by_footprint ? "Footprint" : "Stride, in doubles", y, "GB/s");
    if (is_by_footprint)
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
