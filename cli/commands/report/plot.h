/* The parts of charts, in SVG. */
#ifndef CLI_COMMANDS_REPORT_PLOT_H
#define CLI_COMMANDS_REPORT_PLOT_H

#include "labels.h"
#include "results/collection.h"

#include <math.h>

/* `about` describes the chart to those who cannot see it. */
void start_chart(FILE *file, const platform *on, const char *about, double height);

/* The legend or caption of the chart may come between these. */
void end_chart(FILE *file);
void end_figure(FILE *file);

/* Each has a shape, a colour and a dash of its own. */
enum { SERIES_COUNT = 6 };

typedef struct {
    int series;
    bool is_hollow;
} mark_style;

/* `tip` shows under the pointer, and may be NULL. */
void draw_mark(FILE *file, point at, mark_style style, const char *tip);
void draw_line(FILE *file, point from, point to, const char *style);

/* `anchor` is "start", "middle" or "end". */
void draw_text(FILE *file, point at, const char *anchor, const char *style, const char *text);

void start_legend(FILE *file);
void add_to_legend(FILE *file, mark_style style, const char *name);
void end_legend(FILE *file);

typedef struct {
    double least, most; /* positive; both start as 0 */
} extent;

/* Ignores 0. */
void extend(extent *range, double value);

typedef enum { DECIMAL_TICKS, BINARY_TICKS, BYTE_TICKS } tick_kind;

/* Logarithmic. */
typedef struct {
    tick_kind ticks;
    extent range;
    double from, to; /* in the chart */
} axis;

axis make_axis(tick_kind ticks, extent data, double from, double to);
double place_on(const axis *scale, double value);

/* Grid lines from `top` to `bottom`, with their figures and the title below. */
void draw_x_axis(FILE *file, const axis *scale, double top, double bottom, const char *title);

typedef struct {
    FILE *file;
    axis x, y;
    label_map map;
} plot;

/* After start_chart() with PLOT_HEIGHT. */
void start_plot(plot *p, FILE *file, tick_kind x_ticks, extent x, const char *x_title, extent y,
                const char *y_title);
point plot_point(const plot *p, double x, double y);

/* These also keep labels away. */
void plot_line(plot *p, point from, point to, const char *style);
void plot_mark(plot *p, point at, mark_style style, const char *tip);

/* Under the charts of a platform that has more than they can hold. */
void write_omission(FILE *file, const char *name, size_t count);

#endif
