/* Threads take turns to read a block, parse it into a list of their own, and append that in the
 * order of the file. A thread knows its first line's number only at its turn to append, so it then
 * parses a faulty block again for the message. That makes the first fault the one reported. */
#include "matrix/formats/market_entries.h"

#include "matrix/formats/market_block.h"
#include "matrix/matrix.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* More would only wait for their turn to read. */
enum { MOST_THREADS = 32 };

typedef struct {
    const ferry_market_header *header;
    const ferry_block_visitor *visitor;

    pthread_mutex_t reading; /* guards the next three */
    ferry_text *text;
    int64_t blocks_taken;
    bool stopped;

    pthread_mutex_t appending; /* guards the rest */
    pthread_cond_t turn_passed;
    int64_t blocks_appended, lines_before, padding;
    ferry_status status;
    char message[PATH_MAX + 1024]; /* ferry_error() is each thread's own */
    ferry_triplets *all;
    ferry_entry_notes *notes;
    pthread_rwlock_t moving; /* copies into `all` share it, and growth excludes them */
} pipeline;

typedef struct {
    ferry_text_buffer buffer;
    int64_t turn;
    ferry_lines lines;
    int64_t line_count;
    int64_t first_weight_line; /* within the block, from 1, or 0 */
    ferry_status read_status, parse_status;
    ferry_triplets entries;
    ferry_index below, above;
} block;

static void count_sides(block *own)
{
    const int32_t *rows = own->entries.row_of, *columns = own->entries.column_of;
    int32_t below = 0, above = 0;
    for (ferry_index i = 0; i < own->entries.count; i++) {
        below += rows[i] > columns[i];
        above += rows[i] < columns[i];
    }
    own->below = below;
    own->above = above;
}

static ferry_status parse_block(const ferry_market_header *header, int64_t lines_before,
                                ferry_index most, block *own)
{
    ferry_lines lines = own->lines;
    lines.number = lines_before;
    int64_t weight_line = 0;
    FERRY_TRY(ferry_parse_market_block(&lines, header, most, &own->entries, &weight_line));
    own->first_weight_line = weight_line ? weight_line - lines_before : 0;
    own->line_count = lines.number - lines_before;
    if (header->symmetry != FERRY_GENERAL)
        count_sides(own);
    return FERRY_OK;
}

/* The first block is what remains of the header's. */
static bool take_block(pipeline *shared, block *own)
{
    pthread_mutex_lock(&shared->reading);
    bool taken = !shared->stopped;
    if (taken) {
        own->turn = shared->blocks_taken++;
        own->read_status = own->turn ? ferry_text_read_block(shared->text, &own->buffer) : FERRY_OK;
        own->lines = shared->text->lines;
        shared->stopped = shared->text->ended || own->read_status != FERRY_OK;
    }
    pthread_mutex_unlock(&shared->reading);
    return taken;
}

static ferry_status take_notes(const pipeline *shared, const block *own)
{
    ferry_entry_notes *notes = shared->notes;
    notes->below += own->below;
    notes->above += own->above;
    if (own->first_weight_line && !notes->first_weight_line)
        notes->first_weight_line = shared->lines_before + own->first_weight_line;
    if (!notes->lines)
        return FERRY_OK;
    ferry_lines lines = own->lines;
    lines.number = shared->lines_before;
    return ferry_note_entry_lines(notes->lines, lines, own->line_count, shared->all->count,
                                  own->entries.count);
}

/* Checks the block against those before it, and gives its entries a place. */
static ferry_status check_block(pipeline *shared, block *own, ferry_index *place)
{
    ferry_lines first = {.name = own->lines.name, .number = shared->lines_before + 1};
    if (own->read_status != FERRY_OK)
        return ferry_lines_fail(&first, own->read_status, "%s", ferry_error());
    ferry_triplets *all = shared->all;
    ferry_index promised = shared->header->entries;
    if (own->parse_status != FERRY_OK || own->entries.count > promised - all->count)
        FERRY_TRY(parse_block(shared->header, shared->lines_before, promised - all->count, own));

    ferry_index needed = all->count + own->entries.count;
    ferry_status status = ferry_limit_padding(
        &shared->padding, (size_t)(own->lines.end - own->lines.next), own->entries.count);
    if (status == FERRY_OK)
        status = take_notes(shared, own);
    if (status == FERRY_OK && shared->visitor) {
        status = shared->visitor->visit(shared->visitor->context, &own->entries);
    } else if (status == FERRY_OK && needed > all->capacity) {
        pthread_rwlock_wrlock(&shared->moving);
        status = ferry_triplets_reserve(all, needed, promised);
        pthread_rwlock_unlock(&shared->moving);
    }
    if (status != FERRY_OK)
        return ferry_lines_fail(&first, status, "%s", ferry_error());
    *place = all->count;
    all->count = needed;
    shared->lines_before += own->line_count;
    return FERRY_OK;
}

static bool append_block(pipeline *shared, block *own)
{
    ferry_index place = 0;
    pthread_mutex_lock(&shared->appending);
    while (shared->blocks_appended != own->turn)
        pthread_cond_wait(&shared->turn_passed, &shared->appending);
    if (shared->status == FERRY_OK &&
        (shared->status = check_block(shared, own, &place)) != FERRY_OK)
        snprintf(shared->message, sizeof shared->message, "%s", ferry_error());
    bool is_good = shared->status == FERRY_OK;
    shared->blocks_appended++;
    pthread_cond_broadcast(&shared->turn_passed);
    pthread_mutex_unlock(&shared->appending);

    if (is_good && !shared->visitor) {
        pthread_rwlock_rdlock(&shared->moving);
        ferry_triplets_copy(shared->all, place, &own->entries);
        pthread_rwlock_unlock(&shared->moving);
    }
    return is_good;
}

static void work(pipeline *shared)
{
    block own = {.entries = ferry_market_triplets(shared->header)};
    while (take_block(shared, &own)) {
        if (own.read_status == FERRY_OK)
            own.parse_status = parse_block(shared->header, 0, shared->header->entries, &own);
        if (!append_block(shared, &own))
            break;
    }
    /* Another read could look for its first line's start in this buffer. */
    pthread_mutex_lock(&shared->reading);
    shared->stopped = true;
    pthread_mutex_unlock(&shared->reading);
    free(own.buffer.bytes);
    ferry_triplets_free(&own.entries);
}

static int thread_count(const ferry_market_header *header)
{
    int threads = ferry_threads_for(header->entries);
    return threads < MOST_THREADS ? threads : MOST_THREADS;
}

ferry_status ferry_read_market_entries(ferry_text *text, const ferry_market_header *header,
                                       const ferry_block_visitor *visitor, ferry_triplets *triplets,
                                       ferry_entry_notes *notes)
{
    notes->below = notes->above = 0;
    pipeline shared = {.header = header,
                       .visitor = visitor,
                       .reading = PTHREAD_MUTEX_INITIALIZER,
                       .text = text,
                       .appending = PTHREAD_MUTEX_INITIALIZER,
                       .turn_passed = PTHREAD_COND_INITIALIZER,
                       .lines_before = text->lines.number,
                       .all = triplets,
                       .notes = notes,
                       .moving = PTHREAD_RWLOCK_INITIALIZER};
#pragma omp parallel num_threads(thread_count(header))
    work(&shared);
    text->lines.number = shared.lines_before;
    return shared.status == FERRY_OK ? FERRY_OK : ferry_fail(shared.status, "%s", shared.message);
}
