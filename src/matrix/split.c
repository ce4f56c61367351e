#include "matrix/split.h"

#include <stdlib.h>

/* The square of the runs exceeds any row count, so a histogram of one run counts single rows. */
enum { RUNS = 1 << 16, TOLERATED_PART_OF_SHARE = 16 };

typedef struct {
    ferry_index row;
    int64_t offset;
} row_start;

typedef struct {
    ferry_entry_counter *count_entries;
    void *context;
    int parts;
    ferry_matrix whole;
    ferry_row_histogram coarse, fine;
} splitter;

ferry_matrix ferry_average_part(ferry_matrix whole, int count)
{
    whole.rows /= count;
    whole.entries /= count;
    return whole;
}

static ferry_status fill_histogram(const splitter *split, ferry_index first_row,
                                   ferry_index end_row, ferry_row_histogram *histogram)
{
    free(histogram->counts);
    *histogram = (ferry_row_histogram){.first_row = first_row, .end_row = end_row};
    while (end_row - first_row > (ferry_index)RUNS << histogram->shift)
        histogram->shift++;
    histogram->counts =
        calloc((size_t)((end_row - first_row) >> histogram->shift) + 1, sizeof(int64_t));
    if (!histogram->counts) {
        ferry_fail(FERRY_ERROR_MEMORY, "out of memory for counting entries");
        return FERRY_ERROR_MEMORY;
    }
    return split->count_entries(split->context, histogram);
}

/* Moves `start` from the histogram's first row to the first run that reaches the part. Gives the
 * start of the run before that. */
static row_start advance(const splitter *split, const ferry_row_histogram *histogram, int number,
                         row_start *start)
{
    row_start previous = *start;
    for (const int64_t *count = histogram->counts;
         start->row < histogram->end_row &&
         !ferry_reaches_part(&split->whole, start->row, start->offset, number, split->parts);
         count++) {
        previous = *start;
        ferry_index next = start->row + ((ferry_index)1 << histogram->shift);
        *start = (row_start){next < histogram->end_row ? next : histogram->end_row,
                             start->offset + *count};
    }
    return previous;
}

static ferry_status find_start(splitter *split, int number, row_start *start)
{
    *start = (row_start){0};
    row_start previous = advance(split, &split->coarse, number, start);
    int64_t tolerated = split->whole.entries / split->parts / TOLERATED_PART_OF_SHARE;
    if (number == split->parts || start->row - previous.row <= 1 ||
        start->offset - previous.offset <= tolerated)
        return FERRY_OK;
    FERRY_TRY(fill_histogram(split, previous.row, start->row, &split->fine));
    *start = previous;
    advance(split, &split->fine, number, start);
    return FERRY_OK;
}

static ferry_status find_ends(splitter *split, ferry_matrix_part *part)
{
    FERRY_TRY(fill_histogram(split, 0, part->all_rows, &split->coarse));
    for (ferry_index run = 0; run <= part->all_rows >> split->coarse.shift; run++)
        split->whole.entries += split->coarse.counts[run];
    row_start first, end;
    FERRY_TRY(find_start(split, part->number, &first));
    FERRY_TRY(find_start(split, part->number + 1, &end));
    part->first_row = first.row;
    part->own.rows = end.row - first.row;
    part->own.entries = end.offset - first.offset;
    return FERRY_OK;
}

ferry_status ferry_split_by_counting(ferry_entry_counter *count_entries, void *context,
                                     ferry_matrix_part *part)
{
    splitter split = {count_entries, context, part->count, .whole.rows = part->all_rows};
    ferry_status status = find_ends(&split, part);
    free(split.coarse.counts);
    free(split.fine.counts);
    return status;
}
