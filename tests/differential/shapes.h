/* The extents and hints with which a generated kernel is launched. */
#ifndef DIFFERENTIAL_SHAPES_H
#define DIFFERENTIAL_SHAPES_H

#include "trial.h"

typedef struct {
    ferry_index rows, columns;
} extents;

extents few_rows(const trial *kernel, ferry_index most_columns, uint64_t *seed);

/* Ranges in which a GPU takes a version of FERRY_FOR by itself, if the body suits. */
typedef enum { FOR_128_REGISTERS, FOR_64_REGISTERS, FOR_DEEPENING, LENGTH_COUNT } range_length;
extents long_range(const ferry_device *gpu, range_length length, uint64_t *seed);

ferry_shape shape_for(const trial *kernel, extents size, uint64_t *seed);

/* Ferry's own tiles, or others: of odd lanes, and with iterations down and across. */
ferry_shape with_any_tiles(ferry_shape shape, const trial *kernel, uint64_t *seed);

ferry_shape with_any_budget(ferry_shape shape, uint64_t *seed);

/* The tiles of a deepened version as hints, in a range that has a whole tile and parts of others.
 * There is one for each depth, down and across. */
enum { DEEPENING_COUNT = 6 };
ferry_shape deepened_by_hand(const ferry_device *gpu, const trial *kernel, int number,
                             extents *size, uint64_t *seed);

#endif
