#include "plot.h"

enum { LEFT = 56, RIGHT = CHART_WIDTH - 10, TOP = 10, BOTTOM = PLOT_HEIGHT - 40 };

void start_chart(FILE *file, const platform *on, const char *about, double height)
{
    html(file,
         "<figure><figcaption><b>%s</b> %s</figcaption>\n"
         "<svg class=\"chart\" viewBox=\"0 0 %d %g\" role=\"img\" aria-label=\"%s, on %s\">\n",
         on->name.text, on->device.model, CHART_WIDTH, height, about, on->name.text);
}

void end_chart(FILE *file)
{
    html(file, "</svg>");
}

void end_figure(FILE *file)
{
    html(file, "</figure>\n");
}

void draw_mark(FILE *file, point at, mark_style style, const char *tip)
{
    static const char *const shapes[SERIES_COUNT] = {
        "m-3.8 0a3.8 3.8 0 1 0 7.6 0a3.8 3.8 0 1 0-7.6 0z",
        "m-3.4-3.4h6.8v6.8h-6.8z",
        "m0-4.6l4.4 8h-8.8z",
        "m0-4.8l4.8 4.8l-4.8 4.8l-4.8-4.8z",
        "m0 4.6l4.4-8h-8.8z",
        "m-1.4-4.4h2.8v3h3v2.8h-3v3h-2.8v-3h-3v-2.8h3z"};
    html(file, "<path class=\"mark s%d%s\" d=\"M%.1f %.1f%s\">", style.series,
         style.is_hollow ? " hollow" : "", at.x, at.y, shapes[style.series]);
    if (tip)
        html(file, "<title>%s</title>", tip);
    html(file, "</path>\n");
}

void draw_line(FILE *file, point from, point to, const char *style)
{
    html(file, "<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>", style, from.x, from.y, to.x,
         to.y);
}

void draw_text(FILE *file, point at, const char *anchor, const char *style, const char *text)
{
    html(file, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n", style,
         at.x, at.y, anchor, text);
}

void start_legend(FILE *file)
{
    html(file, "<ul class=\"legend\">");
}

void add_to_legend(FILE *file, mark_style style, const char *name)
{
    html(file, "<li><svg viewBox=\"-6 -6 12 12\" aria-hidden=\"true\">");
    draw_mark(file, (point){0, 0}, style, NULL);
    html(file, "</svg>%s</li>", name);
}

void end_legend(FILE *file)
{
    html(file, "</ul>");
}

void extend(extent *range, double value)
{
    if (value > 0)
        *range =
            (extent){range->most > 0 ? fmin(range->least, value) : value, fmax(range->most, value)};
}

axis make_axis(tick_kind ticks, extent data, double from, double to)
{
    double ratio = data.most / data.least;
    /* At least a factor of 4, so that there are ticks and small changes look small. */
    double margin = fmax(pow(ratio, 0.06), sqrt(4.2 / ratio));
    return (axis){ticks, {data.least / margin, data.most * margin}, from, to};
}

double place_on(const axis *scale, double value)
{
    double part = log(value / scale->range.least) / log(scale->range.most / scale->range.least);
    return scale->from + part * (scale->to - scale->from);
}

enum { MOST_TICKS = 12 };

typedef struct {
    double values[MOST_TICKS];
    int count;
} tick_list;

/* Whole powers, thinned to be `room` apart, or with 2 and 5 between powers of ten that allow it. */
static tick_list choose_ticks(const axis *scale, double room)
{
    double base = scale->ticks == DECIMAL_TICKS ? 10 : 2;
    double apart = fabs(place_on(scale, base) - place_on(scale, 1));
    int step = (int)ceil(room / apart), kinds = base == 10 && apart * log10(2) >= room ? 3 : 1;
    static const double factors[] = {1, 2, 5};
    tick_list ticks = {.count = 0};
    int first = step * (int)floor(log(scale->range.least) / log(base) / step);
    for (int power = first; pow(base, power) <= scale->range.most; power += step) {
        for (int k = 0; k < kinds && ticks.count < MOST_TICKS; k++) {
            double value = factors[k] * pow(base, power);
            if (value >= scale->range.least && value <= scale->range.most &&
                (base == 10 || value >= 1))
                ticks.values[ticks.count++] = value;
        }
    }
    return ticks;
}

static short_text tick_text(const axis *scale, double value)
{
    if (scale->ticks == BYTE_TICKS && value < 0x1p70)
        return show_size(value);
    if (value >= 1e9)
        return format_text("%.2g", value);
    if (value >= 1e5)
        return value < 1e6 ? format_text("%gk", value / 1e3) : format_text("%gM", value / 1e6);
    return value >= 1 ? show_count(value) : format_text("%g", value);
}

void draw_x_axis(FILE *file, const axis *scale, double top, double bottom, const char *title)
{
    tick_list ticks = choose_ticks(scale, scale->ticks == BYTE_TICKS ? 52 : 44);
    for (int k = 0; k < ticks.count; k++) {
        double x = place_on(scale, ticks.values[k]);
        short_text text = tick_text(scale, ticks.values[k]);
        draw_line(file, (point){x, top}, (point){x, bottom}, "grid");
        if (x + label_width(text.text) / 2 <= CHART_WIDTH)
            draw_text(file, (point){x, bottom + 15}, "middle", "quiet", text.text);
    }
    draw_line(file, (point){scale->from, bottom}, (point){scale->to, bottom}, "frame");
    draw_text(file, (point){(scale->from + scale->to) / 2, bottom + 33}, "middle", "quiet", title);
}

static void draw_y_axis(FILE *file, const axis *scale, const char *title)
{
    tick_list ticks = choose_ticks(scale, 34);
    for (int k = 0; k < ticks.count; k++) {
        double y = place_on(scale, ticks.values[k]);
        draw_line(file, (point){LEFT, y}, (point){RIGHT, y}, "grid");
        draw_text(file, (point){LEFT - 5, y + 4}, "end", "quiet",
                  tick_text(scale, ticks.values[k]).text);
    }
    draw_line(file, (point){LEFT, TOP}, (point){LEFT, BOTTOM}, "frame");
    html(file,
         "<text class=\"quiet\" text-anchor=\"middle\" transform=\"translate(10 %d)rotate(-90)\">%s"
         "</text>\n",
         (TOP + BOTTOM) / 2, title);
}

void start_plot(plot *p, FILE *file, tick_kind x_ticks, extent x, const char *x_title, extent y,
                const char *y_title)
{
    *p = (plot){.file = file,
                .x = make_axis(x_ticks, x, LEFT, RIGHT),
                .y = make_axis(DECIMAL_TICKS, y, BOTTOM, TOP),
                .map = {.low = {LEFT + 2, 1}, .high = {RIGHT + 2, BOTTOM - 1}}};
    draw_x_axis(file, &p->x, TOP, BOTTOM, x_title);
    draw_y_axis(file, &p->y, y_title);
}

point plot_point(const plot *p, double x, double y)
{
    return (point){place_on(&p->x, x), place_on(&p->y, y)};
}

void plot_line(plot *p, point from, point to, const char *style)
{
    draw_line(p->file, from, to, style);
    reserve_line(&p->map, from, to);
}

void plot_mark(plot *p, point at, mark_style style, const char *tip)
{
    draw_mark(p->file, at, style, tip);
    reserve_mark(&p->map, at);
}

void write_omission(FILE *file, const char *name, size_t count)
{
    if (count)
        html(file,
             "<p class=\"omission\">The charts of %s leave out %s: see "
             "<a href=\"#results\">all results</a>.</p>\n",
             name, show_counted(count, "result").text);
}
