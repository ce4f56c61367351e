#include "listing.h"

#include "differences.h"
#include "results/job.h"

#include <stdio.h>
#include <string.h>

enum { WORKLOAD, CASE, DEVICE, VARIANT, NAME_COLUMNS };
enum { GAP = 2, WIDEST_NAME = 40 };

static const char *const titles[NAME_COLUMNS] = {"workload", "case", "device", "variant"};

static const char *name_in(const saved_result *r, int column)
{
    const char *names[NAME_COLUMNS] = {r->workload, r->name, r->device, r->variant};
    return names[column];
}

static int column_width(const matching *found, int column)
{
    int widest = text_width(titles[column]);
    for (size_t k = 0; k < found->pair_count; k++) {
        int width = text_width(name_in(subject_of(&found->pairs[k]), column));
        if (width > widest && width <= WIDEST_NAME)
            widest = width;
    }
    return widest;
}

/* The titles, if there is no result. */
static void print_names(const saved_result *result, const int *widths)
{
    for (int column = 0; column < NAME_COLUMNS; column++) {
        print_cell(result ? name_in(result, column) : titles[column], widths[column]);
        print_cell("", GAP);
    }
}

static void print_figures(const char *before, const char *after, const char *ratio,
                          const char *noise, const char *verdict, const char *note)
{
    printf("%10s %10s %7s %6s  ", before, after, ratio, noise);
    print_cell(verdict, *note ? text_width("unverified") + GAP : 0);
    print_cell(note, 0);
    putchar('\n');
}

static short_text time_of(const saved_result *result)
{
    if (!result || result->check == SAVED_FAILED)
        return format_text("%s", result ? "FAILED" : "-");
    return format_seconds(result->seconds.median);
}

static void add_remark(short_text *note, const char *start, const char *rest)
{
    *note = format_text("%s%s%s%s", note->text, *note->text ? "; " : "", start, rest);
}

static short_text note_on(const case_pair *pair)
{
    const saved_result *subject = subject_of(pair), *other = pair->before ? pair->before : subject;
    short_text note = {""};
    if (pair->verdict != VERDICT_SAME)
        note = saved_describe_job(subject);
    if (*subject->problem)
        add_remark(&note, subject->problem, "");
    if (strcmp(subject->variant, other->variant) != 0)
        add_remark(&note, "the variant was ", other->variant);
    if (saved_work(subject) != saved_work(other) && pair->ratio > 0)
        add_remark(&note, "the ratio is of time per byte", "");
    if (subject->check == SAVED_UNCHECKED || other->check == SAVED_UNCHECKED)
        add_remark(&note, "unverified, as its check was off", "");
    return note;
}

static void print_pair(const case_pair *pair, const int *widths)
{
    short_text before = time_of(pair->before), after = time_of(pair->after);
    short_text ratio = {"-"}, noise = {"-"}, note = note_on(pair);
    if (pair->ratio > 0) {
        ratio = format_text("%#.4g", pair->ratio);
        noise = format_text("%.1f%%", 100 * pair->noise);
    }
    print_names(subject_of(pair), widths);
    print_figures(before.text, after.text, ratio.text, noise.text, verdict_name(pair->verdict),
                  note.text);
}

static void print_difference(const difference *found, void *context)
{
    const char **heading = context;
    printf("%s  ", *heading);
    *heading = "";
    print_cell(found->device, 0);
    printf("%s%s: ", *found->device ? " " : "", found->what);
    print_cell(found->before, 0);
    fputs(" -> ", stdout);
    print_cell(found->after, 0);
    putchar('\n');
}

static void print_counts(const matching *found)
{
    size_t slower = found->counts[VERDICT_SLOWER];
    short_text count = slower ? format_count((int64_t)slower) : (short_text){"No"};
    printf("\n%s %s slower by more than %g%% and the noise", count.text,
           slower > 1 ? "cases are" : "case is", 100 * found->threshold);
    const char *gap = "; ";
    for (verdict_kind kind = VERDICT_SAME; kind < VERDICT_SLOWER; kind++) {
        if (found->counts[kind]) {
            count = format_count((int64_t)found->counts[kind]);
            printf("%s%s %s", gap, count.text, verdict_name(kind));
            gap = ", ";
        }
    }
    puts(".");
}

ferry_status print_comparison_table(const matching *found)
{
    int widths[NAME_COLUMNS];
    for (int column = 0; column < NAME_COLUMNS; column++)
        widths[column] = column_width(found, column);
    print_names(NULL, widths);
    print_figures("old", "new", "new/old", "noise", "verdict", "note");
    for (size_t k = 0; k < found->pair_count; k++) {
        if (k && found->pairs[k].verdict != found->pairs[k - 1].verdict)
            putchar('\n');
        print_pair(&found->pairs[k], widths);
    }
    const char *heading = "\nThe machines differ:\n";
    visit_differences(found->before, found->after, print_difference, &heading);
    print_counts(found);
    return flush_output();
}
