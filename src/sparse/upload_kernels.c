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

#define ENTRY_AT(order, k) (order##_32 || order##_64 ? POSITION(order, k) : (k))

FERRY_FUNCTION ferry_index counter_of(sorting_pass pass, ferry_index chunk, int32_t column)
{
    return (column >> pass.shift & pass.mask) * pass.chunks + chunk;
}

FERRY_KERNEL(ferry_csr_count_digits, (sorting_pass, pass), POSITIONS_IN(order),
             (FERRY_IN(int32_t), columns), (FERRY_INOUT(int64_t), counts))
{
    FERRY_FOR(chunk) {
        ferry_index end = lesser((chunk + 1) * pass.chunk_entries, pass.entries);
        for (ferry_index k = chunk * pass.chunk_entries; k < end; k++)
            counts[counter_of(pass, chunk, columns[ENTRY_AT(order, k)])]++;
    }
}

FERRY_KERNEL(ferry_csr_place_by_digit, (sorting_pass, pass), POSITIONS_IN(order),
             (FERRY_IN(int32_t), columns), (FERRY_INOUT(int64_t), places), POSITIONS_OUT(sorted))
{
    FERRY_FOR(chunk) {
        ferry_index end = lesser((chunk + 1) * pass.chunk_entries, pass.entries);
        for (ferry_index k = chunk * pass.chunk_entries; k < end; k++) {
            ferry_index entry = ENTRY_AT(order, k);
            ferry_index place = places[counter_of(pass, chunk, columns[entry])]++;
            SET_POSITION(sorted, place, entry);
        }
    }
}

FERRY_KERNEL(ferry_csr_find_column_starts, (ferry_index, entries), POSITIONS_IN(sorted),
             (FERRY_IN(int32_t), columns), POSITIONS_OUT(starts))
{
    FERRY_FOR(column) {
        ferry_index low = 0, high = entries;
        while (low < high) {
            ferry_index middle = low + (high - low) / 2;
            if (columns[POSITION(sorted, middle)] >= column)
                high = middle;
            else
                low = middle + 1;
        }
        SET_POSITION(starts, column, low);
    }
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
