#include "description.h"

#include "harness/files/matrix_source.h"
#include "results/json.h"
#include "terminal/table.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LISTED_LENGTHS = 20 };

static void print_summary(const description *d)
{
    const ferry_matrix *a = d->matrix;
    const row_statistics *s = &d->statistics;
    short_text rows = format_count(a->rows), cols = format_count(a->cols),
               entries = format_count(a->entries), zeros = format_count(s->zeros),
               lower = format_count(s->lower_band), upper = format_count(s->upper_band),
               shortest = format_count(s->shortest), median = format_count(s->median),
               longest = format_count(s->longest), empty = format_count(s->rows_of_length[0]),
               name = matrix_name(d->source);
    print_printable(name.text);
    printf("\n  size         %s x %s, %s\n", rows.text, cols.text,
           a->is_complex ? "complex" : "real");
    printf("  entries      %s, with %s stored as zero\n", entries.text, zeros.text);
    printf("  bandwidth    %s below the diagonal, %s above\n", lower.text, upper.text);
    printf("  row length   min %s, median %s, max %s; mean %.2f, deviation %.2f\n", shortest.text,
           median.text, longest.text, s->mean, s->deviation);
    printf("  empty rows   %s\n", empty.text);
}

static void print_picture(const picture *pattern)
{
    char edge[PICTURE_WIDTH + 1] = "";
    memset(edge, '-', (size_t)pattern->width);
    printf("\n  +%s+\n", edge);
    for (int line = 0; line < pattern->height; line++)
        printf("  |%s|\n", pattern->lines[line]);
    printf("  +%s+\n", edge);
}

static void print_parts(const description *d)
{
    static const table form = {2,
                               {{"part", 10, ALIGN_RIGHT},
                                {"first row", 13, ALIGN_RIGHT},
                                {"rows", 13, ALIGN_RIGHT},
                                {"entries", 15, ALIGN_RIGHT},
                                {"mean length", 11, ALIGN_RIGHT}}};
    putchar('\n');
    print_titles(&form);
    matrix_part part;
    for (int64_t index = 0; (part = part_of(d->matrix, d->parts, index)).rows; index++) {
        short_text first = format_count(part.first_row), rows = format_count(part.rows),
                   entries = format_count(part.entries),
                   number = format_text("%lld", (long long)index),
                   mean = format_text("%.2f", mean_length(part.entries, part.rows));
        PRINT_ROW(&form, number.text, first.text, rows.text, entries.text, mean.text);
    }
}

static void print_lengths(const description *d, bool lists_all)
{
    const row_statistics *s = &d->statistics;
    int64_t distinct = 0;
    for (int64_t length = 0; length <= s->longest; length++)
        distinct += s->rows_of_length[length] > 0;
    bool groups = !lists_all && distinct > MOST_LISTED_LENGTHS;

    static const table form = {
        2, {{"row length", 25, ALIGN_RIGHT}, {"rows", 13, ALIGN_RIGHT}, {"share", 7, ALIGN_RIGHT}}};
    putchar('\n');
    print_titles(&form);
    for (int64_t least = 0, most; least <= s->longest; least = most + 1) {
        most = groups && least ? 2 * least - 1 : least;
        int64_t count = 0;
        for (int64_t length = least; length <= most && length <= s->longest; length++)
            count += s->rows_of_length[length];
        if (count == 0)
            continue;
        short_text from = format_count(least), to = format_count(most), rows = format_count(count);
        short_text range = most > least ? format_text("%s to %s", from.text, to.text) : from;
        short_text share = format_text("%.2f%%", 100 * (double)count / (double)d->matrix->rows);
        PRINT_ROW(&form, range.text, rows.text, share.text);
    }
}

void print_description(const description *d, bool lists_all_lengths)
{
    print_summary(d);
    if (d->pattern.height > 0)
        print_picture(&d->pattern);
    if (d->matrix->rows > 0) {
        print_parts(d);
        print_lengths(d, lists_all_lengths);
    }
}

/* Gives NULL once an item is lost. */
static json_t *appended(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

static json_t *parts_as_json(const description *d)
{
    json_t *list = json_array();
    matrix_part part;
    for (int64_t index = 0; (part = part_of(d->matrix, d->parts, index)).rows; index++)
        list = appended(list,
                        json_pack("{s:I, s:I, s:I, s:f}", "first_row", (json_int_t)part.first_row,
                                  "rows", (json_int_t)part.rows, "nnz", (json_int_t)part.entries,
                                  "mean_length", mean_length(part.entries, part.rows)));
    return list;
}

static json_t *lengths_as_json(const row_statistics *s)
{
    json_t *list = json_array();
    for (int64_t length = 0; length <= s->longest; length++)
        if (s->rows_of_length[length])
            list = appended(list, json_pack("{s:I, s:I}", "length", (json_int_t)length, "rows",
                                            (json_int_t)s->rows_of_length[length]));
    return json_pack("{s:I, s:I, s:I, s:f, s:f, s:o}", "min", (json_int_t)s->shortest, "median",
                     (json_int_t)s->median, "max", (json_int_t)s->longest, "mean", s->mean,
                     "deviation", s->deviation, "distribution", list);
}

json_t *description_as_json(const description *d)
{
    const ferry_matrix *a = d->matrix;
    const row_statistics *s = &d->statistics;
    json_t *lines = json_array();
    for (int line = 0; line < d->pattern.height; line++)
        lines = appended(lines, json_string(d->pattern.lines[line]));
    short_text name = matrix_name(d->source);
    return json_pack(
        "{s:o, s:o, s:I, s:I, s:I, s:b, s:I, s:I, s:{s:I, s:I}, s:o, s:o, s:o}", "name",
        describe_text(name.text), "source", describe_text(d->source), "rows", (json_int_t)a->rows,
        "cols", (json_int_t)a->cols, "nnz", (json_int_t)a->entries, "complex", a->is_complex,
        "stored_zeros", (json_int_t)s->zeros, "empty_rows", (json_int_t)s->rows_of_length[0],
        "bandwidth", "lower", (json_int_t)s->lower_band, "upper", (json_int_t)s->upper_band,
        "row_length", lengths_as_json(s), "parts", parts_as_json(d), "picture", lines);
}
