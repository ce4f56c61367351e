#include "ceilings_table.h"

#include "terminal/table.h"

#include <stdio.h>

static void print_heading(const target *on, int indent)
{
    print_cell(on->device->name, indent);
    print_printable(on->device->model);
    short_text array = format_bytes((double)on->ceiling.array_bytes);
    if (on->ceiling.best > 0)
        printf(": ceiling %.1f GB/s, the best stream case on arrays of %s", on->ceiling.best / 1e9,
               array.text);
    for (int k = 0, shown = 0; k < 2; k++)
        if (on->peaks[k].flops_per_second > 0)
            printf("%s %s in %s", shown++ ? "," : "; peak",
                   format_flop_rate(on->peaks[k].flops_per_second).text, k ? "f64" : "f32");
    putchar('\n');
}

typedef struct {
    const char *names[2]; /* the second is NULL in a line of one figure */
    short_text (*format)(double value);
} line_form;

static const line_form accesses = {{"read", "write"}, format_bandwidth};
static const line_form launches = {{"back to back", "with a wait"}, format_seconds};
static const line_form replays = {{"in a graph", NULL}, format_seconds};
static const line_form directions = {{"to the device", "from it"}, format_bandwidth};

typedef struct {
    int indent, lines;
    bool has_noise;
} block;

static short_text format_reading(const line_form *form, reading figure)
{
    return format_text("%s%c", figure.value > 0 ? form->format(figure.value).text : "-",
                       figure.is_noisy ? '~' : ' ');
}

static void print_line(block *in, const char *label, const line_form *form, reading first,
                       reading second)
{
    if (first.value <= 0 && second.value <= 0)
        return;
    const table lines = {in->indent,
                         {{"", 15, ALIGN_LEFT},
                          {"", 12, ALIGN_RIGHT},
                          {"", 13, ALIGN_LEFT},
                          {"", 12, ALIGN_RIGHT},
                          {.title = ""}}};
    PRINT_ROW(&lines, label, format_reading(form, first).text, form->names[0],
              form->names[1] ? format_reading(form, second).text : "",
              form->names[1] ? form->names[1] : "");
    in->has_noise |= first.is_noisy || second.is_noisy;
    in->lines++;
}

void print_ceilings(const target *on, int indent, bool *has_noise)
{
    print_heading(on, indent);
    block lines = {.indent = indent};
    for (int k = 0; k < on->levels.count; k++) {
        const memory_level *cache = &on->levels.caches[k];
        short_text size = format_bytes((double)cache->bytes);
        short_text label = format_text("%s, %s", cache->name, size.text);
        print_line(&lines, label.text, &accesses, cache->read, cache->write);
    }
    /* Other commands' headings say enough about the memory. */
    if (lines.lines || on->launch.queued_seconds.value > 0)
        print_line(&lines, "memory", &accesses, (reading){.value = on->ceiling.read},
                   (reading){.value = on->ceiling.write});
    print_line(&lines, "launch", &launches, on->launch.queued_seconds,
               on->launch.round_trip_seconds);
    print_line(&lines, "replayed launch", &replays, on->launch.graph_seconds, (reading){0});
    print_line(&lines, "pageable copies", &directions, on->copies[COPY_TO_DEVICE],
               on->copies[COPY_FROM_DEVICE]);
    print_line(&lines, "pinned copies", &directions, on->copies[COPY_PINNED_TO_DEVICE],
               on->copies[COPY_PINNED_FROM_DEVICE]);
    *has_noise |= lines.has_noise;
}
