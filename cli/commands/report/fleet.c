/* The nodes of a fleet, worst first, and the spread of each figure. */
#include "results/fleet/fleet.h"
#include "sections.h"

#include <string.h>

enum { MOST_COLUMNS = 96 };

/* Nodes of different kinds share a column, each against its own median. */
typedef struct {
    const fleet_figure *first[MOST_COLUMNS];
    int count;
} figure_columns;

static int column_of(const figure_columns *columns, const fleet_figure *figure)
{
    int k = 0;
    while (k < columns->count && (strcmp(columns->first[k]->device, figure->device) != 0 ||
                                  strcmp(columns->first[k]->workload, figure->workload) != 0))
        k++;
    return k;
}

static figure_columns choose_columns(const fleet *nodes)
{
    figure_columns columns = {.count = 0};
    for (size_t k = 0; k < nodes->figure_count && columns.count < MOST_COLUMNS; k++)
        if (column_of(&columns, &nodes->figures[k]) == columns.count)
            columns.first[columns.count++] = &nodes->figures[k];
    return columns;
}

static short_text show_ratio(double ratio)
{
    return format_text("%.2f", ratio);
}

static void write_sentences(FILE *file, const json_t *list, const char *style)
{
    for (size_t k = 0; k < json_array_size(list); k++)
        html(file, "<p class=\"%s\">%s</p>", style, json_string_value(json_array_get(list, k)));
}

static void write_node(FILE *file, const fleet *nodes, const figure_columns *columns,
                       const fleet_node *node)
{
    start_row(file);
    html(file, "<td>%s", node->at->name.text);
    if (node->kind->node_count < nodes->node_count)
        html(file, " <small>%s</small>", name_kind(node->kind).text);
    html(file, "</td><td class=\"%s\">%s</td><td class=\"why\">",
         is_outlier(node)    ? "wrong"
         : node->is_compared ? ""
                             : "doubtful",
         verdict_on_node(node));
    write_sentences(file, node->reasons, "reason");
    write_sentences(file, node->notes, "note");
    html(file, "</td>");
    number_cell(file, node->worst_ratio, show_ratio);
    const fleet_cell *shown[MOST_COLUMNS + 1] = {0};
    for (size_t k = node->first_cell; k < node->first_cell + node->cell_count; k++)
        shown[column_of(columns, &nodes->figures[nodes->cells[k].figure])] = &nodes->cells[k];
    for (int k = 0; k < columns->count; k++) {
        if (shown[k] && shown[k]->is_slow)
            html(file, "<td data-n=\"%g\" class=\"wrong\">%s</td>", shown[k]->ratio,
                 show_ratio(shown[k]->ratio).text);
        else
            number_cell(file, shown[k] ? shown[k]->ratio : 0, show_ratio);
    }
}

static void write_nodes(FILE *file, const fleet *nodes)
{
    figure_columns columns = choose_columns(nodes);
    start_table(file, "Nodes, worst first");
    text_column(file, "Node");
    text_column(file, "Verdict");
    text_column(file, "Why");
    number_column(file, "Worst");
    for (int k = 0; k < columns.count; k++) {
        const fleet_figure *figure = columns.first[k];
        bool is_of_all = figure->kind->node_count == nodes->node_count;
        short_text spread = format_text(" ±%.1f%%", 100 * figure->spread);
        number_column(file, format_text("%s %s%s", figure->device, figure->workload,
                                        is_of_all ? spread.text : "")
                                .text);
    }
    start_rows(file);
    for (size_t k = 0; k < nodes->node_count; k++)
        write_node(file, nodes, &columns, nodes->worst_first[k]);
    end_table(file);
}

static short_text show_median(const fleet_figure *figure)
{
    if (figure->bandwidth > 0)
        return show_bandwidth(figure->bandwidth);
    return figure->flop_rate > 0 ? show_flop_rate(figure->flop_rate) : show_time(figure->seconds);
}

static void write_spreads(FILE *file, const fleet *nodes)
{
    html(file, "<h3>Spread</h3>\n<p class=\"introduction\">A figure's median is the geometric mean "
               "of its cases' medians. Its spread is a standard deviation over the nodes, which "
               "outliers do not move. The fastest and the slowest are times, as multiples of the "
               "median's.</p>\n");
    start_table(file, "Each figure's spread");
    text_column(file, "Hardware");
    text_column(file, "Device");
    text_column(file, "Workload");
    for (const char *const *title =
             (const char *const[]){"Nodes", "Median", "Spread", "Fastest", "Slowest", NULL};
         *title; title++)
        number_column(file, *title);
    start_rows(file);
    for (const fleet_figure *each = nodes->figures; each < nodes->figures + nodes->figure_count;
         each++) {
        start_row(file);
        text_cell(file, name_kind(each->kind).text);
        text_cell(file, each->device);
        text_cell(file, each->workload);
        number_cell(file, (double)each->node_count, show_count);
        html(file, "<td data-n=\"%g\">%s</td><td data-n=\"%g\">%.1f%%</td>",
             fmax(each->bandwidth, each->seconds), show_median(each).text, each->spread,
             100 * each->spread);
        number_cell(file, each->least_ratio, show_ratio);
        number_cell(file, each->most_ratio, show_ratio);
    }
    end_table(file);
}

static bool has_fleet(const collection *all)
{
    return all->fleet;
}

static void write_fleet(FILE *file, const collection *all)
{
    write_nodes(file, all->fleet);
    if (all->fleet->figure_count)
        write_spreads(file, all->fleet);
    if (all->site_count < all->fleet->node_count)
        html(file, "<p class=\"omission\">The rest of this page is of the worst %s.</p>\n",
             show_counted(all->site_count, "node").text);
}

const section fleet_section = {
    .id = "fleet",
    .title = "Fleet",
    .introduction = "Each node against the median of those with the same hardware. A figure is the "
                    "time of one workload's cases on one device, as a multiple of the median's, so "
                    "higher is slower.",
    .has_data = has_fleet,
    .write = write_fleet,
};
