/* R-MAT matrices, with quadrant probabilities 0.57, 0.19, 0.19 and 0.05.
 *
 * Rather than walking each draw down to its place and sorting them all, the draws are dealt out
 * in bulk: between the halves of the rows, and then between the halves of each row's columns. The
 * distribution is the same, and the entries come out in order. */
#include "matrix/generators/families.h"

#include <math.h>
#include <string.h>

enum { DRAWS_PER_ROW = 16, TRIAL_BITS = 16, TRIALS_PER_DRAW = 64 / TRIAL_BITS };

/* Chances, out of 2^16: of the lower half of the rows, and of the right half of the columns in
 * the upper and in the lower half. */
static const uint16_t lower_chance = (uint16_t)(65536 * (0.19 + 0.05));
static const uint16_t right_chance[2] = {(uint16_t)(65536 * 0.19 / (0.57 + 0.19)),
                                         (uint16_t)(65536 * 0.05 / (0.19 + 0.05))};

static inline int64_t count_successes(uint64_t *stream, int64_t trials, uint16_t chance)
{
    int64_t successes = 0;
    for (; trials > 0; trials -= TRIALS_PER_DRAW) {
        uint64_t bits = ferry_draw(stream);
        for (int i = 0; i < TRIALS_PER_DRAW; i++)
            successes += (i < trials) & ((uint16_t)(bits >> i * TRIAL_BITS) < chance);
    }
    return successes;
}

/* A row outside the matrix's shares the offset of its nearer end, which so holds the closest
 * boundary that has been dealt. */
static int64_t *offset_of(const ferry_matrix *matrix, ferry_index own_row)
{
    return &matrix->row_offsets[own_row < 0 ? 0 : own_row < matrix->rows ? own_row : matrix->rows];
}

/* Sets the row offsets as if no two draws fell on the same place. Only the halves that hold some
 * of the matrix's rows are dealt further. */
static void deal_rows(ferry_index first_row, ferry_matrix *matrix)
{
    matrix->row_offsets[matrix->rows] = DRAWS_PER_ROW * matrix->cols;
    for (ferry_index half = matrix->cols / 2; half > 0; half /= 2) {
        const ferry_index first_middle = half - first_row % (2 * half);
#pragma omp parallel for schedule(dynamic, matrix->rows / half / 256 + 1)
        for (ferry_index middle = first_middle; middle < matrix->rows + half; middle += 2 * half) {
            uint64_t stream = ferry_draw_stream(FERRY_DRAW_ROW, first_row + middle);
            int64_t begin = *offset_of(matrix, middle - half),
                    end = *offset_of(matrix, middle + half);
            *offset_of(matrix, middle) = end - count_successes(&stream, end - begin, lower_chance);
        }
    }
    for (ferry_index row = matrix->rows; row >= 0; row--)
        matrix->row_offsets[row] -= matrix->row_offsets[0];
}

typedef struct {
    uint16_t chance_of_bit[32];
    uint64_t stream;
    int32_t *next_column;
} row_dealer;

/* Deals draws among the 2^levels columns from `first`, and lists those that get any. */
static void deal_columns(row_dealer *dealer, int32_t first, int levels, int64_t draws)
{
    while (levels > 0 && draws > 1) {
        levels--;
        int64_t right = count_successes(&dealer->stream, draws, dealer->chance_of_bit[levels]);
        if (right > 0) {
            if (right < draws)
                deal_columns(dealer, first, levels, draws - right);
            first += 1 << levels;
            draws = right;
        }
    }
    /* A draw that is alone takes its remaining bits directly. */
    int32_t low_bits = 0;
    for (int bit = 0; bit < levels; bit += TRIALS_PER_DRAW) {
        uint64_t bits = ferry_draw(&dealer->stream);
        for (int i = 0; i < TRIALS_PER_DRAW; i++)
            low_bits |= ((uint16_t)(bits >> i * TRIAL_BITS) < dealer->chance_of_bit[bit + i])
                        << (bit + i);
    }
    *dealer->next_column++ = first + (low_bits & ((1 << levels) - 1));
}

/* Draws that merged leave unused places at the end of the row, which are marked with -1. */
static void fill_row(ferry_matrix *matrix, int scale, ferry_index first_row, ferry_index own_row)
{
    ferry_index row = first_row + own_row;
    int64_t begin = matrix->row_offsets[own_row], end = matrix->row_offsets[own_row + 1];
    if (begin == end)
        return;
    row_dealer dealer = {.stream = ferry_draw_stream(FERRY_DRAW_COLUMN, row),
                         .next_column = matrix->columns + begin};
    for (int bit = 0; bit < scale; bit++)
        dealer.chance_of_bit[bit] = right_chance[row >> bit & 1];
    deal_columns(&dealer, 0, scale, end - begin);
    while (dealer.next_column < matrix->columns + end)
        *dealer.next_column++ = -1;
}

static void close_gaps(ferry_matrix *matrix)
{
    int64_t kept = 0, begin = 0;
    for (ferry_index row = 0; row < matrix->rows; row++) {
        int64_t end = matrix->row_offsets[row + 1], length = end - begin;
        while (length > 0 && matrix->columns[begin + length - 1] < 0)
            length--;
        memmove(matrix->columns + kept, matrix->columns + begin, (size_t)length * sizeof(int32_t));
        matrix->row_offsets[row + 1] = kept += length;
        begin = end;
    }
    ferry_matrix_trim(matrix);
}

static ferry_size_estimate estimate_rmat(int scale)
{
    return (ferry_size_estimate){ldexp(1, scale), ldexp(DRAWS_PER_ROW, scale)};
}

static double draws_before(int scale, ferry_index row)
{
    double draws = ldexp(DRAWS_PER_ROW, scale), before = 0;
    if (row >> scale)
        return draws;
    for (int bit = scale - 1; bit >= 0; bit--) {
        double lower = draws * lower_chance / 65536;
        before += row >> bit & 1 ? draws - lower : 0;
        draws = row >> bit & 1 ? lower : draws - lower;
    }
    return before;
}

static ferry_status make_rmat(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    const int scale = request->size;
    deal_rows(request->first_row, matrix);
    FERRY_TRY(ferry_matrix_allocate_entries(matrix));
#pragma omp parallel for schedule(dynamic, 256)
    for (ferry_index row = 0; row < matrix->rows; row++)
        fill_row(matrix, scale, request->first_row, row);
    close_gaps(matrix);
    return FERRY_OK;
}

const ferry_matrix_family ferry_rmat_family = {.name = "rmat",
                                               .greatest_size = 30,
                                               .estimate = estimate_rmat,
                                               .entries_before = draws_before,
                                               .make_pattern = make_rmat};
