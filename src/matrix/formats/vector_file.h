/* Files that hold one vector. */
#ifndef FERRY_MATRIX_FORMATS_VECTOR_FILE_H
#define FERRY_MATRIX_FORMATS_VECTOR_FILE_H

#include "runtime/types.h"

#include <ferry/status.h>

typedef struct {
    ferry_type type;
    ferry_index count;
    void *values;
} ferry_vector;

/* Fills a vector whose type is set, with values from malloc. A count below 0 takes as many as the
 * file has, within `memory_limit` bytes. A number that the type cannot hold is refused.
 * A complex value is "re im", or a lone real number. */
ferry_status ferry_read_typed_vector(const char *path, size_t memory_limit, ferry_vector *vector);

/* Writes one value a line, in full precision, as ferry_write_file does. */
ferry_status ferry_write_typed_vector(const char *path, const ferry_vector *vector);

#endif
