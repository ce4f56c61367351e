/* The radix sort for CPUs. In rounds, all threads put the keys into buckets by their leading bits.
 * A sample tells how many rounds it takes until no bucket is large: one, unless the keys cluster.
 * Then each thread sorts spans of whole buckets within its cache.
 *
 * Included for each key type K, with TYPED(name) adding its suffix. */
#include "span_sort.h"

FERRY_KERNEL(TYPED(ferry_survey_keys), SURVEY_PARAMETERS(K))
{
    FERRY_REDUCE(k, FERRY_BIT_OR(uint64_t, varying), FERRY_BIT_OR(uint64_t, descents)) {
        const K rank = TYPED(rank)(keys[k], order), next = TYPED(rank)(keys[k + 1], order);
        varying |= rank ^ next;
        descents |= next < rank;
    }
}

/* Where the bits start that so many rounds put in order. */
FERRY_FUNCTION int shift_after(span_sort job, span_findings found, int rounds)
{
    return (int)greater(found.top - rounds * job.bucket_bits, found.bottom);
}

FERRY_FUNCTION span_findings choose_rounds(span_sort job, span_findings found,
                                           FERRY_GLOBAL const K *keys, records room)
{
    found.top = width_of(found.varying);
    found.bottom = width_of(found.varying & -found.varying) - 1;
    found.rounds = 0;
    if (!found.descents)
        return found;
    for (uint64_t k = 0, stride = (uint64_t)job.count / SAMPLES; k < SAMPLES; k++)
        room.keys[k] = keys[k * stride + (k * UINT64_C(0x9E3779B97F4A7C15) >> 32) % stride];
    const records other = {room.keys + SAMPLES, NULL};
    job.value_bytes = 0;
    sort_span(job, room, other, true, 0, SAMPLES);
    /* So many samples in a bucket are no accident, and stand for several spans. */
    const int crowd = (int)greater(8 + (3 * SAMPLES >> job.bucket_bits), 4 * SAMPLES / job.spans);
    for (bool is_crowded = true; is_crowded;) {
        const partial_order by = {0, shift_after(job, found, ++found.rounds), 0};
        is_crowded = false;
        for (int k = crowd; k < SAMPLES && by.shift > found.bottom; k++)
            is_crowded |= leading_bits(room.keys[k], job.order, by) ==
                          leading_bits(room.keys[k - crowd], job.order, by);
    }
    return found;
}

typedef FERRY_VECTOR(uint32_t, FERRY_VECTOR_BYTES / 4) stream_words;

FERRY_FORCE_INLINE void stream_line(FERRY_GLOBAL void *to, FERRY_GLOBAL const void *line,
                                    int element_bytes)
{
    for (int k = 0; k < LINE * element_bytes / 4; k += FERRY_VECTOR_BYTES / 4)
        FERRY_STORE_STREAMING(stream_words, (FERRY_GLOBAL uint32_t *)to + k,
                              FERRY_LOAD(stream_words, (FERRY_GLOBAL const uint32_t *)line + k));
}

/* Writes what a bucket's line holds, which ends at `end`. The share's part starts at `start`. */
FERRY_FORCE_INLINE void write_line(span_sort job, records to, records lines, ferry_index bucket,
                                   ferry_index start, ferry_index end)
{
    const ferry_index first = (end - 1) & -LINE, words = job.value_bytes / 4;
    if (job.streams && first >= start && end % LINE == 0) {
        stream_line(to.keys + first, lines.keys + bucket * LINE, sizeof(K));
        if (words)
            stream_line(to.values + first * words, lines.values + bucket * LINE * words,
                        job.value_bytes);
        return;
    }
    for (ferry_index k = greater(first, start); k < end; k++)
        move_record(to, k, lines, bucket * LINE + k % LINE, job.value_bytes);
}

/* Stores to thousands of places would miss the cache and the TLB, so each bucket collects a line.
 */
FERRY_FUNCTION void fill_buckets(span_sort job, ferry_index share, records to, records from,
                                 records lines, FERRY_GLOBAL const ferry_index *counts,
                                 partial_order by)
{
    const ferry_index buckets = INT64_C(1) << job.bucket_bits;
    ferry_index starts[MOST_BUCKETS], places[MOST_BUCKETS], next = 0;
    for (ferry_index bucket = 0; bucket < buckets; bucket++) {
        for (ferry_index other = 0; other < job.shares; other++) {
            if (other == share)
                starts[bucket] = places[bucket] = next;
            next += counts[other * buckets + bucket];
        }
    }
    for (ferry_index k = job.count * share / job.shares; k < by.end; k++) {
        const ferry_index bucket =
            (ferry_index)leading_bits(from.keys[k], job.order, by) & (buckets - 1);
        const ferry_index place = places[bucket]++, slot = bucket * LINE + (place & (LINE - 1));
        lines.keys[slot] = from.keys[k];
        if (job.value_bytes)
            ferry_set_word_(lines.values, job.value_bytes, slot,
                            value_at(from, job.value_bytes, k));
        if ((place & (LINE - 1)) == LINE - 1)
            write_line(job, to, lines, bucket, starts[bucket], place + 1);
    }
    for (ferry_index bucket = 0; bucket < buckets; bucket++) {
        if (places[bucket] % LINE != 0)
            write_line(job, to, lines, bucket, starts[bucket], places[bucket]);
    }
    ferry_fence();
}

FERRY_FUNCTION void count_buckets(span_sort job, ferry_index share, records from,
                                  FERRY_GLOBAL ferry_index *counts, partial_order by)
{
    const K mask = ((K)1 << job.bucket_bits) - 1;
    for (K bucket = 0; bucket <= mask; bucket++)
        counts[bucket] = 0;
    for (ferry_index k = job.count * share / job.shares; k < by.end; k++)
        counts[leading_bits(from.keys[k], job.order, by) & mask]++;
}

/* The first start of a bucket from an even cut on. Keys that are sorted already may be cut
 * anywhere. */
FERRY_FUNCTION ferry_index cut_of(span_sort job, span_findings found, FERRY_GLOBAL const K *keys,
                                  ferry_index span)
{
    const partial_order by = {0, shift_after(job, found, found.rounds), 0};
    ferry_index low = lesser(span * divide_up(job.count, job.spans), job.count), high = job.count;
    if (low == 0 || !found.descents || by.shift == found.bottom)
        return low;
    const K leading = leading_bits(keys[low - 1], job.order, by);
    while (low < high) {
        const ferry_index middle = low + (high - low) / 2;
        if (leading_bits(keys[middle], job.order, by) == leading)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Without findings there are no rounds, and all keys are one span. */
FERRY_SIZED_KERNEL(TYPED(ferry_sort_spans), 1, SPAN_PARAMETERS(K))
{
    FERRY_TEAMS(team) {
        FERRY_SINGLE
        {
            const records in = {keys, values}, out = {keys_out, values_out},
                          spare = {spare_keys, spare_values};
            const int rounds = found && step != CHOOSING_ROUNDS ? found->rounds : 0;
            const int done = step >= CUTTING_SPANS ? rounds : job.round;
            const records from = done == 0 ? in : done % 2 ? spare : out;
            if (step == CHOOSING_ROUNDS) {
                const records room = {key_lines, NULL};
                *found = choose_rounds(job, *found, keys, room);
            } else if (step == CUTTING_SPANS) {
                cuts[team] = cut_of(job, *found, from.keys, team);
            } else if (step == SORTING_SPANS) {
                const ferry_index begin = found ? cuts[team] : 0,
                                  end = found ? cuts[team + 1] : job.count;
                if (rounds == 0)
                    copy_span(out, in, begin, end, job.value_bytes);
                if (begin < end && (!found || found->descents))
                    sort_span(job, out, spare, rounds % 2 == 0, begin, end);
            } else if (done < rounds) {
                const ferry_index row = team << job.bucket_bits;
                const partial_order by = {0, shift_after(job, *found, rounds - done),
                                          job.count * (team + 1) / job.shares};
                const records lines = {key_lines + row * LINE,
                                       value_lines + row * LINE * (job.value_bytes / 4)};
                if (step == COUNTING_BUCKETS)
                    count_buckets(job, team, from, counts + row, by);
                else
                    fill_buckets(job, team, done % 2 ? out : spare, from, lines, counts, by);
            }
        }
    }
}
