/* MKL's sparse product. It is loaded at run time, so that building needs none of it. */
#include "backends/loader/library.h"
#include "harness/machine.h"
#include "spmv_peer.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    BASE_ZERO = 0,
    NON_TRANSPOSE = 10,
    ROW_MAJOR = 101,
    COLUMN_MAJOR = 102,
    EXPECTED_CALLS = 100000
};

typedef struct {
    int type, fill, diagonal;
} description;

static const description general = {20, 42, 50};

typedef int create_csr(void **matrix, int base, int rows, int cols, const int32_t *starts,
                       const int32_t *ends, const int32_t *columns, const void *values);

static struct {
    bool is_loaded;
    void (*set_threads)(int threads);
    void (*set_dynamic)(int may_use_fewer);
    create_csr *create_f32, *create_f64;
    int (*hint)(void *matrix, int operation, description kind, int calls);
    int (*block_hint)(void *matrix, int operation, description kind, int layout, int vectors,
                      int calls);
    int (*optimize)(void *matrix);
    int (*mv_f32)(int operation, float alpha, void *matrix, description kind, const float *x,
                  float beta, float *y);
    int (*mv_f64)(int operation, double alpha, void *matrix, description kind, const double *x,
                  double beta, double *y);
    int (*mm_f64)(int operation, double alpha, void *matrix, description kind, int layout,
                  const double *x, int vectors, int x_stride, double beta, double *y, int y_stride);
    int (*destroy)(void *matrix);
} mkl;

ferry_status load_mkl(int threads)
{
    /* On the threads that Ferry uses, since two pools would fight for the cores. */
    setenv("MKL_THREADING_LAYER", "GNU", 0);
    const char *root = getenv("MKLROOT");
    char in_root[PATH_MAX];
    snprintf(in_root, sizeof in_root, "%s/lib/libmkl_rt.so", root ? root : "");
    const char *files[] = {"libmkl_rt.so.2", "libmkl_rt.so", root ? in_root : NULL, NULL};
    const ferry_symbol symbols[] = {{"MKL_Set_Num_Threads", &mkl.set_threads},
                                    {"MKL_Set_Dynamic", &mkl.set_dynamic},
                                    {"mkl_sparse_s_create_csr", &mkl.create_f32},
                                    {"mkl_sparse_d_create_csr", &mkl.create_f64},
                                    {"mkl_sparse_set_mv_hint", &mkl.hint},
                                    {"mkl_sparse_set_mm_hint", &mkl.block_hint},
                                    {"mkl_sparse_optimize", &mkl.optimize},
                                    {"mkl_sparse_s_mv", &mkl.mv_f32},
                                    {"mkl_sparse_d_mv", &mkl.mv_f64},
                                    {"mkl_sparse_d_mm", &mkl.mm_f64},
                                    {"mkl_sparse_destroy", &mkl.destroy},
                                    {0}};
    FERRY_TRY(ferry_load_library("MKL", files, symbols));
    mkl.set_dynamic(0);
    mkl.set_threads(threads);
    mkl.is_loaded = true;
    return FERRY_OK;
}

typedef struct {
    const peer_product *product;
    void *matrix;
} handle;

static ferry_status check(int status)
{
    return status ? ferry_fail(FERRY_ERROR_DEVICE, "MKL gave status %d", status) : FERRY_OK;
}

static ferry_status prepare_plain(const peer_product *product, void **state)
{
    if (!mkl.is_loaded)
        return FERRY_ERROR_UNSUPPORTED;
    handle *made = *state = calloc(1, sizeof *made);
    if (!made)
        return out_of_host_memory();
    made->product = product;
    const ferry_csr *a = &product->matrix;
    const int32_t *offsets = a->offsets;
    create_csr *create = a->value_type == FERRY_F32 ? mkl.create_f32 : mkl.create_f64;
    return check(create(&made->matrix, BASE_ZERO, (int)a->rows, (int)a->cols, offsets, offsets + 1,
                        a->columns, a->values));
}

static int layout_of(const peer_product *product)
{
    return product->order == FERRY_ROW_MAJOR ? ROW_MAJOR : COLUMN_MAJOR;
}

static ferry_status prepare_optimised(const peer_product *product, void **state)
{
    FERRY_TRY(prepare_plain(product, state));
    const handle *made = *state;
    FERRY_TRY(check(product->vectors
                        ? mkl.block_hint(made->matrix, NON_TRANSPOSE, general, layout_of(product),
                                         product->vectors, EXPECTED_CALLS)
                        : mkl.hint(made->matrix, NON_TRANSPOSE, general, EXPECTED_CALLS)));
    return check(mkl.optimize(made->matrix));
}

static ferry_status run(void *state)
{
    const handle *h = state;
    const peer_product *p = h->product;
    if (p->vectors)
        return check(mkl.mm_f64(NON_TRANSPOSE, 1, h->matrix, general, layout_of(p), p->x,
                                p->vectors, (int)block_stride(p, p->matrix.cols), 0, p->y,
                                (int)block_stride(p, p->matrix.rows)));
    return check(p->matrix.value_type == FERRY_F32
                     ? mkl.mv_f32(NON_TRANSPOSE, 1, h->matrix, general, p->x, 0, p->y)
                     : mkl.mv_f64(NON_TRANSPOSE, 1, h->matrix, general, p->x, 0, p->y));
}

static void release(void *state)
{
    handle *h = state;
    if (h->matrix)
        mkl.destroy(h->matrix);
    free(h);
}

const spmv_peer mkl_optimised = {"MKL opt", prepare_optimised, run, release};
const spmv_peer mkl_plain = {"MKL", prepare_plain, run, release};
