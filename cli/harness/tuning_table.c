#include "tuning_table.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

row_cells tuning_cells(const measurement *result)
{
    const ferry_search_result *found = &result->tuning.search;
    if (!result->verified)
        return (row_cells){{{"-"}, {"-"}, {"-"}}, {""}};
    if (!found->tunables)
        return (row_cells){{format_seconds(result->median), {"-"}, {"-"}}, {"nothing to tune"}};
    short_text note = format_text("%s%d candidate%s", found->is_exhaustive ? "all " : "",
                                  found->candidates, found->candidates == 1 ? "" : "s");
    if (found->discarded)
        note = format_text("%s, %d discarded", note.text, found->discarded);
    if (!found->is_exhaustive)
        note = format_text("%s; more need a larger --budget", note.text);
    double gain = found->tuned_seconds > 0 ? found->untuned_seconds / found->tuned_seconds : 1;
    return (row_cells){{format_seconds(found->untuned_seconds),
                        format_seconds(found->tuned_seconds), format_text("%.2fx", gain)},
                       note};
}

static bool share_a_line(const ferry_choice *a, const ferry_choice *b)
{
    return a->size_class == b->size_class && !strcmp(a->kernel, b->kernel);
}

static void print_choices(const ferry_choice *choices, int count, int indent)
{
    for (const ferry_choice *each = choices; each < choices + count; each++) {
        if (each == choices || !share_a_line(each - 1, each))
            printf("%*s%s, size %" PRId64 ":", indent, "", each->kernel, each->size_class);
        printf(" %s=%d", each->tunable, each->value);
        if (each->is_tuned)
            printf(" (untuned %d)", each->untuned);
        if (each + 1 == choices + count || !share_a_line(each, each + 1))
            putchar('\n');
    }
}

static const char *text_in(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static bool has_namesake(const json_t *values, const json_t *value)
{
    for (size_t k = 0; k < json_array_size(values); k++) {
        const json_t *other = json_array_get(values, k);
        if (other != value && !strcmp(text_in(other, "tunable"), text_in(value, "tunable")))
            return true;
    }
    return false;
}

static void print_candidate(const json_t *candidate, int indent)
{
    const json_t *values = json_object_get(candidate, "values");
    const char *error = text_in(candidate, "error");
    short_text time = format_seconds(json_real_value(json_object_get(candidate, "seconds")));
    printf("%*s%9s ", indent, "", error ? "discarded" : time.text);
    bool is_changed = false;
    for (size_t k = 0; k < json_array_size(values); k++) {
        const json_t *each = json_array_get(values, k);
        if (!json_is_true(json_object_get(each, "tuned")))
            continue;
        is_changed = true;
        printf(" %s=%lld", text_in(each, "tunable"),
               json_integer_value(json_object_get(each, "value")));
        if (has_namesake(values, each))
            printf(" (%s, size %lld)", text_in(each, "kernel"),
                   json_integer_value(json_object_get(each, "size")));
    }
    printf("%s%s", is_changed ? "" : " the defaults", error ? ": " : "");
    print_printable(error ? error : "");
    putchar('\n');
}

void print_tuning_details(const trial_tuning *tuning, int indent)
{
    print_choices(tuning->choices, tuning->choice_count, indent);
    for (size_t k = 0; k < json_array_size(tuning->candidates); k++)
        print_candidate(json_array_get(tuning->candidates, k), indent);
}

void print_tuning_end(const tuning_plan *plan)
{
    if (plan->has_stored) {
        fputs("\nThe best values are in ", stdout);
        print_printable(plan->path);
        putchar('\n');
    } else if (plan->has_searched) {
        printf("\nNothing was stored: %s.\n", plan->reason_unstored);
    }
}
