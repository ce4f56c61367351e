#include "problem.h"

/* x and y run from 0 to 1. */
static bool is_in_channel(double x, double y)
{
    return (x < 0.6 && y > 0.1 && y < 0.3) || (x > 0.4 && x < 0.6 && y > 0.1 && y < 0.8) ||
           (x > 0.4 && y > 0.6 && y < 0.8);
}

void set_problem(ferry_index width, double *conductivity, double *temperature)
{
    double side = (double)(width - 2);
    for (ferry_index i = 0; i < width; i++) {
        for (ferry_index j = 0; j < width; j++) {
            double x = ((double)j - 0.5) / side, y = ((double)i - 0.5) / side;
            conductivity[i * width + j] = is_in_channel(x, y) ? 10 : 0.01 + 0.1 * x * x;
            temperature[i * width + j] = is_in_channel(x, y) && x < 0.2 ? 25 : 1 + x * y;
        }
    }
}
