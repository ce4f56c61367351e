/* An iteration of conjugate gradients on a GPU, beside one from cuSPARSE and cuBLAS. */
#include "parts.h"

#if HAS_CUDA_PEERS
#include "peers/cublas_cg.h"
#include "terminal/terminal.h"
#include "workloads/cg/residual.h"

#include <ferry/cg.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Enough to dilute Ferry's one more product, for the true residual. */
enum { ITERATIONS = 100, PRODUCTS = 3, ARRAYS = 9 };

static const spmv_peer *const products[PRODUCTS] = {&cusparse_alg1, &cusparse_alg2,
                                                    &cusparse_sliced_ell};

typedef struct {
    cg_system system;
    peer_cg vectors; /* Ferry shares b and x */
    peer_product product;
    void *product_states[PRODUCTS];
    ferry_spmv_plan *plan;
    ferry_cg *solver;
    void *arrays[ARRAYS];
    int array_count;
} race;

static ferry_status run_ours(void *state)
{
    const race *r = state;
    const ferry_cg_report *report;
    FERRY_TRY(ferry_cg_solve_f64(r->solver, r->vectors.b, r->vectors.x, 0, ITERATIONS, &report));
    if (report->iterations == ITERATIONS)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_KERNEL, "it stopped early: %s", report->description);
}

static ferry_status run_with_alg1(void *state)
{
    const race *r = state;
    return cublas_cg(&r->vectors, products[0], r->product_states[0], ITERATIONS);
}

static ferry_status run_with_alg2(void *state)
{
    const race *r = state;
    return cublas_cg(&r->vectors, products[1], r->product_states[1], ITERATIONS);
}

static ferry_status run_with_sliced_ell(void *state)
{
    const race *r = state;
    return cublas_cg(&r->vectors, products[2], r->product_states[2], ITERATIONS);
}

static ferry_status poison(void *state)
{
    const peer_cg *on = &((const race *)state)->vectors;
    return ferry_fill(on->queue, on->x, on->rows, &(double){NAN}, sizeof *on->x);
}

static ferry_status check(void *state)
{
    const race *r = state;
    cg_residual found = {0};
    FERRY_TRY(cg_find_residual(&r->system, r->vectors.queue, r->vectors.x, &found));
    if (found.relative < 1e-10)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_KERNEL, "the relative residual is %g", found.relative);
}

/* Makes an array on the device, as a copy unless `from` is NULL. */
static ferry_status bring(race *r, void *pointer_address, const void *from, ferry_index count,
                          size_t element_bytes)
{
    void **array = &r->arrays[r->array_count++];
    FERRY_TRY(ferry_allocate(r->vectors.queue, array, count, element_bytes));
    memcpy(pointer_address, array, sizeof *array);
    return from ? ferry_copy(r->vectors.queue, *array, from, (size_t)count * element_bytes)
                : FERRY_OK;
}

static ferry_status prepare(race *r, ferry_queue *queue, const char *matrix)
{
    harness h = {0};
    FERRY_TRY(inspect_machine(&h.host));
    FERRY_TRY(cg_load_system(&h, matrix, NULL, &r->system));
    ferry_csr a = cg_own_rows(&r->system);
    peer_cg *v = &r->vectors;
    *v = (peer_cg){.queue = queue, .rows = (int)a.rows};
    FERRY_TRY(bring(r, (void *)&a.offsets, a.offsets, a.rows + 1, sizeof(int32_t)));
    FERRY_TRY(bring(r, (void *)&a.columns, a.columns, a.entries, sizeof(int32_t)));
    FERRY_TRY(bring(r, (void *)&a.values, a.values, a.entries, sizeof(double)));
    FERRY_TRY(bring(r, (void *)&v->b, r->system.b, a.rows, sizeof(double)));
    double **const scratch[] = {&v->x, &v->r, &v->p, &v->q};
    for (size_t k = 0; k < sizeof scratch / sizeof *scratch; k++)
        FERRY_TRY(bring(r, scratch[k], NULL, a.rows, sizeof(double)));
    FERRY_TRY(bring(r, &v->scalars, NULL, PEER_CG_SCALARS, sizeof(double)));
    r->product = (peer_product){queue, a, .x = v->p, .y = v->q};
    for (int k = 0; k < PRODUCTS; k++)
        FERRY_TRY(products[k]->prepare(&r->product, &r->product_states[k]));
    FERRY_TRY(ferry_spmv_plan_create(queue, &a, NULL, &r->plan));
    return ferry_cg_create(r->plan, NULL, &r->solver);
}

static ferry_status race_on(ferry_queue *queue, const char *matrix, double min_speed)
{
    race r = {0};
    ferry_status status = prepare(&r, queue, matrix);
    short_text name =
        format_text("an iteration on %s, of %" PRId64 " entries", matrix, r.product.matrix.entries);
    if (status == FERRY_OK)
        status = compare(
            &(comparison){.name = name.text,
                          .queue = queue,
                          .state = &r,
                          .poison = poison,
                          .check = check,
                          .ours = run_ours,
                          .peers = {{"cuSPARSE ALG1 and cuBLAS", run_with_alg1, NULL},
                                    {"cuSPARSE ALG2 and cuBLAS", run_with_alg2, NULL},
                                    {"cuSPARSE SELL and cuBLAS", run_with_sliced_ell, NULL}},
                          .repeats = ITERATIONS,
                          .min_speed = min_speed,
                          .on_host_clock = true});
    ferry_cg_destroy(r.solver);
    ferry_spmv_plan_destroy(r.plan);
    for (int k = 0; k < PRODUCTS; k++)
        if (r.product_states[k])
            products[k]->release(r.product_states[k]);
    for (int k = 0; k < r.array_count; k++)
        ferry_free(queue, r.arrays[k]);
    cg_free_system(&r.system);
    return status;
}

static ferry_status race_large(ferry_queue *queue)
{
    return race_on(queue, "gen:stencil27:160:rspd", 1.3);
}

/* About 10^4, 10^5 and 10^6 entries, where launches take most of the time. */
static ferry_status race_small(ferry_queue *queue)
{
    FERRY_TRY(race_on(queue, "gen:stencil27:8:rspd", 2));
    FERRY_TRY(race_on(queue, "gen:stencil27:16:rspd", 2));
    return race_on(queue, "gen:stencil27:34:rspd", 2);
}
#endif

ferry_status bench_cg(void)
{
    return ON_CUDA(race_large);
}

ferry_status bench_cg_small(void)
{
    return ON_CUDA(race_small);
}
