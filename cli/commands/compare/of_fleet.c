#include "of_fleet.h"

#include "results/json.h"
#include "terminal/table.h"

#include <stdio.h>

enum { WIDEST_NAME = 40 };

bool has_fleet_passed(const fleet *nodes)
{
    return nodes->compared_count && !nodes->outlier_count;
}

static short_text format_median(const fleet_figure *figure)
{
    if (figure->bandwidth > 0)
        return format_bandwidth(figure->bandwidth);
    return figure->flop_rate > 0 ? format_flop_rate(figure->flop_rate)
                                 : format_seconds(figure->seconds);
}

static void print_figures(const fleet *nodes)
{
    table form = {.columns = {{.title = "device"},
                              {.title = "workload"},
                              {"nodes", 0, ALIGN_RIGHT},
                              {"median", 13, ALIGN_RIGHT},
                              {"spread", 0, ALIGN_RIGHT},
                              {"fastest", 0, ALIGN_RIGHT},
                              {"slowest", 0, ALIGN_RIGHT}}};
    const fleet_figure *end = nodes->figures + nodes->figure_count;
    for (const fleet_figure *each = nodes->figures; each < end; each++) {
        fit_column(&form.columns[0], format_text("%.*s", WIDEST_NAME, each->device).text);
        fit_column(&form.columns[1], format_text("%.*s", WIDEST_NAME, each->workload).text);
    }
    for (const fleet_figure *each = nodes->figures; each < end; each++) {
        if (each == nodes->figures || each->kind != each[-1].kind) {
            printf("%s%zu nodes: ", each == nodes->figures ? "" : "\n", each->kind->node_count);
            print_printable(name_kind(each->kind).text);
            putchar('\n');
            print_titles(&form);
        }
        PRINT_ROW(&form, each->device, each->workload, format_count((int64_t)each->node_count).text,
                  format_median(each).text, format_text("%.1f%%", 100 * each->spread).text,
                  format_text("%.2f", each->least_ratio).text,
                  format_text("%.2f", each->most_ratio).text);
    }
    if (nodes->figure_count)
        puts("The fastest and the slowest are times, as multiples of the median's.\n");
}

static bool deserves_a_row(const fleet_node *node)
{
    return is_outlier(node) || !node->is_compared || json_array_size(node->notes);
}

static void print_node(const table *form, const fleet_node *node)
{
    const char *name = node->at->name.text, *verdict = verdict_on_node(node);
    size_t reasons = json_array_size(node->reasons), count = reasons + json_array_size(node->notes);
    if (!count)
        PRINT_ROW(form, name, verdict, "no other node has its hardware and its cases");
    for (size_t k = 0; k < count; k++)
        PRINT_ROW(form, k ? "" : name, k ? "" : verdict,
                  json_string_value(k < reasons ? json_array_get(node->reasons, k)
                                                : json_array_get(node->notes, k - reasons)));
}

/* The worst come last, where a terminal leaves them in view. */
ferry_status print_fleet_table(const fleet *nodes)
{
    print_figures(nodes);
    table form = {.columns = {{.title = "node"}, {.title = "verdict"}, {.title = "why"}}};
    size_t rows = 0;
    for (const fleet_node *node = nodes->nodes; node < nodes->nodes + nodes->node_count; node++) {
        rows += deserves_a_row(node);
        if (deserves_a_row(node) && text_width(node->at->name.text) <= WIDEST_NAME)
            fit_column(&form.columns[0], node->at->name.text);
    }
    if (rows)
        print_titles(&form);
    for (size_t k = nodes->node_count; k-- > 0;)
        if (deserves_a_row(nodes->worst_first[k]))
            print_node(&form, nodes->worst_first[k]);
    printf("%s%s.\n", rows ? "\n" : "", describe_outliers(nodes).text);
    return flush_output();
}

static json_t *describe_cell(const fleet *nodes, const fleet_cell *cell)
{
    const fleet_figure *figure = &nodes->figures[cell->figure];
    return json_pack("{s:s, s:s, s:f, s:b}", "device", figure->device, "workload", figure->workload,
                     "ratio", cell->ratio, "slow", cell->is_slow);
}

static json_t *describe_node(const fleet *nodes, const fleet_node *node)
{
    json_t *cells = json_array();
    for (size_t k = 0; k < node->cell_count; k++)
        append_or_lose(&cells, describe_cell(nodes, &nodes->cells[node->first_cell + k]));
    return json_pack("{s:o, s:s, s:o, s:o, s:s, s:O, s:O, s:o}", "name",
                     describe_text(node->at->name.text), "host", node->at->first->host, "file",
                     describe_text(node->at->first->path), "kind",
                     describe_text(name_kind(node->kind).text), "verdict", verdict_on_node(node),
                     "reasons", node->reasons, "notes", node->notes, "figures", cells);
}

static json_t *describe_figure(const fleet_figure *figure)
{
    return json_pack("{s:o, s:s, s:s, s:I, s:f, s:f, s:f}", "kind",
                     describe_text(name_kind(figure->kind).text), "device", figure->device,
                     "workload", figure->workload, "nodes", (json_int_t)figure->node_count,
                     "spread", figure->spread, "least_ratio", figure->least_ratio, "most_ratio",
                     figure->most_ratio);
}

ferry_status print_fleet_json(const fleet *nodes)
{
    json_t *worst_first = json_array(), *figures = json_array();
    for (size_t k = 0; k < nodes->node_count; k++)
        append_or_lose(&worst_first, describe_node(nodes, nodes->worst_first[k]));
    for (size_t k = 0; k < nodes->figure_count; k++)
        append_or_lose(&figures, describe_figure(&nodes->figures[k]));
    return print_json(json_pack("{s:i, s:b, s:f, s:o, s:o}", "format", JSON_FORMAT, "passed",
                                has_fleet_passed(nodes), "threshold", nodes->threshold, "nodes",
                                worst_first, "figures", figures));
}

void name_outliers(const fleet *nodes)
{
    if (!nodes->compared_count)
        print_error_message("no two nodes have the same hardware and a case in common");
    for (size_t k = 0; k < nodes->outlier_count; k++) {
        const fleet_node *node = nodes->worst_first[k];
        print_error_message("%s is an outlier: %s", node->at->name.text,
                            json_string_value(json_array_get(node->reasons, 0)));
    }
}
