/* A rank's rows of A x = A 1, in host memory. */
#ifndef CLI_CG_SYSTEM_H
#define CLI_CG_SYSTEM_H

#include "harness/harness.h"
#include "terminal/terminal.h"

#include <ferry/matrix.h>

typedef struct {
    const char *source;
    short_text name;
    ferry_matrix matrix;
    int32_t *narrow_offsets; /* NULL if the entries are too many */
    double *b;
    double largest_b; /* in magnitude, of all ranks */
    ferry_index all_entries;
    ferry_index first_column, end_column; /* between which its entries lie */
} cg_system;

/* Reads a file, "-" or a generator, unless it cannot be solved on all of `h`'s targets. All ranks
 * call it. Call cg_free_system() even after a failure. */
ferry_status cg_load_system(const harness *h, const char *source, const char *format,
                            cg_system *system);
void cg_free_system(cg_system *system);

ferry_csr cg_own_rows(const cg_system *system);

/* What a rank with these rows needs in all. */
memory_need cg_memory_need(double rows, double entries, const ferry_device *device);

#endif
