/* Which files a conversion into a folder reads, and where each goes. */
#ifndef CLI_COMMANDS_MATRIX_BATCH_H
#define CLI_COMMANDS_MATRIX_BATCH_H

#include "harness/files/kind.h"

typedef struct {
    char *source, *target;
} conversion;

typedef struct {
    const char *folder, *ending; /* of the targets; the ending has no dot */
    file_kind kind;
    conversion *items;
    size_t count, capacity;
} batch;

/* Lists the sources, and the matrix files in those that are folders, whose subfolders the targets
 * keep. Refuses targets that coincide, or would replace a source or a file of another kind.
 * Nothing is written. */
ferry_status plan_batch(batch *plan, const char *const *sources, int source_count);

void free_batch(batch *plan);

bool is_folder(const char *path);

/* Whether the ending is that of a matrix format or of an archive, compressed or not. */
bool names_matrix_file(const char *path);

/* Makes the folders that lead to a target. */
ferry_status make_folders_for(const char *target);

#endif
