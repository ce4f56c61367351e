/* Each case on every platform, with the score of Pennycook, Sewall and Lee. */
#include "efficiency.h"
#include "sections.h"

#include <string.h>

static bool is_scored(const entry *each)
{
    return saved_is_under_roofline(each->result) && (each->efficiency > 0 || has_failed(each));
}

static const char *type_of(const entry *each)
{
    return saved_type(each->result);
}

/* Not by size, since a survey fits that to each device. */
static int by_row(const entry *a, const entry *b)
{
    int order = saved_order_names(a->result, b->result);
    if (!order)
        order = strcmp(type_of(a), type_of(b));
    return order ? order : strcmp(a->result->asked, b->result->asked);
}

static int by_platform(const entry *a, const entry *b)
{
    return ORDER_OF(a->on, b->on);
}

/* A platform's first entry stands for it: one that failed, or else the largest. */
static int by_cell(const entry *a, const entry *b)
{
    int order = by_row(a, b);
    if (!order)
        order = by_platform(a, b);
    if (!order)
        order = has_failed(b) - has_failed(a);
    return order ? order : ORDER_OF(b->result->bytes, a->result->bytes);
}

static bool spans_platforms(selection row)
{
    return row.at[0]->on != row.at[row.count - 1]->on;
}

static short_text show_speed(const entry *each)
{
    const saved_result *r = each->result;
    return is_limited_by_arithmetic(each) ? show_flop_rate(saved_rate(r, r->flops))
                                          : show_bandwidth(saved_rate(r, r->bytes));
}

static void write_cell(FILE *file, const entry *each)
{
    if (!each)
        html(file, "<td></td>");
    else if (has_failed(each))
        html(file, "<td data-n=\"0\" class=\"wrong\">failed</td>");
    else
        html(file, "<td data-n=\"%g\">%s <small>%s</small></td>", each->efficiency,
             show_share(each->efficiency).text, show_speed(each).text);
}

static void write_row(FILE *file, const collection *all, selection rest)
{
    const entry *first = rest.at[0], *shown[MOST_PLATFORMS_SHOWN] = {0};
    double platforms = 0, reciprocals = 0;
    bool has_failure = false;
    for (; rest.count; platforms++) {
        const entry *each = take_group(&rest, by_platform).at[0];
        has_failure |= has_failed(each);
        reciprocals += has_failed(each) ? 0 : 1 / each->efficiency;
        if (each->on - all->platforms < MOST_PLATFORMS_SHOWN)
            shown[each->on - all->platforms] = each;
    }
    double score = has_failure ? 0 : platforms / reciprocals;
    const char *named = saved_detail_text(first->result, "type");
    const char *type = strcmp(named, first->result->name) ? named : "";
    start_row(file);
    html(file, "<td>%s <small>%s</small></td>", name_result(first->result).text, type);
    html(file, "<td data-n=\"%g\" class=\"score\" style=\"--part:%.1f%%\">%s</td>", score,
         100 * score, has_failure ? "0%" : show_share(score).text);
    number_cell(file, platforms, show_count);
    for (size_t k = 0; k < shown_platform_count(all); k++)
        write_cell(file, shown[k]);
}

static void write_heading(FILE *file, const collection *all, efficiency_kind kind)
{
    html(file,
         "<h3>Portability</h3>\n<p class=\"introduction\">The score of Pennycook, Sewall and Lee "
         "is the harmonic mean of a case's efficiencies on the devices that ran it, and 0 if it "
         "failed on any. This is <b>%s efficiency</b>: %s</p>\n",
         kind == ARCHITECTURAL ? "architectural" : "application",
         kind == ARCHITECTURAL
             ? "the share of each device's own roofline, up to 100%. Sizes may differ between "
               "devices."
             : "the speed over that of the same job's fastest variant on the same device, so a job "
               "with one variant has 100%. Shares of the roofline need every device's ceiling.");
    start_table(file, "Efficiency and portability by case");
    text_column(file, "Case");
    number_column(file, "Score");
    number_column(file, "Devices");
    for (size_t k = 0; k < shown_platform_count(all); k++)
        number_column(file, all->platforms[k].name.text);
    start_rows(file);
}

void write_portability(FILE *file, const collection *all)
{
    efficiency_kind kind = rate_entries(all);
    bool is_open = false;
    for (selection rest = pick_entries(all, NULL, is_scored, by_cell); rest.count;) {
        selection row = take_group(&rest, by_row);
        if (!spans_platforms(row))
            continue;
        if (!is_open)
            write_heading(file, all, kind);
        is_open = true;
        write_row(file, all, row);
    }
    if (is_open)
        end_table(file);
}
