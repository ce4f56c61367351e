#include "ceiling.h"

enum { CEILING_RUNS = 5 };

ferry_index ceiling_array_length(const harness *h, const target *on)
{
    ferry_index n = (ferry_index)(on->beyond_cache_bytes / sizeof(double));
    while (n > 1 && !fits_easily(&h->host, on, stream_memory_need(n)))
        n /= 2;
    return n;
}

void raise_ceiling(target *on, const stream_arrays *arrays, double bandwidth)
{
    on->ceiling.attempted = true;
    on->ceiling.array_bytes = (size_t)arrays->n * sizeof(double);
    on->ceiling.best = fmax(on->ceiling.best, bandwidth);
    if (arrays->running == STREAM_SUM)
        on->ceiling.read = bandwidth;
    if (arrays->running == STREAM_FILL)
        on->ceiling.write = bandwidth;
}

void measure_ceiling(harness *h, target *on)
{
    static const stream_case sample[] = {STREAM_TRIAD, STREAM_DOT, STREAM_SUM, STREAM_FILL};
    if (on->ceiling.attempted || !h->wants_ceilings)
        return;
    on->ceiling.attempted = true;

    short_text subject = format_text("ceiling of %s", on->device->name);
    show_progress("%s", subject.text);
    stream_arrays arrays;
    ferry_status status = stream_make_arrays(on->queue, ceiling_array_length(h, on), &arrays);
    note_failure(h, subject.text, status);
    for (size_t k = 0; k < sizeof sample / sizeof *sample && status == FERRY_OK; k++) {
        trial what = stream_trial(&arrays, sample[k]);
        what.workload = "ceiling";
        what.runs = CEILING_RUNS;
        measurement result = measure_trial(h, on, &what);
        raise_ceiling(on, &arrays, bandwidth_of(&what, &result));
    }
    stream_free_arrays(&arrays);
}
