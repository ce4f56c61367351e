/* A device's ceiling is its best stream bandwidth on arrays beyond the caches. */
#ifndef CLI_STREAM_CEILING_H
#define CLI_STREAM_CEILING_H

#include "cases.h"

/* The array length for a ceiling: beyond the caches, as far as memory allows. */
ferry_index ceiling_array_length(const harness *h, const target *on);

/* Counts a result on arrays of at least that length towards the ceiling. */
void raise_ceiling(target *on, const stream_arrays *arrays, double bandwidth);

/* Takes a few runs of a few cases, unless the ceiling is known or not wanted. */
void measure_ceiling(harness *h, target *on);

#endif
