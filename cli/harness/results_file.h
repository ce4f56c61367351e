/* The file of --results. Only the document of a finished command replaces an earlier file. Until
 * then the results so far are kept in a checkpoint: the file itself if it is new, or else one
 * beside it.
 */
#ifndef CLI_HARNESS_RESULTS_FILE_H
#define CLI_HARNESS_RESULTS_FILE_H

#include "files/claims.h"

#include <jansson.h>

typedef struct {
    const char *path;   /* NULL without --results */
    char *partial_path; /* NULL for a pipe or a device, which is written once */
    double start_seconds, spent_seconds;
    bool has_warned;
} results_file;

/* Saves `document` as the first checkpoint, under a name that no other file has or will have. */
ferry_status start_results_file(results_file *file, const file_claims *claims,
                                const json_t *document);

/* False while checkpoints have had their share of the time. */
bool is_checkpoint_due(const results_file *file);

/* A failure is only a warning: the last checkpoint stays, and there may be room again by the end.
 */
void save_checkpoint(results_file *file, const json_t *document);

/* If the document cannot be written, it goes to standard error. */
ferry_status finish_results_file(const results_file *file, const json_t *document,
                                 bool is_complete);

#endif
