/* Files that hold one vector. */
#ifndef FERRY_IO_VECTOR_FILE_H
#define FERRY_IO_VECTOR_FILE_H

#include <ferry/status.h>

/* Reads exactly `count` values: one number a line, or a Matrix Market array. */
ferry_status ferry_read_vector(const char *path, ferry_index count, double *values);

/* Writes one number a line, in full precision. A failure leaves any old file as it was. */
ferry_status ferry_write_vector(const char *path, ferry_index count, const double *values);

#endif
