#include "sparse/upload_kernels.h"

FERRY_KERNEL(ferry_csr_find_fault, (ferry_index, rows), (ferry_index, cols), (ferry_index, entries),
             POSITIONS_IN(offsets), (FERRY_IN(int32_t), columns), (FERRY_RESULT(int64_t), fault))
{
    FERRY_REDUCE(i, FERRY_MIN(int64_t, fault)) {
        if (i < entries && (columns[i] < 0 || columns[i] >= cols))
            fault = lesser(fault, rows + 1 + i);
        if (i <= rows) {
            ferry_index offset = POSITION(offsets, i);
            bool follows = i == 0 ? offset == 0 : offset >= POSITION(offsets, i - 1);
            if (!follows || offset > entries || (i == rows && offset != entries))
                fault = lesser(fault, i);
        }
    }
}

FERRY_KERNEL(ferry_csr_find_starts, (ferry_index, entries), (ferry_index, width),
             POSITIONS_IN(keys), POSITIONS_OUT(starts))
{
    FERRY_FOR(line) {
        ferry_index low = 0, high = entries;
        while (low < high) {
            ferry_index middle = low + (high - low) / 2;
            if (POSITION(keys, middle) >= line * width)
                high = middle;
            else
                low = middle + 1;
        }
        SET_POSITION(starts, line, low);
    }
}

FERRY_KERNEL(ferry_csr_make_keys, (ferry_index, rows), (ferry_index, cols),
             (FERRY_IN(int32_t), row_indices), (FERRY_IN(int32_t), columns), POSITIONS_OUT(keys),
             (FERRY_RESULT(int64_t), stray))
{
    FERRY_REDUCE(k, FERRY_MIN(int64_t, stray)) {
        if (row_indices[k] < 0 || row_indices[k] >= rows || columns[k] < 0 || columns[k] >= cols)
            stray = lesser(stray, k);
        else
            SET_POSITION(keys, k, row_indices[k] * cols + columns[k]);
    }
}

FERRY_KERNEL(ferry_csr_find_columns, (ferry_index, cols), POSITIONS_IN(keys),
             (FERRY_OUT(int32_t), columns))
{
    FERRY_FOR(k)
        columns[k] = (int32_t)(POSITION(keys, k) % cols);
}

FERRY_KERNEL(ferry_csr_find_rows, (ferry_index, rows), POSITIONS_IN(offsets), POSITIONS_IN(sorted),
             (FERRY_OUT(int32_t), found))
{
    FERRY_FOR(k)
        found[k] = (int32_t)row_of_entry(POSITIONS(offsets), rows, POSITION(sorted, k));
}

#define DEFINE_REORDER(name, T)                                 \
    FERRY_KERNEL(name, REORDER_PARAMETERS(T))                   \
    {                                                           \
        FERRY_FOR(k) {                                          \
            ferry_index from = POSITION(sources, k) * parts;    \
            reordered[k * parts] = values[from];                \
            if (parts == 2)                                     \
                reordered[2 * k + 1] = sign * values[from + 1]; \
        }                                                       \
    }

DEFINE_REORDER(ferry_csr_reorder_floats, float)
DEFINE_REORDER(ferry_csr_reorder_doubles, double)
