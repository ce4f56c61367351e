/* What `ferry matrix info` says of a matrix. */
#ifndef CLI_COMMANDS_MATRIX_STATISTICS_H
#define CLI_COMMANDS_MATRIX_STATISTICS_H

#include <ferry/matrix.h>

typedef struct {
    int64_t zeros;                     /* stored, with the value 0 */
    int64_t lower_band, upper_band;    /* the farthest entries from the diagonal */
    int64_t shortest, median, longest; /* row; the median is the lower of two */
    double mean, deviation;
    int64_t *rows_of_length; /* from length 0 to the longest, from malloc */
} row_statistics;

ferry_status gather_statistics(const ferry_matrix *matrix, row_statistics *statistics);

typedef struct {
    ferry_index first_row, rows, entries;
} matrix_part;

/* As spmv-acc cuts them: runs of ceil(rows / parts) rows. Past the last, a part has no rows. */
matrix_part part_of(const ferry_matrix *matrix, int64_t parts, int64_t index);

double mean_length(ferry_index entries, ferry_index rows);

#endif
