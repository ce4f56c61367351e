/* Synthetic matrices, named like "gen:stencil27:160". */
#ifndef FERRY_MATRIX_GENERATORS_GENERATE_H
#define FERRY_MATRIX_GENERATORS_GENERATE_H

#include "matrix/matrix.h"

bool ferry_is_generator(const char *name);

/* The same name gives the same bits, whatever the thread count. A matrix that would need more
 * than `limit` is refused before anything is allocated. */
ferry_status ferry_matrix_generate(const char *name, ferry_matrix_limit limit,
                                   ferry_matrix *matrix);

/* The same for one part. The split goes by the entries to expect, so no other rows are made. */
ferry_status ferry_matrix_generate_part(const char *name, ferry_matrix_limit limit,
                                        ferry_matrix_part *part);

#endif
