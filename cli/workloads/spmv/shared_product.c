#include "shared_product.h"

#include "harness/ranks/ranks.h"
#include <ferry/matrix.h>

#include <stdlib.h>

static ferry_status set_up(void *state)
{
    spmv_shared_product *p = state;
    const spmv_problem *problem = p->arrays->problem;
    const transport *link = ranks_transport();
    FERRY_TRY(spmv_upload_arrays(p->arrays));
    FERRY_TRY(meet_ranks("planning a product"));
    FERRY_TRY(
        link->plan(p->arrays->queue, &problem->matrix, problem->x_count, p->options, &p->share));
    p->plan = link->report(p->share).plan;
    p->plan.bytes = (size_t)sum_over_ranks((double)p->plan.bytes);
    p->plan.seconds = highest_of_ranks(p->plan.seconds);
    return check_ranks();
}

static ferry_status poison(void *state)
{
    return spmv_poison(((const spmv_shared_product *)state)->arrays);
}

static ferry_status reset(void *state)
{
    return spmv_restore_y(((const spmv_shared_product *)state)->arrays);
}

static ferry_status launch(void *state)
{
    const spmv_shared_product *p = state;
    return ranks_transport()->multiply(p->share, spmv_operands_of(p->arrays));
}

static ferry_status launch_local(void *state)
{
    const spmv_shared_product *p = state;
    return ranks_transport()->multiply_local(p->share, spmv_operands_of(p->arrays));
}

static ferry_status check(void *state)
{
    const spmv_shared_product *p = state;
    FERRY_TRY(meet_ranks("checking a product"));
    FERRY_TRY(ranks_transport()->wait(p->share));
    return spmv_check(p->arrays);
}

void spmv_measure_shared_product(harness *h, spmv_shared_product *p, spmv_row *row)
{
    row->what.steps = (trial_steps){set_up, poison, reset, launch, check};
    row->what.launch_local = launch_local;
    row->what.state = p;
    row->result = measure_trial(h, row->on, &row->what);
    row->plan = p->plan.variant ? &p->plan : NULL;
    row->product_seconds = row->result.median;
}

void spmv_free_shared_product(spmv_shared_product *p)
{
    if (p->share)
        ranks_transport()->destroy(p->share);
}

ferry_status spmv_write_shared_y(const spmv_device_arrays *arrays, const char *path)
{
    const spmv_problem *problem = arrays->problem;
    ferry_vector y = {problem->matrix.value_type, own_rank() == 0 ? problem->all_rows : 0, NULL};
    size_t bytes = ferry_type_bytes(y.type);
    y.values = calloc((size_t)y.count + 1, bytes);
    if (!y.values)
        return out_of_host_memory();
    ferry_status status =
        fetch_from_ranks((array_run){arrays->host_y, problem->first_row, problem->y_count},
                         (array_run){y.values, 0, y.count}, bytes);
    if (status == FERRY_OK && own_rank() == 0)
        status = ferry_vector_write(path, &y);
    free(y.values);
    return status;
}
