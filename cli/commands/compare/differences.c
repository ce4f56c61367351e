#include "differences.h"

#include <string.h>

static const double rate_tolerance = 1.1;

typedef struct {
    difference_visitor *visit;
    void *context;
    const char *device;
} visit_state;

static void note_text(const visit_state *state, const char *what, const char *before,
                      const char *after)
{
    if (*before && *after && strcmp(before, after) != 0)
        state->visit(&(difference){state->device, what, before, after}, state->context);
}

static void note_number(const visit_state *state, const char *what, double before, double after,
                        short_text (*format)(double), double tolerance)
{
    if (before <= 0 || after <= 0 || fmax(before / after, after / before) <= tolerance)
        return;
    short_text before_text = format(before), after_text = format(after);
    note_text(state, what, before_text.text, after_text.text);
}

static short_text format_whole(double count)
{
    return format_count((int64_t)count);
}

static void note_device(const visit_state *state, const saved_device *a, const saved_device *b)
{
    note_text(state, "model", a->model, b->model);
    note_text(state, "driver", a->driver, b->driver);
    note_text(state, "card's driver", a->card.driver, b->card.driver);
    note_text(state, "UUID", a->uuid, b->uuid);
    note_number(state, "power limit in watts", a->card.power_limit_watts, b->card.power_limit_watts,
                format_whole, 1);
    static const char *const modes[] = {"", "off", "on"};
    note_text(state, "ECC", modes[a->card.ecc], modes[b->card.ecc]);
    note_text(state, "target", a->target, b->target);
    note_number(state, "compute units", a->compute_units, b->compute_units, format_whole, 1);
    note_number(state, "memory", a->memory_bytes, b->memory_bytes, format_bytes, 1);
    note_number(state, "cache", a->cache_bytes, b->cache_bytes, format_bytes, 1);
    note_number(state, "ceiling", a->ceiling.best, b->ceiling.best, format_bandwidth,
                rate_tolerance);
    note_number(state, "f32 peak", a->peak.f32, b->peak.f32, format_flop_rate, rate_tolerance);
    note_number(state, "f64 peak", a->peak.f64, b->peak.f64, format_flop_rate, rate_tolerance);
}

static void note_devices(visit_state *state, const saved_document *a, const saved_document *b)
{
    for (const saved_device *each = a->devices; each < a->devices + a->device_count; each++) {
        const saved_device *later = saved_device_named(b, each->name);
        state->device = each->name;
        if (later)
            note_device(state, each, later);
        else
            note_text(state, "device", "present", "absent");
    }
    for (const saved_device *each = b->devices; each < b->devices + b->device_count; each++) {
        state->device = each->name;
        if (!saved_device_named(a, each->name))
            note_text(state, "device", "absent", "present");
    }
}

/* Every document that has a version names its tuning file, unless tuning was off. */
static const char *tuning_of(const saved_document *document)
{
    return *document->tuning_file || !*document->version ? document->tuning_file : "off";
}

void visit_differences(const saved_document *before, const saved_document *after,
                       difference_visitor *visit, void *context)
{
    visit_state state = {visit, context, ""};
    note_text(&state, "host", before->host, after->host);
    note_text(&state, "system", before->system, after->system);
    note_text(&state, "version", before->version, after->version);
    note_text(&state, "compiler", before->compiler, after->compiler);
    note_text(&state, "tuning file", tuning_of(before), tuning_of(after));
    note_text(&state, "thread binding", before->threads.binding, after->threads.binding);
    note_text(&state, "processors", before->threads.processors, after->threads.processors);
    note_number(&state, "cores", before->cores, after->cores, format_whole, 1);
    note_number(&state, "NUMA nodes", before->numa_nodes, after->numa_nodes, format_whole, 1);
    note_devices(&state, before, after);
}
