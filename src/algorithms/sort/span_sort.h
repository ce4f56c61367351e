/* A radix sort by one lane, of a span that should fit its cache. It orders the keys by as many of
 * their leading bits as tell most of them apart, and then does the same to each run that is left.
 *
 * Included for each key type K, with TYPED(name) adding its suffix. */

enum { LONGEST_INSERTION = 24 };

typedef struct {
    FERRY_GLOBAL K *keys;
    FERRY_GLOBAL uint32_t *values; /* NULL for indices */
} records;

FERRY_FORCE_INLINE uint64_t value_at(records from, int value_bytes, ferry_index k)
{
    return from.values ? ferry_word_(from.values, value_bytes, k) : (uint64_t)k;
}

FERRY_FORCE_INLINE void move_record(records to, ferry_index place, records from, ferry_index k,
                                    int value_bytes)
{
    to.keys[place] = from.keys[k];
    if (value_bytes)
        ferry_set_word_(to.values, value_bytes, place, ferry_word_(from.values, value_bytes, k));
}

FERRY_FUNCTION void copy_span(records to, records from, ferry_index begin, ferry_index end,
                              int value_bytes)
{
    for (ferry_index k = begin; to.keys != from.keys && k < end; k++)
        to.keys[k] = from.keys[k];
    for (ferry_index k = begin; value_bytes && to.values != from.values && k < end; k++)
        ferry_set_word_(to.values, value_bytes, k, value_at(from, value_bytes, k));
}

FERRY_FUNCTION int width_of(uint64_t number)
{
    int width = 0;
    for (int step = 32; step > 0; step /= 2)
        width += number >> width >> step ? step : 0;
    return width + (number != 0);
}

FERRY_FUNCTION void insert_each(span_sort job, records span, ferry_index begin, ferry_index end)
{
    for (ferry_index k = begin + 1; k < end; k++) {
        const K key = span.keys[k], rank = TYPED(rank)(key, job.order);
        const uint64_t value = job.value_bytes ? ferry_word_(span.values, job.value_bytes, k) : 0;
        ferry_index place = k;
        for (; place > begin && rank < TYPED(rank)(span.keys[place - 1], job.order); place--)
            move_record(span, place, span, place - 1, job.value_bytes);
        span.keys[place] = key;
        if (job.value_bytes)
            ferry_set_word_(span.values, job.value_bytes, place, value);
    }
}

/* Keys are in order of (rank - lowest) >> shift, up to `end`. */
typedef struct {
    K lowest;
    int shift;
    ferry_index end;
} partial_order;

FERRY_FORCE_INLINE K leading_bits(K key, ferry_key_order_ order, partial_order by)
{
    return (TYPED(rank)(key, order) - by.lowest) >> by.shift;
}

FERRY_FORCE_INLINE void count_and_move(ferry_key_order_ order, int value_bytes, records to,
                                       records from, ferry_index begin, partial_order by, int bits)
{
    const K mask = ((K)1 << bits) - 1;
    ferry_index places[MOST_BUCKETS], next = begin;
    for (K bucket = 0; bucket <= mask; bucket++)
        places[bucket] = 0;
    for (ferry_index k = begin; k < by.end; k++)
        places[leading_bits(from.keys[k], order, by) & mask]++;
    for (K bucket = 0; bucket <= mask; bucket++) {
        next += places[bucket];
        places[bucket] = next - places[bucket];
    }
    for (ferry_index k = begin; k < by.end; k++)
        move_record(to, places[leading_bits(from.keys[k], order, by) & mask]++, from, k,
                    value_bytes);
}

/* Sorts keys that never rise. Equal ones keep their order. */
FERRY_FUNCTION void reverse_runs(span_sort job, records to, records from, ferry_index begin,
                                 ferry_index end)
{
    for (ferry_index run = begin, next = begin; run < end; run = next) {
        const K rank = TYPED(rank)(from.keys[run], job.order);
        while (next < end && TYPED(rank)(from.keys[next], job.order) == rank)
            next++;
        for (ferry_index k = run; k < next; k++)
            move_record(to, begin + end - next + k - run, from, k, job.value_bytes);
    }
}

/* Leaves the span in `home`. It starts there, or else in `other`. */
FERRY_FUNCTION partial_order order_by_leading_bits(span_sort job, records home, records other,
                                                   bool is_home, ferry_index begin, ferry_index end)
{
    records from = is_home ? home : other, to = is_home ? other : home;
    K lowest = TYPED(rank)(from.keys[begin], job.order), highest = lowest, descents = 0,
      ascents = 0;
    for (ferry_index k = begin + 1; k < end; k++) {
        const K rank = TYPED(rank)(from.keys[k], job.order);
        const K last = TYPED(rank)(from.keys[k - 1], job.order);
        descents |= rank < last;
        ascents |= rank > last;
        lowest = rank < lowest ? rank : lowest;
        highest = rank > highest ? rank : highest;
    }
    partial_order by = {lowest, 0, end};
    if (descents && !ascents) {
        reverse_runs(job, to, from, begin, end);
        from = to;
        descents = 0;
    } else if (descents && end - begin > LONGEST_INSERTION) {
        const int top = width_of(highest - lowest),
                  bottom = width_of(job.order.mask & -job.order.mask) - 1;
        const int length_bits = width_of((uint64_t)(end - begin)),
                  most_bits = (int)lesser(length_bits, MOST_BUCKET_BITS);
        const int passes = (int)divide_up(lesser(top - bottom, length_bits + 3), most_bits);
        const int first = (int)greater(top - passes * most_bits, bottom),
                  bits = (int)divide_up(top - first, passes);
        for (ferry_index k = begin; k < end; k += 64 / (int)sizeof(K)) {
            FERRY_PREFETCH(to.keys + k);
            if (job.value_bytes)
                FERRY_PREFETCH(to.values + k * (job.value_bytes / 4));
        }
        for (by.shift = first; by.shift < top; by.shift += bits) {
            const records emptied = from;
            count_and_move(job.order, job.value_bytes, to, from, begin, by, bits);
            from = to;
            to = emptied;
        }
        by.shift = first > bottom ? first : 0;
        descents = 0;
    }
    copy_span(home, from, begin, end, job.value_bytes);
    if (descents)
        insert_each(job, home, begin, end);
    return by;
}

/* Each level takes at least 5 bits. */
FERRY_FUNCTION void sort_span(span_sort job, records home, records other, bool is_home,
                              ferry_index begin, ferry_index end)
{
    partial_order levels[8 * sizeof(K) / 5 + 2];
    int depth = 0;
    do {
        levels[depth] = order_by_leading_bits(job, home, other, is_home, begin, end);
        is_home = true;
        begin = levels[depth].shift ? begin : end;
        /* Finds the next run with equal leading bits that is too long for insertion. */
        for (depth++; depth > 0; depth--) {
            const partial_order by = levels[depth - 1];
            for (; begin < by.end; begin = end) {
                const K leading = leading_bits(home.keys[begin], job.order, by);
                for (end = begin + 1;
                     end < by.end && leading_bits(home.keys[end], job.order, by) == leading;)
                    end++;
                if (end - begin > LONGEST_INSERTION)
                    break;
                if (end - begin > 1)
                    insert_each(job, home, begin, end);
            }
            if (begin < by.end)
                break;
        }
    } while (depth > 0);
}
