/* The radix sort for GPUs, after Adinets and Merrill's Onesweep. One kernel counts the digits of
 * all passes. Each pass then reads and writes the keys once: a team orders its tile in scratch, and
 * looks back for how many keys of each digit came before.
 *
 * Included for each key type K, with TYPED(name) adding its suffix. */

/* The flip and the mask are shifted already, so that a digit takes two instructions. */
typedef struct {
    int shift, is_float;
    uint32_t flip, mask;
} digit_rule;

FERRY_FORCE_INLINE digit_rule rule_for(ferry_key_order_ order, int is_float, int shift)
{
    digit_rule rule = {shift, is_float, (uint32_t)(order.flip >> shift),
                       (uint32_t)(order.mask >> shift) % DIGITS};
    return rule;
}

FERRY_FORCE_INLINE uint32_t digit_of(K key, digit_rule rule)
{
    return ((uint32_t)(TYPED(ordered)(key, rule.is_float) >> rule.shift) ^ rule.flip) & rule.mask;
}

FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(TYPED(ferry_count_digits), DIGITS, COUNTING_PARAMETERS(K))
{
    enum { TILE = COUNTED_ROWS * DIGITS };
    FERRY_SCRATCH(uint32_t, counters, sizeof(K) * DIGITS);
    FERRY_TEAMS(team) {
        FERRY_TEAM_FOR(k, 0, passes * DIGITS)
            counters[k] = 0;
        FERRY_LANES(lane) {
            for (ferry_index first = team * TILE + lane; first < count; first += teams * TILE) {
                const int left = (int)lesser(count - first, TILE);
                K ranks[COUNTED_ROWS];
                FERRY_UNROLL
                for (int row = 0; row < COUNTED_ROWS; row++)
                    ranks[row] = row * DIGITS < left ? keys[first + row * DIGITS] : 0;
                FERRY_UNROLL
                for (int row = 0; row < COUNTED_ROWS; row++)
                    ranks[row] =
                        ((TYPED(ordered)(ranks[row], is_float) ^ (K)order.flip) & (K)order.mask) >>
                        first_bit;
                for (int pass = 0; pass < passes; pass++) {
                    FERRY_UNROLL
                    for (int row = 0; row < COUNTED_ROWS; row++) {
                        if (row * DIGITS < left)
                            ferry_atomic_add(counters + pass * DIGITS +
                                                 (uint32_t)(ranks[row] >> pass * DIGIT_BITS) %
                                                     DIGITS,
                                             1U);
                    }
                }
            }
        }
        FERRY_TEAM_FOR(k, 0, passes * DIGITS) {
            if (counters[k])
                ferry_atomic_add(totals + k, counters[k]);
        }
    }
}

/* The marks take turns from pass to pass, so that the posts are cleared only once. */
FERRY_FORCE_INLINE uint32_t mark_of(int pass, bool is_inclusive)
{
    return (uint32_t)(2 * pass + 1 + is_inclusive) << POSTED_BITS;
}

/* Adds up earlier tiles' posts, back to one that includes all before it. Tiles finish faster than a
 * load returns, so it reads several at a time. */
FERRY_FORCE_INLINE uint32_t look_back(FERRY_GLOBAL uint32_t *posts, int pass, int tile)
{
    enum { WINDOW = 4 };
    const uint32_t numbers = (1U << POSTED_BITS) - 1;
    uint32_t sum = 0;
    for (int unread = tile; unread > 0;) {
        uint32_t seen[WINDOW];
        FERRY_UNROLL
        for (int k = 0; k < WINDOW; k++)
            seen[k] = ferry_atomic_load(posts + (unread > k ? unread - 1 - k : 0) * DIGITS);
        bool goes_on = true;
        FERRY_UNROLL
        for (int k = 0; k < WINDOW; k++) {
            const bool is_last = goes_on && (seen[k] & ~numbers) == mark_of(pass, true);
            goes_on = goes_on && (seen[k] & ~numbers) == mark_of(pass, false);
            sum += goes_on || is_last ? seen[k] & numbers : 0;
            unread = is_last ? 0 : unread - goes_on;
        }
    }
    return sum;
}

FERRY_FORCE_INLINE void fetch_value(FERRY_LOCAL uint64_t *staged, uint32_t rank,
                                    FERRY_GLOBAL const uint32_t *values, int bytes, ferry_index k)
{
    FERRY_LOCAL uint32_t *narrow = (FERRY_LOCAL uint32_t *)staged + rank;
    if (values && bytes == 4)
        FERRY_COPY_ASYNC(uint32_t, narrow, values + k);
    else if (values)
        FERRY_COPY_ASYNC(uint64_t, staged + rank,
                         (FERRY_GLOBAL const uint64_t *)(FERRY_GLOBAL const void *)values + k);
    else if (bytes == 4)
        *narrow = (uint32_t)k;
    else
        staged[rank] = (uint64_t)k;
}

/* A constant count lets the keys stay in registers. */
#define EACH_ROW(row)                                    \
    FERRY_UNROLL                                         \
    for (int row = 0; row < MOST_ROWS(sizeof(K)); row++) \
        if (row < rows)

/* Each 32 lanes own a run of the tile, and their own counters. */
#define OWN_COUNTERS(lane) (counters + (int)(lane) / 32 * DIGITS)
#define OWN_PLACE(lane, row) ((int)(lane) / 32 * 32 * rows + (int)(lane) % 32 + 32 * (row))

FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(TYPED(ferry_place_by_digit), DIGITS, PLACING_PARAMETERS(K))
{
    enum { OWN_BITS = 16 }; /* of a count within a tile, which is scanned below that of all keys */
    FERRY_SCRATCH(int32_t, shift, 1);
    FERRY_SCRATCH(uint64_t, groups, WARPS);
    FERRY_SCRATCH(uint64_t, starts, DIGITS);
    FERRY_SCRATCH(uint32_t, counters, WARPS * DIGITS);
    FERRY_SCRATCH(K, sorted, rows * DIGITS);
    FERRY_SCRATCH(uint64_t, sorted_values, rows * DIGITS * value_bytes / 8);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        FERRY_PRIVATE(K, held[MOST_ROWS(sizeof(K))]);
        FERRY_PRIVATE(uint32_t, rank);
        FERRY_PRIVATE(uint32_t, own);
        FERRY_PRIVATE(uint64_t, start);
        FERRY_TEAM_FOR(k, 0, WARPS * DIGITS)
            counters[k] = 0;
        int tile = 0;
        FERRY_TEAM_BROADCAST(int, tile) {
            tile = (int)ferry_atomic_add(progress, 1);
            *shift = job.shift;
        }
        const ferry_index first = job.first + (ferry_index)tile * rows * DIGITS;
        const int count = (int)lesser(job.first + job.count - first, rows * DIGITS);
        digit_rule rule = rule_for(job.order, is_float, job.shift);
        /* This has the last digit in every pass, so a short tile's padding stays at its end. */
        const K padding = !is_float                 ? (K)~job.order.flip
                          : job.order.is_descending ? ~((K)-1 >> 1) | TYPED(INFINITY_BITS)
                                                    : (K)-1;
        FERRY_LANES(lane) {
            EACH_ROW(row)
                FERRY_MINE(held[row]) = OWN_PLACE(lane, row) < count
                                            ? (keys + first + OWN_PLACE(lane, 0))[32 * row]
                                            : padding;
            FERRY_MINE(start) = totals[lane];
            EACH_ROW(row)
                ferry_atomic_add(OWN_COUNTERS(lane) + digit_of(FERRY_MINE(held[row]), rule), 1U);
        }
        FERRY_BARRIER();
        FERRY_LANES(digit) {
            uint32_t sum = 0;
            for (int warp = 0; warp < WARPS; warp++)
                sum += counters[warp * DIGITS + digit];
            ferry_atomic_store(posts + tile * DIGITS + digit, mark_of(job.pass, tile == 0) | sum);
            FERRY_MINE(own) = sum;
            starts[digit] = FERRY_MINE(start) << OWN_BITS | sum;
        }
        FERRY_BARRIER();
        FERRY_SCAN_RUNS_(FERRY_SUM(uint64_t, sum), starts, groups, DIGITS)
        FERRY_BARRIER();
        FERRY_LANES(digit) {
            uint64_t both = starts[digit];
            for (int group = 0; group < (int)digit / 32; group++)
                both += groups[group];
            uint32_t next = (uint16_t)both;
            starts[digit] = (both >> OWN_BITS) - next + progress[1 + digit];
            for (int warp = 0; warp < WARPS; warp++) {
                const uint32_t of_warp = counters[warp * DIGITS + digit];
                counters[warp * DIGITS + digit] = next;
                next += of_warp;
            }
        }
        FERRY_BARRIER();
        /* Or else the compiler keeps each key's digit from above, in twice the registers. */
        rule.shift = *shift;
        EACH_ROW(row) {
            FERRY_RANK_LANES(rank, lane, digit_of(FERRY_MINE(held[row]), rule), DIGIT_BITS,
                             counters);
            FERRY_LANES(lane) {
                sorted[FERRY_MINE(rank)] = FERRY_MINE(held[row]);
                if (value_bytes && OWN_PLACE(lane, row) < count)
                    fetch_value(sorted_values, FERRY_MINE(rank), values, value_bytes,
                                first + OWN_PLACE(lane, 0) + 32 * row);
            }
        }
        FERRY_LANES(digit) {
            const uint32_t before = look_back(posts + digit, job.pass, tile);
            ferry_atomic_store(posts + tile * DIGITS + digit,
                               mark_of(job.pass, true) | (before + FERRY_MINE(own)));
            starts[digit] += before;
            if (first + count == job.first + job.count)
                progress[PROGRESS_WORDS + 1 + digit] =
                    progress[1 + digit] + before + FERRY_MINE(own);
        }
        FERRY_AWAIT_COPIES();
        FERRY_LANES(lane) {
            EACH_ROW(row) {
                const int k = row * DIGITS + (int)lane;
                const K key = sorted[k];
                const ferry_index place = (ferry_index)starts[digit_of(key, rule)] + lane;
                if (k < count && keys_out)
                    keys_out[place + row * DIGITS] = key;
                if (k < count && value_bytes)
                    ferry_set_word_(values_out, value_bytes, place + row * DIGITS,
                                    value_bytes == 4 ? ((FERRY_LOCAL uint32_t *)sorted_values)[k]
                                                     : sorted_values[k]);
            }
        }
    }
}
