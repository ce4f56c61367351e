#include "run_table.h"

#include "ceilings_table.h"
#include "ranks/ranks.h"
#include "results/job.h"
#include "terminal/table.h"
#include "tuning_table.h"

#include <stdio.h>

/* A longer name pushes its own row out of line, and not the whole table off the screen. */
enum { WIDEST_CASE = 64 };

enum { WORKLOAD_COLUMN, DEVICE_COLUMN = 2 };

/* A time and a share end in their mark, or in a blank. The limit's name follows the share. */
static table table_of(const harness *h)
{
    static const table_column speeds[] = {
        {"time ", 10, ALIGN_RIGHT}, {"GB/s", 7, ALIGN_RIGHT}, {"ceiling        ", 15, ALIGN_RIGHT}};
    static const table_column gains[] = {
        {"untuned", 9, ALIGN_RIGHT}, {"tuned", 9, ALIGN_RIGHT}, {"gain", 6, ALIGN_RIGHT}};
    const table_column *figures = is_tuning(h) ? gains : speeds;
    int case_width = h->table.case_width < WIDEST_CASE ? h->table.case_width : WIDEST_CASE;
    table form = {.columns = {{.title = "workload", .width = h->table.workload_width},
                              {.title = "case", .width = case_width},
                              {.title = "device"},
                              {.title = "variant", .width = h->table.variant_width},
                              figures[0],
                              figures[1],
                              figures[2],
                              {.title = "check", .width = text_width("verified")},
                              {.title = "note"}}};
    for (int t = 0; t < h->target_count; t++)
        fit_column(&form.columns[DEVICE_COLUMN], h->targets[t].device->name);
    return form;
}

static int indent_of_width(const harness *h, int column)
{
    table form = table_of(h);
    return column_width(&form.columns[column]) + COLUMN_GAP;
}

table_figures figures_of(harness *h, const trial *what, const measurement *result)
{
    table_figures figures = {.time = {"-"}, .speed = {"-"}, .share = {"-"}, .limit = ""};
    if (!result->verified)
        return figures;
    figures.time = format_seconds(result->median);
    if (has_bandwidth(what->workload, (double)what->bytes, (double)what->flops))
        figures.speed = format_rate(bandwidth_of(what, result));
    figures.is_noisy = is_noisy(result);
    h->table.has_noise |= figures.is_noisy;
    figures.limit = name_of_limit(&result->limits);
    if (*figures.limit) {
        double percent = round(100 * share_of_roofline(&result->limits, result->median));
        figures.share = format_text("%.0f%%", percent);
        figures.is_marked = percent > 100;
        h->table.has_shares = true;
        h->table.exceeded_limit |= figures.is_marked;
    }
    return figures;
}

static row_cells speed_cells(harness *h, const trial *what, const measurement *result)
{
    table_figures figures = figures_of(h, what, result);
    short_text note = what->note;
    if (uses_tuned_values(&result->tuning))
        note = format_text("%s%swith stored tuning", note.text, *note.text ? ", " : "");
    if (has_other_ranks() && result->verified)
        note = format_text("%s%s%s", format_spread(&result->spread).text, *note.text ? "; " : "",
                           note.text);
    return (row_cells){{format_text("%s%c", figures.time.text, figures.is_noisy ? '~' : ' '),
                        figures.speed,
                        format_text("%s%c %-6s", figures.share.text, figures.is_marked ? '*' : ' ',
                                    figures.limit)},
                       note};
}

ferry_status print_table_row(harness *h, const target *on, const trial *what,
                             const measurement *result)
{
    /* A plan's choice could not be announced. */
    if (!h->table.started && text_width(what->variant.text) > h->table.variant_width)
        h->table.variant_width = text_width(what->variant.text);
    table form = table_of(h);
    if (!h->table.started)
        print_titles(&form);
    h->table.started = true;
    const char *check = !result->verified ? "FAILED" : what->is_unchecked ? "skipped" : "verified";
    row_cells cells = is_tuning(h) ? tuning_cells(result) : speed_cells(h, what, result);
    PRINT_ROW(&form, what->workload, what->name, on->device->name, what->variant.text,
              cells.figures[0].text, cells.figures[1].text, cells.figures[2].text, check,
              cells.note.text);
    int indent = indent_of_width(h, WORKLOAD_COLUMN);
    if (is_tuning(h))
        print_tuning_details(&result->tuning, indent);
    if (what->caption)
        printf("%*s%s\n", indent, "", what->caption);
    return flush_output();
}

static void print_findings(const harness *h, const json_t *findings)
{
    if (json_array_size(findings))
        puts("\nFindings:");
    for (size_t k = 0; k < json_array_size(findings); k++) {
        const json_t *finding = json_array_get(findings, k);
        print_cell(json_string_value(json_object_get(finding, "device")),
                   indent_of_width(h, DEVICE_COLUMN));
        print_wrapped(json_string_value(json_object_get(finding, "text")),
                      indent_of_width(h, DEVICE_COLUMN));
    }
}

ferry_status print_table_end(const harness *h, const json_t *findings)
{
    clear_progress();
    if (!h->table.started)
        return FERRY_OK;
    putchar('\n');
    bool has_noise = h->table.has_noise;
    for (int t = 0; t < h->target_count; t++)
        print_ceilings(&h->targets[t], indent_of_width(h, DEVICE_COLUMN), &has_noise);
    if (has_other_ranks())
        printf(
            "\nSpeeds and ceilings are totals of %d ranks, and a run takes as long as its slowest\n"
            "rank. The range is of each rank's time for its own work, without waiting.\n",
            rank_count());
    if (h->table.has_shares)
        puts(
            "\nGB/s counts a case's conventional bytes. Its share of the ceiling counts those "
            "that\n"
            "it must move, against the level that holds its data; or its flops, against the peak.");
    print_tuning_end(&h->tuning);
    if (h->table.exceeded_limit)
        puts("\n* The case was faster than every measurement of its limit, as happens when other\n"
             "  work on the machine comes and goes.");
    if (has_noise)
        printf("\n~ A noisy time: the middle half of its runs spreads over more than %d%% of it.\n",
               NOISY_PERCENT);
    print_findings(h, findings);
    return flush_output();
}
