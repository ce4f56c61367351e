#include "ceilings_table.h"

#include "terminal/table.h"

#include <stdio.h>

static void print_heading(const target *on, int indent)
{
    print_cell(on->device->name, indent);
    print_printable(on->device->model);
    if (on->memory.rates.best > 0)
        printf(": ceiling %.1f GB/s on an array of %s", on->memory.rates.best / 1e9,
               format_bytes((double)on->memory.footprint).text);
    for (int k = 0, shown = 0; k < 2; k++) {
        const peak *found = &on->peaks[k];
        if (best_of_peak(found) > 0)
            printf("%s %s in %s", shown++ ? "," : "; peak",
                   format_flop_rate(best_of_peak(found)).text, k ? "f64" : "f32");
        if (has_tensor_cores(found))
            printf(" on tensor cores and %s without", format_flop_rate(found->plain).text);
    }
    putchar('\n');
}

static void print_card(const target *on, int indent)
{
    const card_state *card = on->card;
    if (!card || card->highest.clock_hz <= 0)
        return;
    static const char *const ecc[] = {"", ", ECC off", ", ECC on"};
    short_text throttles = name_throttles(card->highest.throttles);
    printf("%*sup to %.0f of %.0f MHz, %.0f of %.0f W and %.0f C%s, %s%s\n", indent, "",
           card->highest.clock_hz / 1e6, card->most_clock_hz / 1e6, card->highest.watts,
           card->power_limit_watts, card->highest.celsius, ecc[card->ecc],
           *throttles.text ? "throttled by " : "never throttled", throttles.text);
}

typedef struct {
    const char *names[2]; /* the second is NULL in a line of one figure */
    short_text (*format)(double value);
} line_form;

static const line_form accesses = {{"read", "write"}, format_bandwidth};
static const line_form launches = {{"back to back", "with a wait"}, format_seconds};
static const line_form replays = {{"in a graph", NULL}, format_seconds};
static const line_form directions = {{"to the device", "from it"}, format_bandwidth};
static const line_form both_ways = {{"at once", NULL}, format_bandwidth};
static const line_form loads = {{"a load", NULL}, format_seconds};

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

static void print_level(block *in, const char *label, access_rates rates)
{
    print_line(in, label, &accesses, (reading){.value = rates.read},
               (reading){.value = rates.write});
}

static void print_latency(block *in, const char *level, reading seconds)
{
    print_line(in, format_text("%s latency", level).text, &loads, seconds, (reading){0});
}

void print_ceilings(const target *on, int indent, bool *has_noise)
{
    print_heading(on, indent);
    print_card(on, indent);
    block lines = {.indent = indent};
    for (int k = 0; k < on->levels.count; k++) {
        const memory_level *cache = &on->levels.caches[k];
        short_text size = format_bytes((double)cache->bytes);
        short_text label = format_text("%s, %s", cache->name, size.text);
        print_level(&lines, label.text, cache->rates);
    }
    /* Other commands' headings say enough about the memory. */
    if (lines.lines || on->launch.queued_seconds.value > 0)
        print_level(&lines, "memory", on->memory.rates);
    for (int k = 0; k < on->levels.count; k++)
        print_latency(&lines, on->levels.caches[k].name, on->levels.caches[k].latency_seconds);
    print_latency(&lines, "memory", on->latency_seconds);
    print_line(&lines, "launch", &launches, on->launch.queued_seconds,
               on->launch.round_trip_seconds);
    print_line(&lines, "replayed launch", &replays, on->launch.graph_seconds, (reading){0});
    print_line(&lines, "pageable copies", &directions, on->copies[COPY_TO_DEVICE],
               on->copies[COPY_FROM_DEVICE]);
    print_line(&lines, "pinned copies", &directions, on->copies[COPY_PINNED_TO_DEVICE],
               on->copies[COPY_PINNED_FROM_DEVICE]);
    print_line(&lines, "both ways", &both_ways, on->copies[COPY_BOTH_WAYS], (reading){0});
    *has_noise |= lines.has_noise;
}
