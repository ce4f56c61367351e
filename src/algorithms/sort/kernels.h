/* The kernels that sort and search numbers, for keys of 32 and of 64 bits. */
#ifndef FERRY_ALGORITHMS_SORT_KERNELS_H
#define FERRY_ALGORITHMS_SORT_KERNELS_H

#include "algorithms/key_order.h"

#include <ferry/sort.h>

#define DECLARE_FOR_WIDTHS(name, parameters)                \
    FERRY_DECLARE_KERNEL(name##_u32, parameters(uint32_t)); \
    FERRY_DECLARE_KERNEL(name##_u64, parameters(uint64_t))
#define BY_WIDTH(key_bytes, name, ...) \
    ((key_bytes) == 4 ? name##_u32(__VA_ARGS__) : name##_u64(__VA_ARGS__))

/* Over the numbers that are sought. */
#define BOUNDS_PARAMETERS(K)                                                                     \
    (ferry_key_order_, order), (int32_t, is_upper), (ferry_index, count), (FERRY_IN(K), sorted), \
        (FERRY_IN(K), sought), (FERRY_OUT(int64_t), places)
DECLARE_FOR_WIDTHS(ferry_find_bounds, BOUNDS_PARAMETERS);

#if FERRY_HOST_CODE
extern const ferry_comparison_ *const ferry_ranks_u32, *const ferry_ranks_u64;
#endif

/* By tiles. A team has a lane for each digit, and a tile is so many `rows` of a key for each lane.
 */

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, WARPS = DIGITS / 32, COUNTED_ROWS = 16 };
#define MOST_ROWS(key_bytes) ((key_bytes) == 4 ? 47 : 33)

/* A tile posts how many keys have each digit, with 2 bits to say what that number is. So a launch
 * takes a portion of less than 2^30 keys. */
enum { POSTED_BITS = 30 };

/* Teams stride over the keys, and add each pass's digits to its row of `totals`. */
#define COUNTING_PARAMETERS(K)                                                            \
    (ferry_key_order_, order), (FERRY_CONSTANT_ARG(int), is_float), (int32_t, first_bit), \
        (int32_t, passes), (ferry_index, count), (ferry_index, teams),                    \
        (FERRY_INOUT(const K), keys), (FERRY_INOUT(uint64_t), totals)
DECLARE_FOR_WIDTHS(ferry_count_digits, COUNTING_PARAMETERS);

typedef struct {
    ferry_key_order_ order;
    ferry_index first, count; /* of the portion's keys */
    int32_t pass, shift;
} digit_pass;

/* Over a portion's tiles. `progress` has its counter of tickets, then the digits' counts in earlier
 * portions, and then the same for the next portion. `keys_out` may be NULL. */
#define PLACING_PARAMETERS(K)                                                                   \
    (digit_pass, job), (FERRY_CONSTANT_ARG(int), rows), (FERRY_CONSTANT_ARG(int), value_bytes), \
        (FERRY_CONSTANT_ARG(int), is_float), (FERRY_INOUT(const K), keys),                      \
        (FERRY_INOUT(const uint32_t), values), (FERRY_OUT(K), keys_out),                        \
        (FERRY_OUT(uint32_t), values_out), (FERRY_INOUT(const uint64_t), totals),               \
        (FERRY_INOUT(uint64_t), progress), (FERRY_INOUT(uint32_t), posts)
DECLARE_FOR_WIDTHS(ferry_place_by_digit, PLACING_PARAMETERS);
enum { PROGRESS_WORDS = 1 + DIGITS };

/* By spans. Teams have one lane. */

enum { MOST_BUCKET_BITS = 11, MOST_BUCKETS = 1 << MOST_BUCKET_BITS, LINE = 16, SAMPLES = 1024 };

typedef struct {
    ferry_key_order_ order;
    ferry_index count, shares, spans;
    int32_t value_bytes, bucket_bits;
    int32_t round, streams; /* which needs all arrays aligned to cache lines */
} span_sort;

/* What the kernels find out about the keys. */
typedef struct {
    uint64_t varying;  /* bits of the ranks */
    uint64_t descents; /* not 0 unless they are sorted */
    int32_t rounds, top, bottom, unused;
} span_findings;

#define SURVEY_PARAMETERS(K)                                                                    \
    (ferry_key_order_, order), (FERRY_INOUT(const K), keys), (FERRY_RESULT(uint64_t), varying), \
        (FERRY_RESULT(uint64_t), descents)
DECLARE_FOR_WIDTHS(ferry_survey_keys, SURVEY_PARAMETERS);

/* The steps after that, with their teams. */
enum { CHOOSING_ROUNDS, COUNTING_BUCKETS, FILLING_BUCKETS, CUTTING_SPANS, SORTING_SPANS };

/* Each share has a row of `counts`, and a line of keys and one of values for each bucket. */
#define SPAN_PARAMETERS(K)                                                                   \
    (span_sort, job), (int32_t, step), (FERRY_INOUT(span_findings), found),                  \
        (FERRY_INOUT(K), keys), (FERRY_INOUT(uint32_t), values), (FERRY_INOUT(K), keys_out), \
        (FERRY_INOUT(uint32_t), values_out), (FERRY_INOUT(K), spare_keys),                   \
        (FERRY_INOUT(uint32_t), spare_values), (FERRY_INOUT(ferry_index), counts),           \
        (FERRY_INOUT(K), key_lines), (FERRY_INOUT(uint32_t), value_lines),                   \
        (FERRY_INOUT(ferry_index), cuts)
DECLARE_FOR_WIDTHS(ferry_sort_spans, SPAN_PARAMETERS);

#endif
