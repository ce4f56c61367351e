#include "openblas.h"

#include "backends/loader/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROW_MAJOR = 101, PLAIN = 111 };

#define CBLAS_GEMM(T)                                                                       \
    (int order, int on_a, int on_b, int m, int n, int k, T alpha, const T *a, int a_stride, \
     const T *b, int b_stride, T beta, T *c, int c_stride)
#define CBLAS_GEMV(T)                                                                  \
    (int order, int on_a, int m, int n, T alpha, const T *a, int a_stride, const T *x, \
     int x_stride, T beta, T *y, int y_stride)
static void(*sgemm) CBLAS_GEMM(float);
static void(*dgemm) CBLAS_GEMM(double);
static void(*sgemv) CBLAS_GEMV(float);
static void(*dgemv) CBLAS_GEMV(double);

bool load_openblas(const ferry_device *device)
{
    /* Its own choice falls back to older instructions on processors that it does not know. */
    if (strcmp(device->target, "avx512") == 0)
        setenv("OPENBLAS_CORETYPE", "SkylakeX", 1);
    void (*set_threads)(int threads);
    const char *(*configuration)(void);
    const ferry_symbol symbols[] = {{"cblas_sgemm", &sgemm},
                                    {"cblas_dgemm", &dgemm},
                                    {"cblas_sgemv", &sgemv},
                                    {"cblas_dgemv", &dgemv},
                                    {"openblas_set_num_threads", &set_threads},
                                    {"openblas_get_config", &configuration},
                                    {0}};
    if (ferry_load_library("OpenBLAS", (const char *[]){"libopenblas.so.0", NULL}, symbols)) {
        printf("  skipped: %s\n", ferry_error());
        return false;
    }
    set_threads(device->compute_units);
    printf("  %s\n", configuration());
    return true;
}

#define GEMM_ARGUMENTS(call)                                                                     \
    ROW_MAJOR, PLAIN + (call)->transposes_a, PLAIN + (call)->transposes_b, (call)->m, (call)->n, \
        (call)->k, 1, (call)->a, a_stride_of(call), (call)->b, b_stride_of(call), 0, (call)->c,  \
        (call)->n

ferry_status openblas_gemm(ferry_queue *queue, const dense_call *call)
{
    (void)queue;
    call->type == FERRY_F32 ? sgemm(GEMM_ARGUMENTS(call)) : dgemm(GEMM_ARGUMENTS(call));
    return FERRY_OK;
}

#define GEMV_ARGUMENTS(call)                                                                   \
    ROW_MAJOR, PLAIN + (call)->transposes_a, a_rows_of(call), a_stride_of(call), 1, (call)->a, \
        a_stride_of(call), (call)->b, 1, 0, (call)->c, 1

ferry_status openblas_gemv(ferry_queue *queue, const dense_call *call)
{
    (void)queue;
    call->type == FERRY_F32 ? sgemv(GEMV_ARGUMENTS(call)) : dgemv(GEMV_ARGUMENTS(call));
    return FERRY_OK;
}
