#include "run_table.h"

#include "ceilings_table.h"
#include "ranks/ranks.h"
#include "tuning.h"
#include "tuning_table.h"

#include <stdio.h>

/* A longer name pushes its own row out of line, and not the whole table off the screen. */
enum { GAP = 2, WIDEST_CASE = 64 };

static int column_width(const char *title, int widest)
{
    return GAP + (widest > text_width(title) ? widest : text_width(title));
}

static int device_column_width(const harness *h)
{
    int widest = 0;
    for (int t = 0; t < h->target_count; t++)
        if (text_width(h->targets[t].device->name) > widest)
            widest = text_width(h->targets[t].device->name);
    return column_width("device", widest);
}

static void print_labels(const harness *h, const char *workload, const char *name,
                         const char *device, const char *variant)
{
    int case_width = h->table.case_width < WIDEST_CASE ? h->table.case_width : WIDEST_CASE;
    print_cell(workload, column_width("workload", 0));
    print_cell(name, column_width("case", case_width) - GAP);
    print_cell("", GAP);
    print_cell(device, device_column_width(h));
    print_cell(variant, column_width("variant", h->table.variant_width) - GAP);
    print_cell("", GAP);
}

static void print_figures(const table_figures *figures, const char *check, const char *note)
{
    printf("%9s%c %8s  %7s%c  ", figures->time.text, figures->is_noisy ? '~' : ' ',
           figures->speed.text, figures->share.text, figures->is_marked ? '*' : ' ');
    print_cell(check, *note ? column_width("verified", 0) : 0);
    print_cell(note, 0);
    putchar('\n');
}

short_text format_rate(double per_second)
{
    return format_text("%.*f", per_second < 1e9 ? 3 : 1, per_second / 1e9);
}

short_text format_bandwidth(double per_second)
{
    return format_text("%s GB/s", format_rate(per_second).text);
}

table_figures figures_of(harness *h, const target *on, const trial *what, const measurement *result)
{
    table_figures figures = {.time = {"-"}, .speed = {"-"}, .share = {"-"}};
    if (!result->verified)
        return figures;
    double bandwidth = bandwidth_of(what, result);
    figures.time = format_seconds(result->median);
    figures.speed = format_rate(bandwidth);
    figures.is_noisy = is_noisy(result);
    h->table.has_noise |= figures.is_noisy;
    if (what->peak > 0 || on->ceiling.best > 0) {
        double percent = round(100 * (what->peak > 0 ? share_of_roofline(on, what, result)
                                                     : bandwidth / on->ceiling.best));
        figures.share = format_text("%.0f%%", percent);
        figures.is_marked = percent > 100;
        bool is_beyond_peak = what->peak > 0 && flop_rate_of(what, result) > what->peak;
        h->table.exceeded_peak |= figures.is_marked && is_beyond_peak;
        h->table.exceeded_ceiling |= figures.is_marked && !is_beyond_peak;
        h->table.has_rooflines |= what->peak > 0 && on->ceiling.best > 0;
    }
    return figures;
}

static void print_speed(harness *h, const target *on, const trial *what, const measurement *result,
                        const char *check)
{
    table_figures figures = figures_of(h, on, what, result);
    short_text note = what->note;
    if (uses_tuned_values(&result->tuning))
        note = format_text("%s%swith stored tuning", note.text, *note.text ? ", " : "");
    if (has_other_ranks() && result->verified)
        note = format_text("%s%s%s", format_spread(&result->spread).text, *note.text ? "; " : "",
                           note.text);
    print_figures(&figures, check, note.text);
}

ferry_status print_table_row(harness *h, const target *on, const trial *what,
                             const measurement *result)
{
    clear_progress();
    if (!h->table.started) {
        /* A plan's choice could not be announced. */
        if (text_width(what->variant.text) > h->table.variant_width)
            h->table.variant_width = text_width(what->variant.text);
        print_labels(h, "workload", "case", "device", "variant");
        if (is_tuning(h))
            print_tuning_titles();
        else
            print_figures(
                &(table_figures){.time = {"time"}, .speed = {"GB/s"}, .share = {"ceiling"}},
                "check", "note");
        h->table.started = true;
    }
    print_labels(h, what->workload, what->name, on->device->name, what->variant.text);
    const char *check = !result->verified ? "FAILED" : what->is_unchecked ? "skipped" : "verified";
    if (is_tuning(h)) {
        print_tuning_figures(result, check);
        print_tuning_details(&result->tuning, column_width("workload", 0));
    } else {
        print_speed(h, on, what, result, check);
    }
    if (what->caption)
        printf("%*s%s\n", column_width("workload", 0), "", what->caption);
    return flush_output();
}

static void print_findings(const harness *h, const json_t *findings)
{
    if (json_array_size(findings))
        puts("\nFindings, with shares of the ceiling or the roofline:");
    for (size_t k = 0; k < json_array_size(findings); k++) {
        const json_t *finding = json_array_get(findings, k);
        print_cell(json_string_value(json_object_get(finding, "device")), device_column_width(h));
        print_wrapped(json_string_value(json_object_get(finding, "text")), device_column_width(h));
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
        print_ceilings(&h->targets[t], device_column_width(h), &has_noise);
    if (has_other_ranks())
        printf(
            "\nSpeeds and ceilings are totals of %d ranks, and a run takes as long as its slowest\n"
            "rank. The range is of each rank's time for its own work, without waiting.\n",
            rank_count());
    if (h->table.has_rooflines)
        puts("\nA row with GFLOP/s has its share of the roofline: of the ceiling or of the peak,\n"
             "whichever is nearer.");
    print_tuning_end(&h->tuning);
    if (h->table.exceeded_ceiling)
        puts("\n* The ceiling is the speed of memory. A case passes it when caches serve some of\n"
             "  its bytes, because its data is small or is used again, or narrowly by chance.");
    if (h->table.exceeded_peak)
        puts("\n* A case passes the peak when it needs fewer flops than its definition counts, as\n"
             "  through symmetry, or narrowly by chance.");
    if (has_noise)
        printf("\n~ A noisy time: the middle half of its runs spreads over more than %d%% of it.\n",
               NOISY_PERCENT);
    print_findings(h, findings);
    return flush_output();
}
