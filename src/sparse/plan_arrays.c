/* The device memory of a plan. It is freed in one place, so planning may fail anywhere. */
#include "sparse/plan.h"

#include <stdlib.h>
#include <string.h>

struct plan_array {
    plan_array *next;
    void *start;
    size_t bytes;
};

ferry_status ferry_plan_allocate(ferry_spmv_plan *plan, void *pointer_address, ferry_index count,
                                 size_t element_bytes)
{
    plan_array *array = malloc(sizeof *array);
    if (!array)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a plan");
    count = count ? count : 1;
    ferry_status status = ferry_allocate(plan->queue, &array->start, count, element_bytes);
    if (status != FERRY_OK) {
        free(array);
        return status;
    }
    array->bytes = (size_t)count * element_bytes;
    array->next = plan->arrays;
    plan->arrays = array;
    plan->report.bytes += array->bytes;
    memcpy(pointer_address, &array->start, sizeof array->start);
    return FERRY_OK;
}

ferry_status ferry_plan_copy(ferry_spmv_plan *plan, void *pointer_address, const void *from,
                             ferry_index count, size_t element_bytes)
{
    FERRY_TRY(ferry_plan_allocate(plan, pointer_address, count, element_bytes));
    return ferry_copy(plan->queue, plan->arrays->start, from, (size_t)count * element_bytes);
}

size_t ferry_plan_bytes_of(const ferry_spmv_plan *plan, const void *array)
{
    const plan_array *each = plan->arrays;
    while (each && each->start != array)
        each = each->next;
    return each ? each->bytes : 0;
}

static void release_first(ferry_spmv_plan *plan, plan_array **list)
{
    plan_array *array = *list;
    *list = array->next;
    plan->report.bytes -= array->bytes;
    ferry_free(plan->queue, array->start);
    free(array);
}

void ferry_plan_release(ferry_spmv_plan *plan, const void *array)
{
    plan_array **list = &plan->arrays;
    while (*list && (*list)->start != array)
        list = &(*list)->next;
    if (*list)
        release_first(plan, list);
}

void ferry_plan_release_all(ferry_spmv_plan *plan)
{
    while (plan->arrays)
        release_first(plan, &plan->arrays);
}

ferry_status ferry_plan_read_offsets(const ferry_spmv_plan *plan, ferry_index first,
                                     ferry_index count, int64_t *offsets)
{
    positions from = plan->matrix.offsets;
    if (from.wide)
        return ferry_copy(plan->queue, offsets, from.wide + first, (size_t)count * sizeof(int64_t));
    FERRY_TRY(
        ferry_copy(plan->queue, offsets, from.narrow + first, (size_t)count * sizeof(int32_t)));
    /* From the back, so that no offset is overwritten before it has been widened. */
    for (ferry_index i = count - 1; i >= 0; i--) {
        int32_t narrow;
        memcpy(&narrow, (char *)offsets + (size_t)i * sizeof narrow, sizeof narrow);
        offsets[i] = narrow;
    }
    return FERRY_OK;
}
