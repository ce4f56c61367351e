/* The sections that are tables. */
#include "efficiency.h"
#include "sections.h"

#include <stddef.h>

typedef struct {
    const char *title;
    size_t offset;
    number_style *show;
} device_column;

static const device_column device_columns[] = {
    {"Units", offsetof(saved_device, compute_units), show_count},
    {"Memory", offsetof(saved_device, memory_bytes), show_size},
    {"Ceiling", offsetof(saved_device, ceiling.best), show_bandwidth},
    {"Latency", offsetof(saved_device, latency_seconds), show_time},
    {"Peak, f64", offsetof(saved_device, peak.f64), show_flop_rate},
    {"Without tensor cores", offsetof(saved_device, peak.f64_without_tensor_cores), show_flop_rate},
    {"Peak, f32", offsetof(saved_device, peak.f32), show_flop_rate},
    {"Launch", offsetof(saved_device, launch.queued), show_time},
    {"With a wait", offsetof(saved_device, launch.round_trip), show_time},
    {"In a graph", offsetof(saved_device, launch.graph), show_time},
    {"From host", offsetof(saved_device, copies.to_device), show_bandwidth},
};
enum { DEVICE_COLUMNS = sizeof device_columns / sizeof *device_columns };

static double figure_in(const platform *on, int column)
{
    return *(const double *)((const char *)&on->device + device_columns[column].offset);
}

static bool has_several_platforms(const collection *all)
{
    return all->platform_count > 1;
}

static void write_side_by_side(FILE *file, const collection *all)
{
    const platform *end = all->platforms + all->platform_count;
    bool is_known[DEVICE_COLUMNS] = {0};
    start_table(file, "Devices and their ceilings");
    text_column(file, "Device");
    for (int k = 0; k < DEVICE_COLUMNS; k++) {
        for (const platform *on = all->platforms; on < end; on++)
            is_known[k] |= figure_in(on, k) > 0;
        if (is_known[k])
            number_column(file, device_columns[k].title);
    }
    number_column(file, "Failed");
    start_rows(file);
    for (const platform *on = all->platforms; on < end; on++) {
        start_row(file);
        html(file, "<td>%s <small>%s</small></td>", on->name.text, on->device.model);
        for (int k = 0; k < DEVICE_COLUMNS; k++)
            if (is_known[k])
                number_cell(file, figure_in(on, k), device_columns[k].show);
        size_t failed = on->counts[SAVED_FAILED];
        html(file, "<td data-n=\"%zu\" class=\"%s\">%zu</td>", failed, failed ? "wrong" : "",
             failed);
    }
    end_table(file);
    write_portability(file, all);
}

const section side_by_side_section = {
    .id = "side-by-side",
    .title = "Side by side",
    .has_data = has_several_platforms,
    .write = write_side_by_side,
};

static void write_case_columns(FILE *file)
{
    text_column(file, "Workload");
    text_column(file, "Case");
    text_column(file, "Device");
}

static void start_case_row(FILE *file, const entry *each)
{
    start_row(file);
    text_cell(file, each->result->workload);
    text_cell(file, each->result->name);
    text_cell(file, each->on->name.text);
}

static void write_speed_columns(FILE *file)
{
    number_column(file, "Time");
    number_column(file, "GB/s");
    number_column(file, "GFLOP/s");
}

static void write_speed_cells(FILE *file, const saved_result *r)
{
    number_cell(file, r->seconds.median, show_time);
    number_cell(file, saved_bandwidth(r), show_giga);
    number_cell(file, saved_rate(r, r->flops), show_giga);
}

static void write_check_cell(FILE *file, const saved_result *r)
{
    if (r->check == SAVED_VERIFIED && !r->is_noisy)
        text_cell(file, saved_check_name(r->check));
    else
        html(file, "<td class=\"%s\">%s%s</td>", r->check == SAVED_FAILED ? "wrong" : "doubtful",
             saved_check_name(r->check), r->is_noisy ? ", noisy" : "");
}

static bool has_ranks(const entry *each)
{
    return saved_spans_ranks(each->result);
}

static bool has_any_ranks(const collection *all)
{
    return pick_entries(all, NULL, has_ranks, NULL).count;
}

static void write_ranks(FILE *file, const collection *all)
{
    start_table(file, "Runs on many ranks");
    write_case_columns(file);
    number_column(file, "Ranks");
    write_speed_columns(file);
    number_column(file, "Fastest rank");
    number_column(file, "Slowest rank");
    text_column(file, "Which");
    text_column(file, "Check");
    start_rows(file);
    selection picked = pick_entries(all, NULL, has_ranks, NULL);
    for (size_t k = 0; k < picked.count; k++) {
        const saved_result *r = picked.at[k]->result;
        start_case_row(file, picked.at[k]);
        number_cell(file, r->ranks.count, show_count);
        write_speed_cells(file, r);
        number_cell(file, r->ranks.fastest_seconds, show_time);
        number_cell(file, r->ranks.slowest_seconds, show_time);
        short_text which = format_text("rank %.0f%s%s", r->ranks.slowest_rank,
                                       *r->ranks.slowest_host ? " on " : "", r->ranks.slowest_host);
        text_cell(file, r->ranks.slowest_seconds > 0 ? which.text : "");
        write_check_cell(file, r);
    }
    end_table(file);
}

const section ranks_section = {
    .id = "ranks",
    .title = "Many ranks",
    .introduction = "Speeds are totals over the ranks, so they are on no device's charts. A host "
                    "that is slowest in many rows deserves a look.",
    .has_data = has_any_ranks,
    .write = write_ranks,
};

static bool has_entries(const collection *all)
{
    return all->entry_count;
}

static double spread_of_runs(const saved_result *r)
{
    return saved_rate(r, r->seconds.upper_quartile > 0
                             ? r->seconds.upper_quartile - r->seconds.lower_quartile
                             : r->seconds.max - r->seconds.min);
}

static void write_results(FILE *file, const collection *all)
{
    start_table(file, "Every result");
    write_case_columns(file);
    text_column(file, "Variant");
    write_speed_columns(file);
    number_column(file, "Share");
    text_column(file, "Of");
    number_column(file, "Spread");
    number_column(file, "Runs");
    text_column(file, "Check");
    text_column(file, "Note");
    start_rows(file);
    for (const entry *each = all->entries; each < all->entries + all->entry_count; each++) {
        const saved_result *r = each->result;
        start_case_row(file, each);
        text_cell(file, r->variant);
        write_speed_cells(file, r);
        number_cell(file, roofline_share(each), show_share);
        case_limits of = limits_of(each);
        text_cell(file, saved_has_speed(r) ? name_of_limit(&of) : "");
        number_cell(file, spread_of_runs(r), show_share);
        number_cell(file, r->runs, show_count);
        write_check_cell(file, r);
        text_cell(file, *r->problem ? r->problem : *r->note ? r->note : saved_describe_job(r).text);
    }
    end_table(file);
}

const section results_section = {
    .id = "results",
    .title = "All results",
    .introduction = "GB/s counts a case's conventional bytes. Its share counts the bytes that it "
                    "must move, against the level that holds its data; or its flops, against the "
                    "peak. Spread is the width of the middle half of the runs over their "
                    "median, or of all runs where a file has no quartiles.",
    .has_data = has_entries,
    .write = write_results,
};
