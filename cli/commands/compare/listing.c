#include "listing.h"

#include "differences.h"
#include "results/job.h"
#include "terminal/table.h"

#include <stdio.h>
#include <string.h>

enum { NAME_COLUMNS = 4, WIDEST_NAME = 40 };

static table table_of(const matching *found)
{
    table form = {.columns = {{.title = "workload"},
                              {.title = "case"},
                              {.title = "device"},
                              {.title = "variant"},
                              {"old", 10, ALIGN_RIGHT},
                              {"new", 9, ALIGN_RIGHT},
                              {"new/old", 0, ALIGN_RIGHT},
                              {"noise", 5, ALIGN_RIGHT},
                              {"verdict", text_width("unverified"), ALIGN_LEFT},
                              {.title = "note"}}};
    for (size_t k = 0; k < found->pair_count; k++) {
        const saved_result *r = subject_of(&found->pairs[k]);
        const char *names[NAME_COLUMNS] = {r->workload, r->name, r->device, r->variant};
        for (int column = 0; column < NAME_COLUMNS; column++)
            if (text_width(names[column]) <= WIDEST_NAME)
                fit_column(&form.columns[column], names[column]);
    }
    return form;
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

static short_text note_on(const matching *found, const case_pair *pair)
{
    const saved_result *subject = subject_of(pair), *other = pair->before ? pair->before : subject;
    short_text note = {""};
    if (pair->verdict != VERDICT_SAME)
        note = saved_describe_job(subject);
    if (*subject->problem)
        add_remark(&note, subject->problem, "");
    if (strcmp(subject->variant, other->variant) != 0)
        add_remark(&note, "the variant was ", other->variant);
    if (is_resized(pair))
        add_remark(&note, "sized for ", resizing_of(found, pair).text);
    else if (saved_work(subject) != saved_work(other) && pair->ratio > 0)
        add_remark(&note, "the ratio is of time per byte", "");
    if (subject->check == SAVED_UNCHECKED || other->check == SAVED_UNCHECKED)
        add_remark(&note, "unverified, as its check was off", "");
    return note;
}

static void print_pair(const matching *found, const case_pair *pair, const table *form)
{
    short_text before = time_of(pair->before), after = time_of(pair->after);
    short_text ratio = {"-"}, noise = {"-"}, note = note_on(found, pair);
    if (pair->ratio > 0) {
        ratio = format_text("%#.4g", pair->ratio);
        noise = format_text("%.1f%%", 100 * pair->noise);
    }
    const saved_result *r = subject_of(pair);
    PRINT_ROW(form, r->workload, r->name, r->device, r->variant, before.text, after.text,
              ratio.text, noise.text, verdict_name(pair->verdict), note.text);
}

static void print_difference(const difference *found, void *context)
{
    const char **heading = context;
    printf("%s  ", *heading);
    *heading = "";
    print_printable(found->device);
    printf("%s%s: ", *found->device ? " " : "", found->what);
    print_printable(found->before);
    fputs(" -> ", stdout);
    print_printable(found->after);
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
    table form = table_of(found);
    print_titles(&form);
    for (size_t k = 0; k < found->pair_count; k++) {
        if (k && found->pairs[k].verdict != found->pairs[k - 1].verdict)
            putchar('\n');
        print_pair(found, &found->pairs[k], &form);
    }
    const char *heading = "\nThe machines differ:\n";
    visit_differences(found->before, found->after, print_difference, &heading);
    print_counts(found);
    return flush_output();
}
