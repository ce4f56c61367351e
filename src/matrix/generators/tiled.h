/* A file's matrix repeated along the diagonal, named like "gen:tiled:300:plant.mtx". */
#ifndef FERRY_MATRIX_GENERATORS_TILED_H
#define FERRY_MATRIX_GENERATORS_TILED_H

#include "matrix/matrix.h"

bool ferry_is_tiled(const char *name);

typedef ferry_status ferry_file_reader(const char *path, const ferry_matrix_read_options *options,
                                       ferry_matrix_part *part);

/* Each part reads the whole file, and makes only its own rows. */
ferry_status ferry_tile_part(const char *name, ferry_file_reader *read_file,
                             const ferry_matrix_read_options *options, ferry_matrix_part *part);

#endif
