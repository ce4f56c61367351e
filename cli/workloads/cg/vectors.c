#include "vectors.h"

#include "harness/ranks/ranks.h"
#include "terminal/terminal.h"

#include <ferry/memory.h>
#include <ferry/type.h>

#include <stdlib.h>

ferry_status cg_read_vector(const char *path, size_t memory_limit, const ferry_matrix *own,
                            double **elements)
{
    *elements = calloc((size_t)own->rows + 1, sizeof **elements);
    if (!*elements)
        return out_of_host_memory();
    ferry_vector whole = {FERRY_F64, own_rank() == 0 ? own->all_rows : 0, NULL};
    if (own_rank() == 0)
        FERRY_TRY(ferry_vector_read(path, memory_limit, &whole));
    ferry_status status =
        fetch_from_ranks((array_run){whole.values, 0, whole.count},
                         (array_run){*elements, own->first_row, own->rows}, sizeof **elements);
    free(whole.values);
    return status;
}

ferry_status cg_write_vector(const char *path, const ferry_matrix *own, ferry_queue *queue,
                             ferry_type type, const void *elements)
{
    size_t bytes = ferry_type_bytes(type);
    ferry_vector whole = {type, own_rank() == 0 ? own->all_rows : 0, NULL};
    char *both = calloc((size_t)(own->rows + whole.count) + 1, bytes);
    if (!both)
        return out_of_host_memory();
    whole.values = both + (size_t)own->rows * bytes;
    ferry_status status = ferry_copy(queue, both, elements, (size_t)own->rows * bytes);
    if (status == FERRY_OK)
        status = fetch_from_ranks((array_run){both, own->first_row, own->rows},
                                  (array_run){whole.values, 0, whole.count}, bytes);
    if (status == FERRY_OK && own_rank() == 0)
        status = ferry_vector_write(path, &whole);
    free(both);
    return status;
}

float *cg_round_to_floats(const double *numbers, ferry_index count)
{
    float *rounded = calloc((size_t)count + 1, sizeof *rounded);
    if (!rounded)
        return NULL;
#pragma omp parallel for
    for (ferry_index i = 0; i < count; i++)
        rounded[i] = (float)numbers[i];
    return rounded;
}

ferry_status cg_upload_vector(ferry_queue *queue, ferry_type type, ferry_index count,
                              const double *elements, void **on_device)
{
    FERRY_TRY(ferry_allocate(queue, on_device, count, ferry_type_bytes(type)));
    if (type == FERRY_F64)
        return ferry_copy(queue, *on_device, elements, (size_t)count * sizeof *elements);
    float *rounded = cg_round_to_floats(elements, count);
    if (!rounded)
        return out_of_host_memory();
    ferry_status status = ferry_copy(queue, *on_device, rounded, (size_t)count * sizeof *rounded);
    free(rounded);
    return status;
}

ferry_status cg_download_vector(ferry_queue *queue, ferry_type type, ferry_index count,
                                const void *on_device, double *elements)
{
    if (type == FERRY_F64)
        return ferry_copy(queue, elements, on_device, (size_t)count * sizeof *elements);
    float *singles = calloc((size_t)count + 1, sizeof *singles);
    if (!singles)
        return out_of_host_memory();
    ferry_status status = ferry_copy(queue, singles, on_device, (size_t)count * sizeof *singles);
    for (ferry_index i = 0; i < count; i++)
        elements[i] = singles[i];
    free(singles);
    return status;
}
