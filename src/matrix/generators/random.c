/* Matrices with a fixed number of uniform draws a row: within a band, or anywhere. */
#include "matrix/generators/families.h"

#include <math.h>

enum { BANDED_DRAWS = 64, HALF_BANDWIDTH = 1000, RANDOM_DRAWS = 16 };

static int list_banded_row(const void *context, int32_t row, int32_t *columns)
{
    const int32_t rows = *(const int32_t *)context;
    int32_t first = row > HALF_BANDWIDTH ? row - HALF_BANDWIDTH : 0;
    int32_t last = row + HALF_BANDWIDTH < rows ? row + HALF_BANDWIDTH : rows - 1;

    /* A bitmap of the band both sorts the draws and merges them. */
    enum { WORDS = 2 * HALF_BANDWIDTH / 64 + 1 };
    uint64_t drawn[WORDS] = {0};
    uint64_t stream = ferry_draw_stream(FERRY_DRAW_COLUMN, row);
    for (int i = 0; i < BANDED_DRAWS; i++) {
        uint32_t offset = (uint32_t)ferry_draw_below(&stream, last - first + 1);
        drawn[offset / 64] |= UINT64_C(1) << offset % 64;
    }
    int count = 0;
    for (int word = 0; word < WORDS; word++)
        for (uint64_t bits = drawn[word]; bits; bits &= bits - 1)
            columns[count++] = first + 64 * word + __builtin_ctzll(bits);
    return count;
}

static int list_random_row(const void *context, int32_t row, int32_t *columns)
{
    const int32_t rows = *(const int32_t *)context;
    int32_t drawn[RANDOM_DRAWS];
    uint64_t stream = ferry_draw_stream(FERRY_DRAW_COLUMN, row);
    for (int i = 0; i < RANDOM_DRAWS; i++)
        drawn[i] = ferry_draw_below(&stream, rows);
    return ferry_sort_neighbours(drawn, RANDOM_DRAWS, columns);
}

static ferry_size_estimate estimate_banded(int scale)
{
    return (ferry_size_estimate){ldexp(1, scale), ldexp(BANDED_DRAWS, scale)};
}

static ferry_size_estimate estimate_random(int scale)
{
    return (ferry_size_estimate){ldexp(1, scale), ldexp(RANDOM_DRAWS, scale)};
}

static ferry_status make_banded(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    int32_t rows = 1 << request->size;
    return ferry_graph_pattern(&(ferry_graph){1, list_banded_row, &rows}, request->first_row,
                               matrix);
}

static ferry_status make_random(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    int32_t rows = 1 << request->size;
    return ferry_graph_pattern(&(ferry_graph){1, list_random_row, &rows}, request->first_row,
                               matrix);
}

const ferry_matrix_family ferry_banded_family = {.name = "banded",
                                                 .greatest_size = 30,
                                                 .estimate = estimate_banded,
                                                 .make_pattern = make_banded};

const ferry_matrix_family ferry_random_family = {.name = "random",
                                                 .greatest_size = 30,
                                                 .estimate = estimate_random,
                                                 .make_pattern = make_random};
