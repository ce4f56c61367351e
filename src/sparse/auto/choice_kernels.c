#include "sparse/auto/choice_kernels.h"

#include "sparse/auto/tiles/layout.h"

FERRY_FUNCTION row_statistics no_rows(void)
{
    const row_statistics none = {0, 0, 0, 0};
    return none;
}

FERRY_FUNCTION row_statistics joined(row_statistics a, row_statistics b)
{
    const row_statistics both = {a.tile_padding + b.tile_padding, a.sampled + b.sampled,
                                 a.shared + b.shared, a.on_diagonals + b.on_diagonals};
    return both;
}

/* Whether `row` starts as the one `back` before it does, shifted by `*shift` columns. */
FERRY_FUNCTION bool repeats_shape(POSITIONS_PARAMETER(offsets), FERRY_GLOBAL const int32_t *columns,
                                  ferry_index row, ferry_index back, int32_t *shift)
{
    enum { MOST_COMPARED = 16 };
    if (row < back)
        return false;
    const ferry_index own = POSITION(offsets, row), other = POSITION(offsets, row - back);
    const ferry_index length = POSITION(offsets, row + 1) - own;
    if (length == 0 || length != POSITION(offsets, row - back + 1) - other)
        return false;
    *shift = columns[own] - columns[other];
    int32_t differences = 0;
    for (ferry_index k = 1; k < lesser(length, MOST_COMPARED); k++)
        differences += columns[own + k] - columns[other + k] != *shift;
    return differences == 0;
}

FERRY_KERNEL(ferry_spmv_measure_rows, (uint32_t, chance), POSITIONS_IN(offsets),
             (FERRY_IN(int32_t), columns), (FERRY_RESULT(row_statistics), found))
{
    enum { LONG_DIAGONAL = 32 };
    FERRY_REDUCE(row, FERRY_CUSTOM(row_statistics, found, joined, no_rows())) {
        const double length = (double)(POSITION(offsets, row + 1) - POSITION(offsets, row));
        row_statistics own = no_rows();
        /* A tile ends where a row does not fit, which is likelier the longer that is. */
        own.tile_padding = length > TILE_SLOTS ? TILE_SLOTS : length * length / (2 * TILE_SLOTS);
        if ((uint32_t)row * 2654435761U <= chance) {
            int32_t shift = 0;
            own.sampled = length;
            if (repeats_shape(POSITIONS(offsets), columns, row, 1, &shift))
                own.shared = length;
            if (shift == 1 &&
                repeats_shape(POSITIONS(offsets), columns, row, LONG_DIAGONAL, &shift) &&
                shift == LONG_DIAGONAL)
                own.on_diagonals = own.shared;
        }
        found = joined(found, own);
    }
}

FERRY_KERNEL(ferry_spmv_sample_reuse, (ferry_index, spacing), (int32_t, line_bits),
             (ferry_index, words_per_run), (FERRY_IN(int32_t), columns),
             (FERRY_INOUT(uint32_t), seen), (FERRY_RESULT(int64_t), lines),
             (FERRY_RESULT(int64_t), descents))
{
    FERRY_REDUCE((run, k), FERRY_SUM(int64_t, lines), FERRY_SUM(int64_t, descents)) {
        ferry_index entry = run * spacing + k;
        int32_t line = columns[entry] >> line_bits;
        uint32_t bit = 1U << line % 32;
        FERRY_GLOBAL uint32_t *word = seen + run * words_per_run + line / 32;
        if (!(ferry_atomic_load(word) & bit))
            lines += !(ferry_atomic_or(word, bit) & bit);
        descents += k > 0 && columns[entry] < columns[entry - 1];
    }
}

FERRY_KERNEL(ferry_spmv_split_rows, (ferry_index, rows), (ferry_index, width),
             POSITIONS_IN(offsets), (FERRY_IN(int32_t), columns), POSITIONS_OUT(splits))
{
    FERRY_FOR(bound, row) {
        ferry_index low = POSITION(offsets, row), high = POSITION(offsets, row + 1);
        while (low < high) {
            ferry_index middle = low + (high - low) / 2;
            if (columns[middle] >= bound * width)
                high = middle;
            else
                low = middle + 1;
        }
        SET_POSITION(splits, bound * rows + row, low);
    }
}
