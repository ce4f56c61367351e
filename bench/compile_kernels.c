#include "compile_kernels.h"

#include <math.h>

#define SERIES(number)                                                     \
    FERRY_KERNEL(series_##number, SERIES_PARAMETERS)                       \
    {                                                                      \
        FERRY_REDUCE(i, FERRY_SUM(double, sum))                            \
            sum += sin(salt * (double)i) * pow((double)i, 1.0 / (number)); \
    }
#define FOUR_SERIES(tens) SERIES(tens##0) SERIES(tens##1) SERIES(tens##2) SERIES(tens##3)

FOUR_SERIES(1)
FOUR_SERIES(2)
FOUR_SERIES(3)
FOUR_SERIES(4)
