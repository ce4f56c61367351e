/* Finds two lanes of a team that touch the same byte with no barrier between them. It remembers a
 * few accesses to each word since the team last met, so it may miss a race but never invents one.
 */
#include "backends/check/parts.h"

#include <string.h>

enum { WORD_BYTES = 8, TABLE_WORDS = 1 << 18, PROBES = 4, KEPT_ACCESSES = 4, SEGMENT_LEVELS = 7 };

typedef struct {
    check_site site;
    uint64_t time;
    int lane;
    uint8_t bytes; /* a bit for each; 0 if this is unused */
    uint8_t access;
} past_access;

typedef struct {
    uintptr_t word;
    uint64_t era; /* the time of the team's last meeting, if the entry is in use */
    past_access past[KEPT_ACCESSES];
} word_history;

static word_history *table;
static uint64_t now, era;
/* When each segment of 1, 2, 4, ... lanes last met. */
static uint64_t segment_met[SEGMENT_LEVELS][FERRY_MAX_TEAM_SIZE_];

ferry_status ferry_check_prepare_races(void)
{
    if (!table)
        table = calloc(TABLE_WORDS, sizeof *table);
    return table ? FERRY_OK : ferry_fail(FERRY_ERROR_MEMORY, "no host memory to look for races");
}

void ferry_check_team_met(void)
{
    era = ++now;
}

void ferry_check_segment_met(int first_lane, int width)
{
    int level = __builtin_ctz((unsigned)width);
    segment_met[level][first_lane >> level] = ++now;
}

static bool came_before(const past_access *earlier, int lane)
{
    for (int level = 1; earlier->lane != lane && level < SEGMENT_LEVELS; level++) {
        if (earlier->lane >> level == lane >> level &&
            segment_met[level][lane >> level] > earlier->time)
            return true;
    }
    return earlier->lane == lane;
}

static word_history *history_of(uintptr_t word)
{
    size_t home = word + (word / TABLE_WORDS) * 40503;
    for (size_t k = 0; k < PROBES; k++) {
        word_history *entry = &table[(home + k * (TABLE_WORDS / PROBES + 1)) % TABLE_WORDS];
        if (entry->era != era) {
            entry->word = word;
            entry->era = era;
            for (int n = 0; n < KEPT_ACCESSES; n++)
                entry->past[n].bytes = 0;
        }
        if (entry->word == word)
            return entry;
    }
    return NULL;
}

static void report(const past_access *earlier, const past_access *later, const char *memory)
{
    const char *does = later->access & CHECK_WRITE ? "writes" : "reads";
    const char *did = earlier->access & CHECK_WRITE ? "wrote" : "read";
    if (earlier->site.line == later->site.line && strcmp(earlier->site.file, later->site.file) == 0)
        ferry_check_failed(later->site,
                           "a race: lane %d %s %s that lane %d %s in this same loop: an index is "
                           "wrong, or they need two arrays, atomics or a reduction",
                           later->lane, does, memory, earlier->lane, did);
    ferry_check_failed(later->site,
                       "a missing barrier: lane %d %s %s that lane %d %s under line %d",
                       later->lane, does, memory, earlier->lane, did, earlier->site.line);
}

static void note_word(uintptr_t word, past_access fresh, const char *memory)
{
    word_history *history = history_of(word);
    if (!history)
        return;
    past_access *spare = NULL, *a_read = NULL;
    for (past_access *past = history->past; past < history->past + KEPT_ACCESSES; past++) {
        bool conflicts = (past->bytes & fresh.bytes) &&
                         ((past->access | fresh.access) & CHECK_WRITE) &&
                         !(past->access & fresh.access & CHECK_ATOMIC);
        if (conflicts && !came_before(past, fresh.lane))
            report(past, &fresh, memory);
        bool outdated = !(past->bytes & ~fresh.bytes) && past->lane == fresh.lane &&
                        past->access == fresh.access;
        if (!spare && (!past->bytes || outdated))
            spare = past;
        else if (past->bytes && !(past->access & CHECK_WRITE))
            a_read = past;
    }
    *(spare ? spare : a_read ? a_read : &history->past[KEPT_ACCESSES - 1]) = fresh;
}

void ferry_check_note_access(uintptr_t address, size_t bytes, unsigned access, const char *memory)
{
    past_access fresh = {ferry_check_site(), now, ferry_check.lane, 0, (uint8_t)access};
    for (size_t taken; bytes > 0; address += taken, bytes -= taken) {
        size_t offset = address % WORD_BYTES;
        taken = bytes < WORD_BYTES - offset ? bytes : WORD_BYTES - offset;
        fresh.bytes = (uint8_t)(((1U << taken) - 1) << offset);
        note_word(address / WORD_BYTES, fresh, memory);
    }
}
