#include "medians.h"

#include <stdlib.h>

static int compare_reals(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void sort_reals(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_reals);
}

double lower_median(double *values, size_t count)
{
    sort_reals(values, count);
    return values[(count - 1) / 2];
}

double upper_median(double *values, size_t count)
{
    sort_reals(values, count);
    return values[count / 2];
}
