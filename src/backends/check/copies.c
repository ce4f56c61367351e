/* Finds an access to scratch that an asynchronous copy may still be filling. */
#include "backends/check/parts.h"

#include <string.h>

enum { WORD_BYTES = 4 };

/* Batches count from 1. All lanes close them alike, but not at the same time. */
typedef struct {
    int64_t closed, arrived;
} batch_counts;

typedef struct {
    int64_t batch;
    int line;
} last_copy;

static batch_counts counts[FERRY_MAX_TEAM_SIZE_];
static last_copy copies[CHECK_SCRATCH_BYTES / WORD_BYTES];
static size_t words_in_use;

static size_t word_of(const char *in_scratch)
{
    return (size_t)(in_scratch - ferry_check.task.scratch) / WORD_BYTES;
}

void ferry_check_forget_copies(void)
{
    memset(counts, 0, (size_t)ferry_check.lane_count * sizeof *counts);
    memset(copies, 0, words_in_use * sizeof *copies);
    words_in_use = 0;
}

void ferry_check_start_copy_(const void *to, size_t bytes, int line)
{
    const size_t first = word_of(to), end = first + bytes / WORD_BYTES;
    if (end > (size_t)ferry_check.task.work->scratch_bytes / WORD_BYTES)
        ferry_check_failed((check_site){ferry_check_site().file, line},
                           "the target of FERRY_COPY_ASYNC is not in scratch");
    for (size_t word = first; word < end; word++)
        copies[word] = (last_copy){counts[ferry_check.lane].closed + 1, line};
    if (end > words_in_use)
        words_in_use = end;
}

void ferry_check_await_copies_(int batches_left)
{
    batch_counts *mine = &counts[ferry_check.lane];
    const int64_t awaited = ++mine->closed - (batches_left > 0 ? batches_left : 0);
    if (awaited > mine->arrived)
        mine->arrived = awaited;
}

void ferry_check_require_arrived(const void *in_scratch, size_t bytes, const char *does)
{
    const size_t last = word_of((const char *)in_scratch + bytes - 1);
    for (size_t word = word_of(in_scratch); word <= last && word < words_in_use; word++) {
        if (copies[word].batch > counts[ferry_check.lane].arrived)
            ferry_check_failed(ferry_check_site(),
                               "a missing wait: lane %d %s scratch that the copy at line %d may "
                               "still be filling",
                               ferry_check.lane, does, copies[word].line);
    }
}
