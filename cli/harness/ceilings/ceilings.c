#include "ceilings.h"

#include "caches.h"
#include "sweep.h"

enum { RUNS_OF_A_WAY = 3, MOST_TRIES = 8 };

/* Of the smallest sweep: with less, short slices would not fill a GPU. */
enum { SHORT_SLICE_MULTIPLE = 16 };

void raise_bandwidths(access_rates *known, access_rates more)
{
    known->read = fmax(known->read, more.read);
    known->write = fmax(known->write, more.write);
    known->best = fmax(known->best, fmax(more.best, fmax(more.read, more.write)));
}

/* No cache can flatter one run more than another, so the fastest was the least disturbed. */
static void count_fastest_run(access_rates *known, const trial *what, const measurement *result,
                              bool reads, bool writes)
{
    double rate = result->verified && result->min > 0 ? (double)what->bytes / result->min : 0;
    raise_bandwidths(known, (access_rates){rate, writes ? 0 : rate, reads ? 0 : rate});
}

/* A GPU's lanes make its streams, and a CPU's first cache does not move whole lines. */
static bool is_worth_trying(sweep_way way, bool moves_lines)
{
    return moves_lines || way == SWEEP_READ || way == SWEEP_WRITE || way == SWEEP_STREAM ||
           way == SWEEP_ADD;
}

static void try_ways(harness *h, const target *on, ceiling_record *found, sweep_layout layout,
                     bool moves_lines)
{
    swept_array array = plan_sweep(on, found->footprint, found->threads, layout);
    short_text size = format_bytes((double)found->footprint);
    for (sweep_way way = 0; way < SWEEP_WAYS; way++) {
        if (!is_worth_trying(way, moves_lines))
            continue;
        trial what = {.workload = "ceiling",
                      .variant = {"sweep"},
                      .name = size.text,
                      .runs = RUNS_OF_A_WAY,
                      .is_warm = way != SWEEP_READ};
        measurement result = measure_sweep(h, on, &array, way, &what);
        record_if_failed(h, on, &what, &result);
        if (!result.verified)
            break;
        count_fastest_run(&found->rates, &what, &result, way < SWEEP_WRITE || way >= SWEEP_DAB,
                          way >= SWEEP_WRITE);
    }
    free_sweep(&array);
}

static void measure(harness *h, const target *on, ceiling_record *found)
{
    found->tries++;
    if (on->device->device_class == FERRY_CPU) {
        cache_hierarchy caches = list_caches(&h->host, on, found->threads);
        bool is_beyond_first = cache_holding(&caches, found->footprint) != caches.caches;
        try_ways(h, on, found, is_beyond_first ? STAGGERED_SLICES : EVEN_SLICES, is_beyond_first);
        return;
    }
    try_ways(h, on, found, EVEN_SLICES, false);
    if (!is_check_device(on->device) && found->footprint > on->cache_bytes &&
        found->rates.best > 0 &&
        found->footprint >= SHORT_SLICE_MULTIPLE * smallest_sweep(on, found->threads))
        try_ways(h, on, found, SHORT_SLICES, false);
}

void measure_ceiling(harness *h, target *on)
{
    if (on->memory.tries || !h->wants_ceilings)
        return;
    double bytes = (double)on->beyond_cache_bytes;
    while (bytes > 1 && !fits_easily(&h->host, on, (memory_need){bytes, bytes, 0}))
        bytes /= 2;
    on->memory = (ceiling_record){.footprint = (size_t)bytes, .threads = on->units};
    measure(h, on, &on->memory);
}

/* Footprints near the memory's are the memory's, as are all where no cache is known. */
static ceiling_record *ceiling_for(harness *h, target *on, size_t footprint, int threads)
{
    if (4 * footprint >= 3 * on->beyond_cache_bytes || !on->cache_bytes) {
        measure_ceiling(h, on);
        return &on->memory;
    }
    for (ceiling_record *each = on->nearer; each < on->nearer + on->nearer_count; each++)
        if (each->footprint == footprint && each->threads == threads)
            return each;
    /* When the list is full, its last place serves all the rest in turn. */
    on->nearer_count += on->nearer_count < MOST_NEARER_CEILINGS;
    ceiling_record *fresh = &on->nearer[on->nearer_count - 1];
    *fresh = (ceiling_record){.footprint = footprint, .threads = threads};
    measure(h, on, fresh);
    return fresh;
}

access_rates ceiling_at(harness *h, target *on, size_t footprint, int threads)
{
    access_rates rates = ceiling_for(h, on, footprint, threads)->rates;
    if (rates.best <= 0)
        return rates;
    for (const ceiling_record *each = on->nearer; each < on->nearer + on->nearer_count; each++)
        if (each->footprint > footprint && each->threads == threads)
            raise_bandwidths(&rates, each->rates);
    if (threads == on->units)
        raise_bandwidths(&rates, on->memory.rates);
    return rates;
}

bool measure_ceiling_again(harness *h, target *on, size_t footprint, int threads)
{
    ceiling_record *found = ceiling_for(h, on, footprint, threads);
    if (found->tries >= MOST_TRIES)
        return false;
    measure(h, on, found);
    return true;
}

void raise_ceiling(target *on, const trial *what, const measurement *result)
{
    count_fastest_run(&on->memory.rates, what, result, what->traffic.read > 0,
                      what->traffic.written > 0);
}
