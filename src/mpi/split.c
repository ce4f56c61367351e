/* Splits rows among ranks. A row weighs its entries and one more, for its element of y. */
#include "matrix/split.h"
#include "mpi/collective.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    int64_t rows, weight;
} load;

static ferry_status check_offsets(ferry_index rows, const int64_t *offsets)
{
    if (rows < 0 || rows > INT64_MAX / 16)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "a matrix cannot have %" PRId64 " rows", rows);
    if (rows == 0)
        return FERRY_OK;
    FERRY_TRY(
        ferry_require_array_(NULL, "offset array", offsets, (size_t)(rows + 1) * sizeof *offsets));
    for (ferry_index row = 0; row <= rows; row++) {
        if (offsets[row] < (row ? offsets[row - 1] : 0) || offsets[row] > INT64_MAX / 16)
            return ferry_fail(FERRY_ERROR_ARGUMENT,
                              "offsets[%" PRId64 "] is %" PRId64
                              ", but the offsets must rise within 0 to 2^59",
                              row, offsets[row]);
    }
    return FERRY_OK;
}

/* `starts` gets the first row of each rank, and then the number of rows. */
static ferry_status find_starts(MPI_Comm communicator, int rank, int count, ferry_index rows,
                                const int64_t *offsets, int64_t *starts)
{
    load own = {rows, rows ? offsets[rows] - offsets[0] + rows : 0}, through, all;
    TRY_COLLECTIVE(MPI_Iscan, &own, &through, 2, MPI_INT64_T, MPI_SUM, communicator);
    TRY_COLLECTIVE(MPI_Iallreduce, &own, &all, 2, MPI_INT64_T, MPI_SUM, communicator);
    load before = {through.rows - own.rows, through.weight - own.weight};
    ferry_index row = 0;
    for (int part = 1; part < count; part++) {
        int64_t wanted = ferry_before_part(all.weight, part, count);
        if (wanted <= before.weight || wanted > through.weight)
            continue;
        while (before.weight + offsets[row] - offsets[0] + row < wanted)
            row++;
        starts[part] = before.rows + row;
    }
    if (rank == 0)
        starts[count] = all.rows;
    TRY_COLLECTIVE(MPI_Iallreduce, MPI_IN_PLACE, starts, count + 1, MPI_INT64_T, MPI_MAX,
                   communicator);
    return FERRY_OK;
}

ferry_status ferry_mpi_split_rows(MPI_Comm communicator, ferry_index rows, const int64_t *offsets,
                                  ferry_index *first_row, ferry_index *own_rows)
{
    FERRY_TRY(ferry_mpi_require_communicator(communicator));
    int rank, count;
    TRY_MPI(MPI_Comm_rank, communicator, &rank);
    TRY_MPI(MPI_Comm_size, communicator, &count);
    int64_t *starts = NULL;
    ferry_status status = REQUIRED(first_row);
    ATTEMPT(status, REQUIRED(own_rows));
    ATTEMPT(status, check_offsets(rows, offsets));
    ATTEMPT(status, HOST_NEW(&starts, count + 1));
    AGREE(status, ferry_mpi_agree(communicator, status));
    ATTEMPT(status, find_starts(communicator, rank, count, rows, offsets, starts));
    if (status == FERRY_OK) {
        *first_row = starts[rank];
        *own_rows = starts[rank + 1] - starts[rank];
    }
    free(starts);
    return status;
}
