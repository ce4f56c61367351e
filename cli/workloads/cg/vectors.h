/* A system's vectors on their way between files, ranks and devices. The host holds them as doubles,
 * whatever the solver's type. All ranks make these calls, and only rank 0 opens files. */
#ifndef CLI_CG_VECTORS_H
#define CLI_CG_VECTORS_H

#include <ferry/matrix.h>

/* Gives the elements of the rows in `own`, for free(), even after a failure. */
ferry_status cg_read_vector(const char *path, size_t memory_limit, const ferry_matrix *own,
                            double **elements);

/* `elements` are those of the rows in `own`, on the queue's device. */
ferry_status cg_write_vector(const char *path, const ferry_matrix *own, ferry_queue *queue,
                             ferry_type type, const void *elements);

/* A copy for free(), or NULL if memory lacks. */
float *cg_round_to_floats(const double *numbers, ferry_index count);

/* These two are local. The first allocates `*on_device`. */
ferry_status cg_upload_vector(ferry_queue *queue, ferry_type type, ferry_index count,
                              const double *elements, void **on_device);
ferry_status cg_download_vector(ferry_queue *queue, ferry_type type, ferry_index count,
                                const void *on_device, double *elements);

#endif
