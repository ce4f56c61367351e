#include "picture.h"

#include <math.h>

static const char shades[] = ".:+#";
enum { SHADE_COUNT = sizeof shades - 1, LEAST_CELLS = 4 };

/* In proportion to the longer side, yet enough to show a thin matrix, and at most one an index. */
static int cells_along(ferry_index side, ferry_index longer_side, int most)
{
    if (side <= LEAST_CELLS || longer_side <= most)
        return (int)side;
    ferry_index cells = (side * most + longer_side - 1) / longer_side;
    return cells < LEAST_CELLS ? LEAST_CELLS : (int)cells;
}

/* Index i lies in cell i * cells / side. */
static ferry_index first_index(int cell, int cells, ferry_index side)
{
    return (cell * side + cells - 1) / cells;
}

static void measure_line(const ferry_matrix *matrix, const picture *drawn, int line,
                         double *densities)
{
    ferry_index first = first_index(line, drawn->height, matrix->rows);
    ferry_index end = first_index(line + 1, drawn->height, matrix->rows);
    int64_t counts[PICTURE_WIDTH] = {0};
    for (int64_t i = matrix->row_offsets[first]; i < matrix->row_offsets[end]; i++)
        counts[(int64_t)matrix->columns[i] * drawn->width / matrix->cols]++;
    for (int cell = 0; cell < drawn->width; cell++) {
        ferry_index columns = first_index(cell + 1, drawn->width, matrix->cols) -
                              first_index(cell, drawn->width, matrix->cols);
        densities[cell] = (double)counts[cell] / (double)(columns * (end - first));
    }
}

picture draw_pattern(const ferry_matrix *matrix)
{
    if (matrix->rows == 0 || matrix->cols == 0)
        return (picture){0};
    ferry_index longer_side = matrix->rows > matrix->cols ? matrix->rows : matrix->cols;
    picture drawn = {.height = cells_along(matrix->rows, longer_side, PICTURE_HEIGHT),
                     .width = cells_along(matrix->cols, longer_side, PICTURE_WIDTH)};
    double densities[PICTURE_HEIGHT][PICTURE_WIDTH] = {{0}}, densest = 0;
    for (int line = 0; line < drawn.height; line++) {
        measure_line(matrix, &drawn, line, densities[line]);
        for (int cell = 0; cell < drawn.width; cell++)
            densest = fmax(densest, densities[line][cell]);
    }
    for (int line = 0; line < drawn.height; line++) {
        for (int cell = 0; cell < drawn.width; cell++) {
            double density = densities[line][cell];
            drawn.lines[line][cell] =
                density > 0 ? shades[(int)ceil(SHADE_COUNT * sqrt(density / densest)) - 1] : ' ';
        }
    }
    return drawn;
}
