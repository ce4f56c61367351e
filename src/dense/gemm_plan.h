/* Chooses how a device's teams share a matrix product. */
#ifndef FERRY_DENSE_GEMM_PLAN_H
#define FERRY_DENSE_GEMM_PLAN_H

#include "dense/gemm_kernels.h"

#include <ferry/queue.h>
#include <ferry/type.h>

/* Tuning files hold these numbers. */
typedef enum { GEMM_PACKED, GEMM_LARGE_TILES, GEMM_MEDIUM_TILES, GEMM_SMALL_TILES } gemm_variant;

typedef struct {
    gemm_variant variant;
    ferry_index rows, columns, depth; /* of a team */
    int lanes, stages;
    size_t scratch_bytes;
} gemm_plan;

/* The sizes are positive. */
gemm_plan ferry_plan_gemm(ferry_queue *queue, ferry_type type, ferry_index m, ferry_index n,
                          ferry_index k);

/* Completes a plan whose variant of tiles, and most stages, are set. Returns false if that variant
 * does not fit the device or the sizes. */
bool ferry_plan_gemm_tiles(ferry_queue *queue, ferry_type type, ferry_index m, ferry_index n,
                           ferry_index k, gemm_plan *plan);

#endif
