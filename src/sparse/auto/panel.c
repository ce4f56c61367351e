#include "sparse/auto/panel.h"

#include <stdlib.h>

ferry_status ferry_new_spans(ferry_spmv_plan *plan, ferry_index count, positions *array)
{
    *array = (positions){0};
    return plan->matrix.offsets.wide ? PLAN_NEW(plan, &array->wide, count)
                                     : PLAN_NEW(plan, &array->narrow, count);
}

int32_t ferry_batch_rows(const ferry_spmv_plan *plan, ferry_index rows, int32_t most,
                         ferry_index least_entries)
{
    enum { LEAST_ROWS = 64 };
    const ferry_index all = plan->matrix.entries;
    const ferry_index entries = greater(all / plan->compute_units, least_entries);
    while (most > LEAST_ROWS && most * (all / rows) > entries)
        most /= 2;
    return most;
}

void ferry_add_totals(unit_totals *sums, unit_totals more)
{
    sums->units += more.units;
    sums->pieces += more.pieces;
    sums->values += more.values;
    sums->indices += more.indices;
    for (int encoding = 0; encoding < ENCODINGS; encoding++)
        sums->values_by_encoding[encoding] += more.values_by_encoding[encoding];
}

static ferry_status sum_batches(ferry_queue *queue, ferry_index batches, unit_totals *totals,
                                unit_totals *sums)
{
    size_t bytes = (size_t)batches * sizeof *totals;
    unit_totals *host = malloc(bytes);
    if (!host)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a plan");
    ferry_status status = ferry_copy(queue, host, totals, bytes);
    for (ferry_index batch = 0; status == FERRY_OK && batch < batches; batch++) {
        unit_totals own = host[batch];
        host[batch] = *sums;
        ferry_add_totals(sums, own);
    }
    if (status == FERRY_OK)
        status = ferry_copy(queue, totals, host, bytes);
    free(host);
    return status;
}

ferry_status ferry_place_batches(ferry_spmv_plan *plan, ferry_index batches, unit_totals *totals,
                                 size_t unit_bytes, panel *made)
{
    const size_t value_bytes = ferry_type_bytes(plan->matrix.type);
    FERRY_TRY(sum_batches(plan->queue, batches, totals, &made->totals));
    FERRY_TRY(ferry_plan_allocate(plan, &made->units, made->totals.units, unit_bytes));
    FERRY_TRY(ferry_plan_allocate(plan, &made->values, made->totals.values, value_bytes));
    if (made->totals.pieces == 0)
        return FERRY_OK;
    FERRY_TRY(PLAN_NEW(plan, &made->pieces, made->totals.pieces));
    return ferry_plan_allocate(plan, &made->piece_sums, made->totals.pieces, value_bytes);
}
