/* The rotation is known only at run time, so no pass can be merged with another. */
#include "kernels.h"

enum { WIDTH = FERRY_VECTOR_BYTES / sizeof(uint64_t), PARTS = 4, WORDS_AHEAD = 256 };
typedef FERRY_VECTOR(uint64_t, WIDTH) word_vector;

/* One lane's place in a team that shares a slice. */
typedef struct {
    ferry_index lane, lanes, length;
} slice_share;

FERRY_FUNCTION ferry_index next_slice(level_sweep sweep, ferry_index slice)
{
    slice += sweep.rotation;
    return slice < sweep.slices ? slice : slice - sweep.slices;
}

FERRY_KERNEL(level_fill, (level_sweep, sweep), (FERRY_OUT(uint64_t), words))
{
    FERRY_TEAMS(team) {
        FERRY_TEAM_FOR(k, team * sweep.slice_length, (team + 1) * sweep.slice_length)
            words[k] = level_word_at(k);
    }
}

FERRY_FORCE_INLINE word_vector load_parts(FERRY_GLOBAL const uint64_t *at, ferry_index part)
{
    return (FERRY_LOAD(word_vector, at) + FERRY_LOAD(word_vector, at + part)) +
           (FERRY_LOAD(word_vector, at + 2 * part) + FERRY_LOAD(word_vector, at + 3 * part));
}

FERRY_FORCE_INLINE word_vector read_vectors(FERRY_GLOBAL const uint64_t *at, slice_share mine)
{
    word_vector total = FERRY_SPLAT(word_vector, 0);
    ferry_index part = mine.length / PARTS;
    for (ferry_index k = mine.lane * WIDTH; k < part; k += mine.lanes * WIDTH)
        total += load_parts(at + k, part);
    return total;
}

FERRY_FORCE_INLINE word_vector read_ahead(FERRY_GLOBAL const uint64_t *at, slice_share mine)
{
    word_vector total = FERRY_SPLAT(word_vector, 0);
    ferry_index part = mine.length / PARTS;
    for (ferry_index k = mine.lane * LEVEL_LINE; k < part; k += mine.lanes * LEVEL_LINE) {
        FERRY_UNROLL
        for (int p = 0; p < PARTS; p++)
            FERRY_PREFETCH(at + p * part + k + WORDS_AHEAD);
        FERRY_UNROLL
        for (int word = 0; word < LEVEL_LINE; word += WIDTH)
            total += load_parts(at + k + word, part);
    }
    return total;
}

FERRY_FORCE_INLINE uint64_t touch_lines(FERRY_GLOBAL const uint64_t *at, slice_share mine,
                                        bool prefetches)
{
    uint64_t total = 0;
    ferry_index part = mine.length / (prefetches ? 2 * PARTS : PARTS);
    for (ferry_index k = mine.lane * LEVEL_LINE; k < part; k += mine.lanes * LEVEL_LINE) {
        FERRY_UNROLL
        for (int p = 0; p < 2 * PARTS; p++) {
            if (prefetches)
                FERRY_PREFETCH(at + p * part + k + WORDS_AHEAD / 2);
            if (prefetches || p < PARTS)
                total += at[p * part + k];
        }
    }
    return total;
}

/* Each way has its own kernel: a short pass would pay for the choice, and PoCL 5 aborts on it. */
FERRY_FORCE_INLINE uint64_t read_passes(sweep_way way, level_sweep sweep,
                                        FERRY_GLOBAL const uint64_t *words, ferry_index slice,
                                        slice_share mine)
{
    word_vector total = FERRY_SPLAT(word_vector, 0);
    uint64_t sum = 0;
    for (ferry_index pass = 0; pass < sweep.passes; pass++) {
        FERRY_GLOBAL const uint64_t *at = words + slice * sweep.slice_length;
        if (way == SWEEP_READ)
            total += read_vectors(at, mine);
        else if (way == SWEEP_READ_AHEAD)
            total += read_ahead(at, mine);
        else
            sum += touch_lines(at, mine, way == SWEEP_TOUCH_AHEAD);
        slice = next_slice(sweep, slice);
    }
    for (int k = 0; k < WIDTH; k++)
        sum += total[k];
    return sum;
}

#define READING_KERNEL(name, way)                                                     \
    FERRY_KERNEL(name, (level_sweep, sweep), (FERRY_IN(uint64_t), words),             \
                 (FERRY_OUT(uint64_t), sums))                                         \
    {                                                                                 \
        FERRY_TEAMS(team) {                                                           \
            uint64_t sum = 0;                                                         \
            FERRY_TEAM_REDUCE(lane, 0, ferry_team_size(), FERRY_SUM(uint64_t, sum)) { \
                slice_share mine = {lane, ferry_team_size(), sweep.slice_length};     \
                sum += read_passes(way, sweep, words, team, mine);                    \
            }                                                                         \
            FERRY_SINGLE sums[team] = sum;                                            \
        }                                                                             \
    }

READING_KERNEL(level_load, SWEEP_READ)
READING_KERNEL(level_load_ahead, SWEEP_READ_AHEAD)
READING_KERNEL(level_touch, SWEEP_TOUCH)
READING_KERNEL(level_touch_ahead, SWEEP_TOUCH_AHEAD)

FERRY_FORCE_INLINE void write_vectors(FERRY_GLOBAL uint64_t *at, slice_share mine, uint64_t word)
{
    ferry_index part = mine.length / PARTS;
    for (ferry_index k = mine.lane * WIDTH; k < part; k += mine.lanes * WIDTH) {
        FERRY_UNROLL
        for (int p = 0; p < PARTS; p++)
            FERRY_STORE(word_vector, at + p * part + k, FERRY_SPLAT(word_vector, word));
    }
}

FERRY_FORCE_INLINE void stream_vectors(FERRY_GLOBAL uint64_t *at, slice_share mine, uint64_t word)
{
    for (ferry_index k = mine.lane * WIDTH; k < mine.length; k += mine.lanes * WIDTH)
        FERRY_STORE_STREAMING(word_vector, at + k, FERRY_SPLAT(word_vector, word));
}

FERRY_FORCE_INLINE void dab_lines(FERRY_GLOBAL uint64_t *at, slice_share mine, uint64_t word,
                                  bool prefetches)
{
    ferry_index part = mine.length / PARTS;
    for (ferry_index k = mine.lane * LEVEL_LINE; k < part; k += mine.lanes * LEVEL_LINE) {
        FERRY_UNROLL
        for (int p = 0; p < PARTS; p++) {
            if (prefetches)
                FERRY_PREFETCH(at + p * part + k + WORDS_AHEAD / 2);
            at[p * part + k] = word;
            at[p * part + k + LEVEL_LINE / 2] = word;
        }
    }
}

FERRY_FORCE_INLINE void add_thirds(FERRY_GLOBAL uint64_t *at, slice_share mine, ferry_index third,
                                   uint64_t word)
{
    for (ferry_index k = mine.lane * WIDTH; k < third; k += mine.lanes * WIDTH)
        FERRY_STORE_STREAMING(word_vector, at + k,
                              FERRY_LOAD(word_vector, at + third + k) +
                                  FERRY_LOAD(word_vector, at + 2 * third + k) + word);
}

FERRY_FORCE_INLINE void write_passes(sweep_way way, level_sweep sweep, FERRY_GLOBAL uint64_t *words,
                                     ferry_index slice, slice_share mine)
{
    for (ferry_index pass = 1; pass <= sweep.passes; pass++) {
        FERRY_GLOBAL uint64_t *at = words + slice * sweep.slice_length;
        uint64_t word = sweep.stamp + (uint64_t)pass;
        if (way == SWEEP_WRITE)
            write_vectors(at, mine, word);
        else if (way == SWEEP_STREAM)
            stream_vectors(at, mine, word);
        else if (way == SWEEP_ADD)
            add_thirds(at, mine, level_third(sweep), word);
        else
            dab_lines(at, mine, word, way == SWEEP_DAB_AHEAD);
        slice = next_slice(sweep, slice);
    }
}

#define WRITING_KERNEL(name, way)                                                 \
    FERRY_KERNEL(name, (level_sweep, sweep), (FERRY_OUT(uint64_t), words))        \
    {                                                                             \
        FERRY_TEAMS(team) {                                                       \
            FERRY_NO_BARRIERS;                                                    \
            FERRY_LANES(lane) {                                                   \
                slice_share mine = {lane, ferry_team_size(), sweep.slice_length}; \
                write_passes(way, sweep, words, team, mine);                      \
            }                                                                     \
        }                                                                         \
    }

WRITING_KERNEL(level_store, SWEEP_WRITE)
WRITING_KERNEL(level_stream, SWEEP_STREAM)
WRITING_KERNEL(level_dab, SWEEP_DAB)
WRITING_KERNEL(level_dab_ahead, SWEEP_DAB_AHEAD)
WRITING_KERNEL(level_add, SWEEP_ADD)

#if FERRY_HOST_CODE
ferry_status level_read(ferry_queue *queue, ferry_shape teams, level_sweep sweep,
                        const uint64_t *words, uint64_t *sums)
{
    static __typeof__(level_read) *const ways[] = {level_load, level_load_ahead, level_touch,
                                                   level_touch_ahead};
    return ways[sweep.way - SWEEP_READ](queue, teams, sweep, words, sums);
}

ferry_status level_write(ferry_queue *queue, ferry_shape teams, level_sweep sweep, uint64_t *words)
{
    static __typeof__(level_write) *const ways[] = {level_store, level_stream, level_dab,
                                                    level_dab_ahead, level_add};
    return ways[sweep.way - SWEEP_WRITE](queue, teams, sweep, words);
}
#endif
