/* Checks a rank's rows, and divides their entries between its two blocks. */
#include "mpi/matrix.h"

#include "mpi/column_set.h"
#include "runtime/types.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static int64_t number_at(ferry_type type, const void *array, ferry_index k)
{
    return type == FERRY_I32 ? ((const int32_t *)array)[k] : ((const int64_t *)array)[k];
}

static int64_t offset_of(const ferry_mpi_csr *own, ferry_index row)
{
    return own->offsets ? number_at(own->offset_type, own->offsets, row) : 0;
}

static int64_t column_of(const ferry_mpi_csr *own, ferry_index entry)
{
    return number_at(own->column_type, own->columns, entry);
}

static ferry_status check_description(const ferry_mpi_csr *own)
{
    bool has_offsets = own->offset_type == FERRY_I32 || own->offset_type == FERRY_I64;
    if (!has_offsets || (own->column_type != FERRY_I32 && own->column_type != FERRY_I64))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s_type is not FERRY_I32 or FERRY_I64",
                          has_offsets ? "column" : "offset");
    if (own->value_type < FERRY_F32 || own->value_type > FERRY_C64)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "value_type is not a real or complex type");
    if (own->rows < 0 || own->rows > INT32_MAX || own->cols < 0 || own->cols > INT32_MAX)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "it has %" PRId64 " rows and %" PRId64
                          " elements of x, but a rank has 0 to %d of each",
                          own->rows, own->cols, INT32_MAX);
    if (own->entries < 0 || own->entries > INT64_MAX / 16)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "a matrix cannot have %" PRId64 " entries",
                          own->entries);
    return FERRY_OK;
}

ferry_status ferry_mpi_check_rows(const ferry_mpi_csr *own)
{
    FERRY_TRY(check_description(own));
    size_t entries = (size_t)own->entries;
    if (own->offsets || entries > 0)
        FERRY_TRY(
            ferry_require_array_(NULL, "offset array", own->offsets,
                                 (size_t)(own->rows + 1) * ferry_type_bytes(own->offset_type)));
    FERRY_TRY(ferry_require_array_(NULL, "column array", own->columns,
                                   entries * ferry_type_bytes(own->column_type)));
    FERRY_TRY(ferry_require_array_(NULL, "value array", own->values,
                                   entries * ferry_type_bytes(own->value_type)));
    for (ferry_index row = 0, last = 0; row <= own->rows; row++) {
        int64_t offset = offset_of(own, row);
        if (offset < last || offset > (row ? own->entries : 0) ||
            (row == own->rows && offset != own->entries))
            return ferry_fail(FERRY_ERROR_ARGUMENT,
                              "offsets[%" PRId64 "] is %" PRId64
                              ", but they must rise from 0 to its %" PRId64 " entries",
                              row, offset, own->entries);
        last = offset;
    }
    return FERRY_OK;
}

static bool is_remote(const ferry_mpi_matrix *matrix, ferry_index entry)
{
    return matrix->is_remote[entry / 64] >> entry % 64 & 1;
}

/* Marks and counts the remote entries, and adds their columns to the ghosts. */
static ferry_status survey(ferry_mpi_matrix *matrix, const ferry_mpi_csr *own, column_set *ghosts)
{
    int64_t first = matrix->report.first_col, cols = matrix->report.cols;
    FERRY_TRY(HOST_NEW(&matrix->is_remote, own->entries / 64 + 1));
    for (ferry_index row = 0; row < own->rows; row++) {
        ferry_index before = matrix->remote.entries;
        for (ferry_index k = offset_of(own, row), end = offset_of(own, row + 1); k < end; k++) {
            int64_t column = column_of(own, k);
            if (column >= first && column - first < own->cols)
                continue;
            if (column < 0 || column >= cols)
                return ferry_fail(FERRY_ERROR_ARGUMENT,
                                  "columns[%" PRId64 "] is %" PRId64
                                  ", but the ranks' cols add up to %" PRId64,
                                  k, column, cols);
            FERRY_TRY(ferry_mpi_add_column(ghosts, column));
            matrix->is_remote[k / 64] |= UINT64_C(1) << k % 64;
            matrix->remote.entries++;
        }
        matrix->remote.rows += matrix->remote.entries > before;
    }
    matrix->remote.cols = ghosts->count;
    matrix->local = (matrix_block){
        .rows = own->rows, .cols = own->cols, .entries = own->entries - matrix->remote.entries};
    return FERRY_OK;
}

static ferry_status fill_blocks(ferry_mpi_matrix *matrix, const ferry_mpi_csr *own,
                                const column_set *ghosts, matrix_setup *setup)
{
    matrix_block *local = &matrix->local, *remote = &matrix->remote;
    int64_t first = matrix->report.first_col;
    FERRY_TRY(HOST_NEW(&local->offsets, local->rows + 1));
    if (matrix->plans_copy && remote->entries == 0 && first == 0 && own->column_type == FERRY_I32) {
        for (ferry_index row = 0; row <= own->rows; row++)
            local->offsets[row] = offset_of(own, row);
        return FERRY_OK;
    }
    FERRY_TRY(HOST_NEW(&local->columns, local->entries));
    FERRY_TRY(HOST_NEW(&remote->offsets, remote->rows + 1));
    FERRY_TRY(HOST_NEW(&remote->columns, remote->entries));
    FERRY_TRY(HOST_NEW(&setup->remote_rows, remote->rows));
    ferry_index near = 0, far = 0, far_rows = 0;
    for (ferry_index row = 0; row < own->rows; row++) {
        for (ferry_index k = offset_of(own, row), end = offset_of(own, row + 1); k < end; k++) {
            if (is_remote(matrix, k))
                remote->columns[far++] = ferry_mpi_place_of_column(ghosts, column_of(own, k));
            else
                local->columns[near++] = (int32_t)(column_of(own, k) - first);
        }
        local->offsets[row + 1] = near;
        if (far > remote->offsets[far_rows]) {
            setup->remote_rows[far_rows++] = (int32_t)row;
            remote->offsets[far_rows] = far;
        }
    }
    return FERRY_OK;
}

ferry_status ferry_mpi_divide_pattern(ferry_mpi_matrix *matrix, const ferry_mpi_csr *own,
                                      matrix_setup *setup)
{
    column_set ghosts = {0};
    ferry_status status = survey(matrix, own, &ghosts);
    ATTEMPT(status, ferry_mpi_sort_columns(&ghosts, &setup->ghosts));
    ATTEMPT(status, fill_blocks(matrix, own, &ghosts, setup));
    free(ghosts.slots);
    return status;
}

void ferry_mpi_divide_values(const ferry_mpi_matrix *matrix, const void *values, void *local,
                             void *remote)
{
    size_t bytes = ferry_type_bytes(matrix->type);
    ferry_index entries = matrix->local.entries + matrix->remote.entries;
    char *to[] = {local, remote};
    for (ferry_index k = 0, end; k < entries; k = end) {
        bool side = is_remote(matrix, k);
        for (end = k + 1; end < entries && is_remote(matrix, end) == side;)
            end++;
        memcpy(to[side], (const char *)values + (size_t)k * bytes, (size_t)(end - k) * bytes);
        to[side] += (size_t)(end - k) * bytes;
    }
}
