/* A matrix's description, for people and for programs. */
#ifndef CLI_COMMANDS_MATRIX_DESCRIPTION_H
#define CLI_COMMANDS_MATRIX_DESCRIPTION_H

#include "picture.h"
#include "statistics.h"

#include <jansson.h>

typedef struct {
    const char *source;
    const ferry_matrix *matrix;
    int64_t parts;
    row_statistics statistics;
    picture pattern;
} description;

/* Unless all are wanted, many different row lengths are grouped by powers of two. */
void print_description(const description *d, bool lists_all_lengths);

/* NULL if memory runs out. */
json_t *description_as_json(const description *d);

#endif
