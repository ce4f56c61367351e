/* What a plan and its strategy know of each other. */
#ifndef FERRY_SPARSE_STRATEGY_H
#define FERRY_SPARSE_STRATEGY_H

#include "sparse/spmv.h"

enum { MAX_PLAN_ARRAYS = 8 };

typedef struct {
    const char *name;
    ferry_device_class best_on;
    size_t layout_bytes; /* of what the strategy keeps in the plan's `layout` */
    ferry_status (*prepare)(ferry_spmv_plan *plan, const ferry_matrix *matrix);
    ferry_status (*multiply)(const ferry_spmv_plan *plan, double alpha, const double *x,
                             double beta, double *y);
} spmv_strategy;

struct ferry_spmv_plan {
    ferry_queue *queue;
    const spmv_strategy *strategy;
    int32_t *columns;
    double *values;
    void *layout;
    void *arrays[MAX_PLAN_ARRAYS];
    int array_count;
};

/* A device array that lives as long as the plan: a copy of `host`, unless that is NULL. */
ferry_status ferry_spmv_add_array(ferry_spmv_plan *plan, void *pointer_address, const void *host,
                                  ferry_index count, size_t element_bytes);

extern const spmv_strategy ferry_spmv_row_runs, ferry_spmv_entry_tiles;

#endif
