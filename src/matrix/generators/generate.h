/* Synthetic matrices, named like "gen:stencil27:160". */
#ifndef FERRY_MATRIX_GENERATORS_GENERATE_H
#define FERRY_MATRIX_GENERATORS_GENERATE_H

#include "matrix/matrix.h"

bool ferry_is_generator(const char *name);

/* The same name gives the same bits, whatever the thread count. The split goes by the entries to
 * expect, so no rows of other parts are made. */
ferry_status ferry_matrix_generate_part(const char *name, const ferry_matrix_read_options *options,
                                        ferry_matrix_part *part);

#endif
