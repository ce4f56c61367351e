/* The constraints of a wide linear programme: few rows, long and uneven, with scattered columns. */
#include "matrix/generators/families.h"

enum { COLUMNS_PER_ROW = 250, SHORTEST = 540, OCTAVES = 4 };

/* Where columns are few, all rows shrink, so that none is more than half full. */
static int32_t shortest_length(int rows)
{
    int32_t fitting = rows * COLUMNS_PER_ROW / 2 >> OCTAVES;
    return fitting < SHORTEST ? fitting : SHORTEST;
}

/* A product of uniform draws, which is near enough to an exponential one. */
static uint64_t draw_gap(uint64_t *stream)
{
    uint64_t bits = ferry_draw(stream);
    return (bits & 0x1ff) * (bits >> 9 & 0x1ff) + 1;
}

static int32_t list_constraint(const void *context, int32_t row, int32_t *columns)
{
    const int rows = *(const int *)context;
    uint64_t stream = ferry_draw_stream(FERRY_DRAW_ROW, row);
    /* Every octave is as likely, which takes no function of libm, whose bits vary. */
    int32_t length = shortest_length(rows) << ferry_draw_below(&stream, OCTAVES);
    length += ferry_draw_below(&stream, length);
    if (!columns)
        return length;

    /* The unused columns are shared among random gaps, so the rest come out in order. */
    uint64_t ahead = stream, all_gaps = 0, gaps = 0;
    for (int32_t i = 0; i <= length; i++)
        all_gaps += draw_gap(&ahead);
    const double unused_per_gap = (rows * COLUMNS_PER_ROW - length + 1) / (double)all_gaps;
    for (int32_t i = 0; i < length; i++) {
        gaps += draw_gap(&stream);
        columns[i] = i + (int32_t)((double)gaps * unused_per_gap);
    }
    return length;
}

static ferry_size_estimate estimate_lp(int rows)
{
    double mean_length = 1.5 * shortest_length(rows) * ((1 << OCTAVES) - 1) / OCTAVES;
    return (ferry_size_estimate){rows, mean_length * rows};
}

static ferry_status make_lp(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    return ferry_listed_pattern(list_constraint, &request->size, request, matrix);
}

const ferry_matrix_family ferry_lp_family = {.name = "lp",
                                             .least_size = 1,
                                             .greatest_size = INT32_MAX / COLUMNS_PER_ROW,
                                             .columns_per_row = COLUMNS_PER_ROW,
                                             .estimate = estimate_lp,
                                             .make_pattern = make_lp};
