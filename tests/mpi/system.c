#include "mpi/suite.h"

#include <stdlib.h>

test_system split_system(test_matrix whole)
{
    test_system system = {.whole = whole};
    ferry_index from = whole.rows * own_rank / rank_count, rows;
    ferry_index to = whole.rows * (own_rank + 1) / rank_count;
    OK(ferry_mpi_split_rows(MPI_COMM_WORLD, to - from, whole.offsets + from, &system.first, &rows));
    int64_t skipped = whole.offsets[system.first], *offsets = host_array(rows + 1, sizeof *offsets);
    for (ferry_index row = 0; row <= rows; row++)
        offsets[row] = whole.offsets[system.first + row] - skipped;
    system.own = (ferry_mpi_csr){.rows = rows,
                                 .cols = rows,
                                 .entries = offsets[rows],
                                 .offset_type = FERRY_I64,
                                 .column_type = FERRY_I32,
                                 .value_type = FERRY_F64,
                                 .offsets = offsets,
                                 .columns = whole.columns + skipped,
                                 .values = whole.values + skipped};
    OK(FERRY_NEW(queue, &system.x, rows));
    OK(FERRY_NEW(queue, &system.y, rows));
    OK(ferry_fill(queue, system.x, rows, &(double){1}, sizeof(double)));
    return system;
}

test_system plan_system(test_matrix whole)
{
    test_system system = split_system(whole);
    OK(ferry_mpi_matrix_create(world, &system.own, NULL, &system.matrix));
    return system;
}

void free_system(test_system *system)
{
    ferry_mpi_matrix_destroy(system->matrix);
    OK(ferry_free(queue, system->x));
    OK(ferry_free(queue, system->y));
    free((void *)system->own.offsets);
    free_test_matrix(&system->whole);
}
