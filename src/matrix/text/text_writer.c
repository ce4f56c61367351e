#include "matrix/text/text_writer.h"

#include "matrix/matrix.h"
#include <ferry/file.h>

#include <stdlib.h>

enum { PIECE_ITEMS = 1 << 13, BATCH_PIECES = 32 };

typedef struct {
    char *end;
    char text[PIECE_ITEMS * FERRY_ITEM_BYTES];
} piece;

typedef struct {
    const ferry_text_run *runs;
    piece *batch;
} text_job;

static void write_batch(FILE *file, const ferry_text_run *run, ferry_index start, piece *batch)
{
    ferry_index pieces = (run->count - start + PIECE_ITEMS - 1) / PIECE_ITEMS;
    if (pieces > BATCH_PIECES)
        pieces = BATCH_PIECES;
#pragma omp parallel for schedule(dynamic) num_threads(ferry_threads_for(run->count - start))
    for (ferry_index i = 0; i < pieces; i++) {
        ferry_index first = start + i * PIECE_ITEMS;
        ferry_index end = first + PIECE_ITEMS < run->count ? first + PIECE_ITEMS : run->count;
        batch[i].end = run->format(batch[i].text, run->items, first, end);
    }
    for (ferry_index i = 0; i < pieces && !ferror(file); i++)
        fwrite(batch[i].text, 1, (size_t)(batch[i].end - batch[i].text), file);
}

static void write_runs(FILE *file, const void *content)
{
    const text_job *job = content;
    for (const ferry_text_run *run = job->runs; run->heading && !ferror(file); run++) {
        fputs(run->heading, file);
        for (ferry_index start = 0; start < run->count && !ferror(file);
             start += BATCH_PIECES * PIECE_ITEMS)
            write_batch(file, run, start, job->batch);
    }
}

ferry_status ferry_write_text(const char *path, const ferry_text_run *runs)
{
    text_job job = {runs, malloc(BATCH_PIECES * sizeof(piece))};
    if (!job.batch)
        return ferry_fail(FERRY_ERROR_MEMORY, "%s: out of memory", path);
    ferry_status status = ferry_write_file(path, write_runs, &job);
    free(job.batch);
    return status;
}
