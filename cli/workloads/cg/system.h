/* A rank's rows of A x = b, in host memory. */
#ifndef CLI_CG_SYSTEM_H
#define CLI_CG_SYSTEM_H

#include "harness/harness.h"
#include "terminal/terminal.h"

#include <ferry/matrix.h>

typedef struct {
    const char *format;
    const char *b_path;     /* NULL for b = A 1 */
    const char *guess_path; /* NULL to start from 0 */
    bool is_single;
} cg_inputs;

typedef struct {
    const char *source;
    cg_inputs inputs;
    short_text name;
    ferry_matrix matrix;
    int32_t *narrow_offsets; /* NULL if the entries are too many */
    float *single_values;    /* NULL for a solve in doubles */
    double *b, *guess;
    double largest_b; /* in magnitude, of all ranks */
    ferry_index all_entries;
    ferry_index first_column, end_column; /* between which its entries lie */
} cg_system;

/* Reads a file, "-" or a generator, unless it cannot be solved on all of `h`'s targets. All ranks
 * call it. Call cg_free_system() even after a failure. */
ferry_status cg_read_system(const harness *h, const char *source, const cg_inputs *inputs,
                            cg_system *system);

/* The same for A x = A 1, in doubles. */
ferry_status cg_load_system(const harness *h, const char *source, const char *format,
                            cg_system *system);
void cg_free_system(cg_system *system);

static inline ferry_type cg_type(const cg_system *system)
{
    return system->inputs.is_single ? FERRY_F32 : FERRY_F64;
}

/* In the solver's type. */
ferry_csr cg_own_rows(const cg_system *system);

/* What a rank with these rows needs in all. */
memory_need cg_memory_need(const cg_inputs *inputs, double rows, double entries,
                           const ferry_device *device);

#endif
