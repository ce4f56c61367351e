#include "poisson.h"

void assemble_poisson(int side, matrix *a)
{
    static const struct {
        int down, right;
        double weight;
    } stencil[MAX_ROW_LENGTH] = {{-1, 0, -1}, {0, -1, -1}, {0, 0, 4}, {0, 1, -1}, {1, 0, -1}};

    ferry_index count = 0;
    a->offsets[0] = 0;
    for (int row = 0; row < a->rows; row++) {
        for (int k = 0; k < MAX_ROW_LENGTH; k++) {
            int i = row / side + stencil[k].down, j = row % side + stencil[k].right;
            if (i < 0 || i >= side || j < 0 || j >= side)
                continue;
            a->columns[count] = i * side + j;
            a->values[count++] = stencil[k].weight;
        }
        a->offsets[row + 1] = count;
    }
}

void apply_poisson(int side, const double *x, double *b)
{
    for (int i = 0; i < side; i++) {
        for (int j = 0; j < side; j++) {
            int at = i * side + j;
            double up = i > 0 ? x[at - side] : 0, down = i + 1 < side ? x[at + side] : 0;
            double left = j > 0 ? x[at - 1] : 0, right = j + 1 < side ? x[at + 1] : 0;
            b[at] = 4 * x[at] - up - down - left - right;
        }
    }
}
