/* The kernels of the matrix-vector product. */
#ifndef FERRY_DENSE_GEMV_KERNELS_H
#define FERRY_DENSE_GEMV_KERNELS_H

#include "algorithms/indices.h"

/* A team takes a band of the stored matrix's rows in a strip of its columns. If several teams share
 * a sum, `y` holds one result for each of them, `part_stride` apart.
 *
 * Sums of columns may be taken for several matrices side by side, the sheets. Their results are
 * `sheet_stride` apart. */
typedef struct {
    ferry_index rows, columns, stride, x_stride, y_stride, part_stride, sheet_stride;
    ferry_index band_rows, strip_columns, bands, strips;
    int32_t width; /* a GPU's lanes along a row */
} gemv_problem;

/* A GPU's lane, and a CPU's thread, read this many rows at once. */
enum { LANE_DOT_ROWS = 4, LANE_SUM_ROWS = 8, THREAD_ROWS = 8 };

/* Without an x, the sums of columns give each row the weight 1. */
#define GEMV_PARAMETERS(T)                                                        \
    (gemv_problem, p), (T, alpha), (FERRY_IN(T), a), (FERRY_IN(T), x), (T, beta), \
        (FERRY_INOUT(T), y)

typedef struct {
    ferry_index sheet, band, strip;
    ferry_index top, bottom, left, right;
} gemv_share;

FERRY_FORCE_INLINE gemv_share gemv_share_of(gemv_problem p, uint32_t team)
{
    uint32_t strips = (uint32_t)p.strips, bands = (uint32_t)p.bands;
    ferry_index strip = team % strips, band = team / strips % bands;
    ferry_index top = band * p.band_rows, left = strip * p.strip_columns;
    gemv_share share = {team / strips / bands,
                        band,
                        strip,
                        top,
                        lesser(top + p.band_rows, p.rows),
                        left,
                        lesser(left + p.strip_columns, p.columns)};
    return share;
}

#define DECLARE_GEMV_KERNELS(suffix, T)                                                           \
    FERRY_DECLARE_KERNEL(ferry_dot_rows_by_lanes##suffix, (int, is_aligned), GEMV_PARAMETERS(T)); \
    FERRY_DECLARE_KERNEL(ferry_sum_columns_by_lanes##suffix, (int, is_aligned), (int, is_frugal), \
                         GEMV_PARAMETERS(T));                                                     \
    FERRY_DECLARE_KERNEL(ferry_dot_rows_by_vectors##suffix, GEMV_PARAMETERS(T));                  \
    FERRY_DECLARE_KERNEL(ferry_sum_columns_by_vectors##suffix, GEMV_PARAMETERS(T))
DECLARE_GEMV_KERNELS(_f32, float);
DECLARE_GEMV_KERNELS(_f64, double);

#endif
