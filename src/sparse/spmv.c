#include "sparse/strategy.h"

#include <ferry/memory.h>

#include <stdlib.h>
#include <string.h>

static const spmv_strategy *const strategies[] = {&ferry_spmv_row_runs, &ferry_spmv_entry_tiles};
enum { STRATEGY_COUNT = sizeof strategies / sizeof *strategies };

const char *ferry_spmv_strategy_at(int index)
{
    return index >= 0 && index < STRATEGY_COUNT ? strategies[index]->name : NULL;
}

size_t ferry_spmv_plan_bytes(const ferry_matrix *matrix)
{
    /* Beyond CSR, a strategy keeps less than a byte for each row and every 16 entries. */
    size_t rows = (size_t)matrix->rows + 1, entries = (size_t)matrix->entries;
    return entries * (sizeof(double) + sizeof(int32_t)) + rows * sizeof(int64_t) + rows +
           entries / 16 + 4096;
}

ferry_status ferry_spmv_add_array(ferry_spmv_plan *plan, void *pointer_address, const void *host,
                                  ferry_index count, size_t element_bytes)
{
    void **array = &plan->arrays[plan->array_count++];
    /* Never NULL, which kernels could not offset. */
    FERRY_TRY(ferry_allocate(plan->queue, array, count ? count : 1, element_bytes));
    memcpy(pointer_address, array, sizeof *array);
    return host ? ferry_copy(plan->queue, *array, host, (size_t)count * element_bytes) : FERRY_OK;
}

static const spmv_strategy *find_strategy(const char *name, const ferry_device *device)
{
    for (int i = 0; i < STRATEGY_COUNT; i++) {
        if (strcmp(name, strategies[i]->name) == 0 ||
            (strcmp(name, "auto") == 0 && strategies[i]->best_on == device->device_class))
            return strategies[i];
    }
    return NULL;
}

static ferry_status fill_plan(ferry_spmv_plan *plan, const ferry_matrix *matrix)
{
    FERRY_TRY(ferry_spmv_add_array(plan, &plan->columns, matrix->columns, matrix->entries,
                                   sizeof *plan->columns));
    FERRY_TRY(ferry_spmv_add_array(plan, &plan->values, matrix->values, matrix->entries,
                                   sizeof *plan->values));
    return plan->strategy->prepare(plan, matrix);
}

ferry_status ferry_spmv_plan_create(ferry_queue *queue, const ferry_matrix *matrix,
                                    const char *strategy_name, ferry_spmv_plan **plan)
{
    *plan = NULL;
    const spmv_strategy *strategy = find_strategy(strategy_name, ferry_queue_device(queue));
    if (!strategy)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "no strategy is called \"%s\"", strategy_name);
    ferry_spmv_plan *made = calloc(1, sizeof *made + strategy->layout_bytes);
    if (!made)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a plan");
    *made = (ferry_spmv_plan){.queue = queue, .strategy = strategy, .layout = made + 1};
    ferry_status status = fill_plan(made, matrix);
    if (status == FERRY_OK)
        *plan = made;
    else
        ferry_spmv_plan_destroy(made);
    return status;
}

const char *ferry_spmv_plan_strategy(const ferry_spmv_plan *plan)
{
    return plan->strategy->name;
}

ferry_status ferry_spmv(ferry_spmv_plan *plan, double alpha, const double *x, double beta,
                        double *y)
{
    return plan->strategy->multiply(plan, alpha, x, beta, y);
}

void ferry_spmv_plan_destroy(ferry_spmv_plan *plan)
{
    for (int i = 0; plan && i < plan->array_count; i++)
        ferry_free(plan->queue, plan->arrays[i]);
    free(plan);
}
