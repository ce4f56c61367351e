/* Finds room for a chart's text, by keeping a map of what has been drawn. */
#ifndef CLI_COMMANDS_REPORT_LABELS_H
#define CLI_COMMANDS_REPORT_LABELS_H

#include "html.h"

enum { CHART_WIDTH = 460, PLOT_HEIGHT = 340, MAP_CELL = 2 };

typedef struct {
    double x, y;
} point;

typedef struct {
    point low, high; /* labels stay between these corners */
    uint8_t cells[PLOT_HEIGHT / MAP_CELL][CHART_WIDTH / MAP_CELL];
} label_map;

/* At least the width of `text` in any common sans-serif font, at the charts' size. */
double label_width(const char *text);

/* Cut in the middle, since names often differ only at their ends. */
short_text fit_label(const char *text, double width);

void reserve_line(label_map *map, point from, point to);
void reserve_mark(label_map *map, point centre);

/* These write nothing, and return false, if the text would touch a mark or other text. */
bool label_point(FILE *file, label_map *map, point at, const char *text, const char *style);
bool label_line(FILE *file, label_map *map, point from, point to, const char *text,
                const char *style);

#endif
