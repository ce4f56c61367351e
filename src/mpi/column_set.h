/* A set of columns whose memory follows its own size, not the matrix's. It starts as zeros. */
#ifndef FERRY_MPI_COLUMN_SET_H
#define FERRY_MPI_COLUMN_SET_H

#include <ferry/status.h>

typedef struct {
    struct column_slot *slots; /* for the user to free */
    int bits;                  /* there are 1 << bits slots */
    ferry_index count;
} column_set;

ferry_status ferry_mpi_add_column(column_set *set, int64_t column);

/* Lists the columns in rising order, for the caller to free. */
ferry_status ferry_mpi_sort_columns(column_set *set, int64_t **sorted);

/* Where a column of the set is in that list. */
int32_t ferry_mpi_place_of_column(const column_set *set, int64_t column);

#endif
